// The Rehearse card of a fight. Once it is open, it asks for itself again while the server is still playing, and after
// each change to the page. These are requests of its own, so no action or live refresh waits for it.
"use strict";

(() => {
  const PAUSE_MS = { starting: 120, refining: 600, lost: 3000 };
  const KEY = "rehearsal";
  const cardOnPage = () => document.getElementById("rehearsal");
  const closedContent = new WeakMap();
  let timer = null;
  let request = null;

  // What the open card asks for. It lasts as long as the tab, so the card is still open after a reload.
  let address = null;
  try {
    address = sessionStorage.getItem(KEY);
  } catch {} // A browser may refuse all storage.

  function remember(newAddress) {
    address = newAddress;
    try {
      sessionStorage.setItem(KEY, address ?? "");
    } catch {}
  }

  function stopAsking() {
    clearTimeout(timer);
    request?.abort();
  }

  // A prepared fight stores who goes first only as it starts, so the card sends what is picked in that list.
  const firstOnPage = () => document.querySelector("#start [name=first]");

  function withFirst(path) {
    const url = new URL(path, location.href);
    if (firstOnPage()) url.searchParams.set("first", firstOnPage().value);
    return url;
  }

  async function ask() {
    stopAsking();
    const card = cardOnPage();
    if (!card || !address?.startsWith(card.dataset.address) || document.hidden) return;
    request = new AbortController();
    const { signal } = request;
    try {
      const response = await fetch(withFirst(address), { headers: { "HX-Request": "true" }, cache: "no-store", signal });
      if (!response.ok) throw new Error(response.statusText);
      const html = await response.text();
      if (signal.aborted) return;
      show(card, html);
      askAgainAfter(card.firstElementChild.dataset.playing);
    } catch {
      if (signal.aborted) return;
      card.classList.add("is-stale", "is-lost");
      askAgainAfter("lost");
    }
  }

  function askAgainAfter(pause) {
    if (pause) timer = setTimeout(ask, PAUSE_MS[pause]);
  }

  // The figures on the card may no longer be this fight's, so they fade until the server has answered.
  function askAfresh() {
    cardOnPage()?.classList.add("is-stale");
    ask();
  }

  const servedHtml = new WeakMap();
  const callbacks = {
    beforeNodeMorphed(node, fresh) {
      if (Live.unanswered.has(node)) return false;
      if (node.id !== "suggestion-question") return true;
      // Unless the server's differs, this form is left as it is: one of its lists may be open, or a name half typed.
      const isSame = servedHtml.get(node) === fresh.innerHTML;
      servedHtml.set(node, fresh.innerHTML);
      return !isSame;
    },
    afterNodeAdded(node) {
      const question = node.querySelector?.("#suggestion-question");
      if (question) servedHtml.set(question, question.innerHTML);
    },
    beforeAttributeUpdated: (name) => name !== "open",
  };

  function show(card, html) {
    const hadFocus = card.contains(document.activeElement);
    const wasClosed = !closedContent.has(card);
    if (wasClosed) closedContent.set(card, card.innerHTML);
    Idiomorph.morph(card, html, { morphStyle: "innerHTML", ignoreActiveValue: true, callbacks });
    htmx.process(card);
    card.classList.remove("is-stale", "is-lost");
    if (hadFocus && !card.contains(document.activeElement)) {
      // The button that was pressed has given way to what it opened.
      const opened = card.querySelector("#rehearsal-suggestion") ?? card;
      (opened.querySelector("select, #suggest-foes button") ?? card.querySelector("button")).focus({ preventScroll: true });
      opened.scrollIntoView({ block: "nearest" });
    }
  }

  function close(card) {
    stopAsking();
    remember(null);
    card.innerHTML = closedContent.get(card);
    closedContent.delete(card);
    card.querySelector("button").focus();
  }

  function send(form, button) {
    const values = new URLSearchParams(new FormData(form));
    if (button?.name) values.set(button.name, button.value);
    remember(`${cardOnPage().dataset.address}?${values}`);
    askAfresh();
  }

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("#rehearsal [data-rehearse]")) return;
    event.preventDefault();
    send(event.target, event.submitter);
  });
  document.addEventListener("input", ({ target }) => {
    if (target.form?.matches("#rehearsal [data-rehearse]")) send(target.form);
    else if (target === firstOnPage()) askAfresh();
  });
  document.addEventListener("click", ({ target }) => {
    if (target.closest("#rehearsal #rehearsal-close")) close(cardOnPage());
  });
  document.addEventListener("refreshed", askAfresh);
  document.addEventListener("visibilitychange", askAfresh);
  ask();
})();
