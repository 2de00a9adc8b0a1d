// A picker with too many rows to list has a box that searches as you type. Its page or panel is drawn again with what
// was found among the picker's options, and a tap on a name chooses that option. See characters/forms/pickers.py.
"use strict";

(() => {
  const PAUSE_MS = 120;
  let timer;

  const controlsOf = (box) => [...box.form.elements].filter((control) => control.name === box.dataset.find);
  const chosenIn = (box) => new FormData(box.form).getAll(box.dataset.find).filter(Boolean);

  document.addEventListener("addressing", ({ target: frame, detail: url }) => {
    for (const box of frame.querySelectorAll("[data-find]")) {
      const name = box.dataset.find;
      if (box.value) url.searchParams.set(`find-${name}`, box.value);
      for (const value of chosenIn(box)) url.searchParams.append(`chosen-${name}`, value);
    }
  });

  document.addEventListener("input", ({ target: box }) => {
    if (!box.matches("[data-find]")) return;
    clearTimeout(timer);
    timer = setTimeout(() => Live.refreshAround(box), PAUSE_MS);
  });

  function choose(button) {
    const box = button.closest(".picker-search").querySelector("[data-find]");
    const value = button.dataset.choose;
    const control = controlsOf(box).find((candidate) => candidate.options || candidate.value === value);
    if (control.options) control.value = value;
    else control.checked = true;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    box.value = "";
    box.focus();
    Live.refreshAround(box);
  }

  document.addEventListener("click", ({ target }) => target.matches("[data-choose]") && choose(target));

  // Enter must not send the form. It takes the first name found, once that answers what the box now holds.
  document.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !event.target.matches("[data-find]")) return;
    event.preventDefault();
    const search = event.target.closest(".picker-search");
    const first = search.querySelector("[data-choose]");
    if (first && search.dataset.searchedFor === event.target.value) choose(first);
  });
})();
