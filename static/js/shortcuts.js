// The GM's keys. They are listed, and bound, in templates/layouts/shortcuts.html.
"use strict";

(() => {
  const list = document.getElementById("shortcuts");
  const areOn = document.getElementById("shortcuts-on");
  const TABS = "123456";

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

  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isTyping = target.closest("input:not([type=checkbox]), textarea, select");
    if (isTyping || !areOn.checked || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.getElementById("panel").open) return;
    if (key === "?") return list.open || list.showModal();
    const bound = TABS.includes(key)
      ? document.querySelectorAll(".places a")[TABS.indexOf(key)]
      : list.querySelector(`[aria-keyshortcuts="${CSS.escape(key.toLowerCase())}"]`);
    if (!bound) return;
    event.preventDefault();
    bound.click();
  });
})();
