// Keeps the page and the open panel up to date. The server's stream says only "changed". Each of these two frames then
// asks for the regions that differ, and is morphed in place, so that typed text, open folds and focus survive.
"use strict";

const Live = (() => {
  const page = document.getElementById("page");
  const dialog = document.getElementById("panel");
  const panel = document.getElementById("panel-body");
  const REPLY_MS = 300; // News of a change waits this long for the reply to an action, which may be that change.
  const LONGEST_HEADER = 4000;

  // ---- What the user has touched, which a morph must leave alone.

  const touched = new WeakSet();
  const isTouched = (form) => [...form.elements].some((field) => touched.has(field));

  document.addEventListener("input", ({ target }) => {
    const group = target.type === "radio" ? [...target.form.elements].filter((f) => f.name === target.name) : [target];
    group.forEach((field) => touched.add(field));
    if (target.form?.matches("[data-preview]")) refreshAround(target);
    // What a long form holds goes into the address, so that a reload or Back loses none of it.
    if (target.form?.matches("[data-preview=bookmark]")) history.replaceState(null, "", urlOf(page));
  });

  document.addEventListener("draft-restored", ({ detail }) => detail.fields.forEach((field) => touched.add(field)));
  document.addEventListener("draft-discarded", ({ target: form }) => {
    [...form.elements].forEach((field) => touched.delete(field));
    refreshAll();
  });

  // After Back or a reload, the browser fills fields in again and fires no event.
  let mayBeRefilled = true;
  addEventListener("pageshow", () => (mayBeRefilled = true));

  function differsFromServed(field) {
    if (field.type === "checkbox" || field.type === "radio") return field.checked !== field.defaultChecked;
    if (!field.options) return field.value !== field.defaultValue;
    const served = [...field.options].find((option) => option.defaultSelected) ?? field.options[0];
    return field.value !== (served?.value ?? "");
  }

  function touchRefilled() {
    if (!mayBeRefilled) return;
    for (const field of page.querySelectorAll("input, select, textarea")) {
      if (differsFromServed(field)) touched.add(field);
    }
  }

  // ---- Forms whose reply has not been seen. Each stays on the step that it was sent from, so that a second tap
  // repeats that step and cannot take the next. actions.js fills this in: by form, `{ href, isLost }`.

  const unanswered = new Map();
  const waitingIn = (node) => [...unanswered]
    .filter(([form, { href }]) => node.contains(form) && href === location.href)
    .map(([form, { isLost }]) => ({ form, isLost }));

  function isHeld(form) {
    if (waitingIn(form).length) return true;
    // These send the values that they began with, which must stay the ones that were edited.
    return (form.matches("[data-hold]") || Boolean(form.elements.was)) && isTouched(form);
  }

  const callbacks = {
    beforeNodeMorphed(node) {
      if (node.matches?.("[data-left-alone]")) return false;
      return !(node.matches?.("form") && isHeld(node));
    },
    beforeNodeRemoved(node) {
      return !node.matches?.("[data-error], draft-note") && !waitingIn(node).some(({ isLost }) => isLost);
    },
    beforeAttributeUpdated(name, node) {
      if (name === "open" || name === "aria-invalid" || node.dataset?.keep?.split(" ").includes(name)) return false;
      return !(name === "value" && touched.has(node) && !Choices.isChoice(node));
    },
  };

  // ---- Fetching a frame again. One request at a time for each, and one more if anything changed meanwhile.

  const busy = new Set();
  const stale = new Set();
  const held = new Map([[page, new Regions()], [panel, new Regions()]]);
  let shownVersion = 0; // The campaign's, when the page was drawn.
  let panelUrl = null;
  let panelsOpened = 0; // Tells the open panel from one that was opened since.

  function urlOf(frame) {
    const url = new URL(frame === page ? location.href : panelUrl);
    const form = frame.querySelector("form[data-preview]");
    if (form && isTouched(form)) {
      const values = new URLSearchParams(new FormData(form));
      ["csrfmiddlewaretoken", "key"].forEach((name) => values.delete(name));
      url.search = `${values}&previewing=1`;
    }
    frame.dispatchEvent(new CustomEvent("addressing", { bubbles: true, detail: url })); // Pickers add their searches.
    return url.href;
  }

  async function refresh(frame) {
    if (frame === panel && !panelUrl) return;
    if (busy.has(frame)) return void stale.add(frame);
    busy.add(frame);
    try {
      touchRefilled();
      const asked = { url: urlOf(frame), regions: held.get(frame) };
      const headers = { ...asked.regions.headers, ...(frame === panel && { "HX-Request": "true" }) };
      const response = await fetch(asked.url, { headers, cache: "no-store", signal: AbortSignal.timeout?.(15000) });
      const text = await response.text();
      if (response.status >= 500) throw new Error(response.statusText);
      if (frame === panel && !panelUrl) return;
      touchRefilled();
      const version = response.headers.get("X-Campaign-Version");
      if (asked.url !== urlOf(frame)) stale.add(frame);
      else if (!response.ok) await showGone(frame);
      else if (version) receive(frame, asked, { version: Number(version), update: text && JSON.parse(text) });
      else show(frame, text); // A page outside any campaign comes whole.
    } catch {
      Stream.lost();
    } finally {
      busy.delete(frame);
      if (stale.delete(frame)) refresh(frame);
    }
  }

  function receive(frame, asked, { version, update }) {
    if (frame === page) {
      if (version < shownVersion) return; // An action's reply overtook this one.
      shownVersion = version;
    }
    held.set(frame, asked.regions.after(update));
    show(frame, held.get(frame).html);
  }

  // ---- An action's reply brings the page's regions with it, so the actor makes one request.

  let actionsUnderWay = 0;

  function beginAction(xhr) {
    touchRefilled();
    const asked = { url: urlOf(page), regions: held.get(page) };
    const { pathname, search } = new URL(asked.url);
    const address = pathname + search;
    for (const [name, value] of Object.entries(asked.regions.headers)) xhr.setRequestHeader(name, value);
    xhr.setRequestHeader("X-Open-Page", address.length < LONGEST_HEADER ? address : "none");
    actionsUnderWay += 1;
    xhr.addEventListener("loadend", () => (actionsUnderWay -= 1));
    return asked;
  }

  function endAction(asked, reply) {
    const isUsable = reply && asked.url === urlOf(page) && reply.version >= shownVersion;
    if (isUsable) receive(page, asked, reply);
    else refresh(page);
    refresh(panel);
  }

  // A new connection's first word has no version. It starts afresh, since a restored backup has lower ones.
  function changedTo(version) {
    if (!version) shownVersion = 0;
    const refreshIfBehind = () => (version > 0 && version <= shownVersion ? refresh(panel) : refreshAll());
    if (actionsUnderWay) setTimeout(refreshIfBehind, REPLY_MS);
    else refreshIfBehind();
  }

  // ---- Showing what came.

  function show(frame, text) {
    const parsed = new DOMParser().parseFromString(text, "text/html");
    if (frame === page && seatOf(parsed) !== seatOf(document)) return location.reload(); // Someone else signed in.
    // A confirmation names the version that it was shown for, so all of its panel stays with it.
    if (frame === panel && waitingIn(panel).some(({ form }) => form.elements.version)) return;
    const fresh = frame === page ? parsed.getElementById("page") : parsed.body;
    if (frame === panel) panel.dataset.url = panelUrl;
    else mayBeRefilled = false;
    const morph = () => Idiomorph.morph(frame, [...fresh.childNodes], { morphStyle: "innerHTML", callbacks });
    Drafts.across(frame, () => Choices.across(frame, touched, morph));
    htmx.process(frame);
    // A script that a morph brings in does not run by itself. A module runs once, however often it is imported.
    frame.querySelectorAll("script[type=module]").forEach(({ src }) => import(src));
    if (frame === page) document.title = parsed.title;
    if (frame === panel && !dialog.open) dialog.showModal();
    document.dispatchEvent(new Event("refreshed"));
  }

  const seatOf = (root) => root.querySelector("[data-seat]")?.dataset.seat;

  // What was shown is gone, such as after an undo.
  async function showGone(frame) {
    const { home } = document.body.dataset;
    const drafts = Drafts.formsIn(frame);
    if (drafts.length && (await fetch(home, { method: "HEAD" })).ok) {
      drafts.forEach(Drafts.markAsGone);
    } else if (frame === panel) {
      if (!waitingIn(panel).some(({ isLost }) => isLost)) closePanel();
    } else if (location.pathname === home || drafts.length) {
      location.reload(); // This browser has lost its seat.
    } else {
      history.replaceState(null, "", home); // In place, so that the notice stays.
      stale.add(page);
    }
  }

  const refreshAll = () => [page, panel].forEach(refresh);
  const refreshAround = (node) => refresh(panel.contains(node) ? panel : page);

  // ---- Panels. Without scripts, their links lead to the same thing as a whole page.

  function openPanel(url) {
    panelUrl = new URL(url, location.href).href;
    panelsOpened += 1;
    panel.replaceChildren();
    refresh(panel);
  }

  function closePanel() {
    panelUrl = null;
    dialog.close();
  }

  dialog.addEventListener("close", () => {
    if (!dialog.open && panel.hasChildNodes()) {
      panelUrl = null;
      panel.replaceChildren();
    }
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-panel]");
    if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      openPanel(link.getAttribute("href"));
    } else if (event.target.matches("#panel a[data-same-panel]")) {
      event.preventDefault();
      panelUrl = event.target.href;
      refresh(panel).then(() => panel.scrollIntoView());
    } else if (event.target.closest("[data-close]")) {
      closePanel();
    } else if (event.target.matches("[data-select]")) {
      event.target.select();
    } else if (event.target.matches("[data-print]")) {
      print();
    }
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-panel]")) return;
    event.preventDefault();
    openPanel(`${event.target.action}?${new URLSearchParams(new FormData(event.target))}`);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, textarea, select")) return;
    const { searchUrl } = document.body.dataset; // A player's. The GM's keys are in shortcuts.js.
    if (!searchUrl) return;
    event.preventDefault();
    location.assign(searchUrl);
  });
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && closePanel());

  // From the cookie, since signing in changes the token under pages that are open.
  function csrfToken() {
    const prefix = `${document.body.dataset.csrfCookie}=`;
    return document.cookie.split("; ").find((cookie) => cookie.startsWith(prefix))?.slice(prefix.length) ?? "";
  }

  // A chat app fetches a link to preview it, and runs no script. So the link counts as opened only from here.
  const { openedUrl } = document.body.dataset;
  if (openedUrl) {
    const headers = { "X-CSRFToken": csrfToken(), "HX-Request": "true" };
    fetch(openedUrl, { method: "POST", headers }).catch(() => {}); // If it fails, the next page tries again.
  }

  return {
    page, panel, touched, unanswered,
    panelsOpened: () => panelsOpened,
    refresh, refreshAll, refreshAround, changedTo, beginAction, endAction, closePanel, csrfToken,
  };
})();
