// The row that holds a refusal, the news of a lost connection, or what one's own action did.
"use strict";

const Notices = (() => {
  const row = document.getElementById("notice-row");
  const list = document.getElementById("notices");
  const FADE_MS = 9000;

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const clear = () => list.replaceChildren();
  const isUnanswered = () => Boolean(list.querySelector(".unanswered"));

  const callWhenGone = new WeakMap();
  new MutationObserver((changes) => {
    for (const { removedNodes } of changes) removedNodes.forEach((notice) => callWhenGone.get(notice)?.());
  }).observe(list, { childList: true });

  // `kind` is "refusal" or "unanswered". `whenGone` runs once it is dismissed, or another has taken its place.
  function show(kind, parts, whenGone) {
    const close = make("button", { type: "button", className: "close", textContent: "×" });
    close.dataset.dismiss = "";
    close.setAttribute("aria-label", "Dismiss");
    const notice = make("div", { className: `notice-line ${kind}` });
    notice.append(...parts, close);
    callWhenGone.set(notice, whenGone);
    list.replaceChildren(notice);
  }

  document.addEventListener("click", ({ target }) => target.closest("#notices [data-dismiss]") && clear());

  let timer;
  function fadeLater() {
    clearTimeout(timer);
    if (!list.children.length || isUnanswered()) return;
    timer = setTimeout(() => (list.matches(":hover, :focus-within") ? fadeLater() : clear()), FADE_MS);
  }
  new MutationObserver(fadeLater).observe(list, { childList: true });
  fadeLater();

  // An open dialog lies above everything else and makes it inert, so the row moves into it.
  function followDialog() {
    const dialog = document.querySelector("dialog[open]");
    const home = dialog ?? document.body;
    if (row.parentNode === home) return;
    if (dialog && !isUnanswered()) clear(); // That was about the page behind.
    home.append(row);
  }
  const dialogs = new MutationObserver(followDialog);
  document.querySelectorAll("dialog").forEach((dialog) => dialogs.observe(dialog, { attributeFilter: ["open"] }));

  return { list, make, show, clear };
})();
