// The GM's keys. They are listed, and bound, in templates/layouts/shortcuts.html.
"use strict";

(() => {
  const list = document.getElementById("shortcuts");
  const areOn = document.getElementById("shortcuts-on");
  const TABS = "123456";
  const REST_MS = 1000;
  const panel = document.getElementById("panel");

  // They can be switched off, since dictation would press them.
  areOn.checked = !localStorage.getItem("no-shortcuts");
  areOn.addEventListener("change", () => localStorage.setItem("no-shortcuts", areOn.checked ? "" : "1"));

  function press(control) {
    if (control?.matches("input")) control.focus();
    else control?.click();
  }

  document.addEventListener("click", ({ target }) => {
    const entry = target.closest("#shortcuts [aria-keyshortcuts]");
    if (target.closest("#to-shortcuts")) list.showModal();
    if (entry || target === list) list.close();
    if (entry?.dataset.press) press(document.querySelector(entry.dataset.press));
  });

  // Only the server knows what is latest. It passes over saved notes, unless their notice is still showing.
  const undoLatest = document.getElementById("undo-latest");
  undoLatest.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!Live.unanswered.has(undoLatest)) {
      undoLatest.elements.toast.value = document.querySelector("#notices [data-undo]")?.dataset.undo ?? "";
    }
    detail.parameters.toast = undoLatest.elements.toast.value;
  });

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-enter-sends]")) return;
    event.preventDefault();
    event.target.form.requestSubmit();
  });

  // Null if the key does nothing on this page.
  function controlFor(key) {
    if (TABS.includes(key)) return document.querySelectorAll(".places a")[TABS.indexOf(key)];
    const entry = list.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
    const isAbsent = entry?.dataset.press && !document.querySelector(entry.dataset.press);
    return isAbsent ? null : entry;
  }

  // A word may be typed with no box to take it. So the keys rest after a letter that did nothing, and while a panel
  // that one asked for is on its way.
  let restUntil = 0;
  panel.addEventListener("close", () => { restUntil = 0; });

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = target.closest("input:not([type=checkbox]), textarea, select");
    if (isTyping || !areOn.checked || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (panel.open) return;
    if (key === "?") return list.open || list.showModal();
    const control = event.timeStamp < restUntil ? null : controlFor(key);
    const isStrayLetter = !control && /^\p{L}$/u.test(key);
    if (isStrayLetter || control?.matches("[data-panel]")) restUntil = event.timeStamp + REST_MS;
    if (!control) return;
    event.preventDefault();
    control.click();
  });
})();
