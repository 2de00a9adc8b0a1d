// A picker with too many rows to list has a box that searches as you type. Its page or panel is drawn again with what
// was found among the picker's options, and a tap on a name chooses that option. See characters/forms/pickers.py.
"use strict";

(() => {
  const PAUSE_MS = 120;
  const undecided = new WeakSet(); // Boxes that have been typed in since anyone was chosen.
  let awaitedBox = null; // Where Enter was pressed before the names had come.
  let timer;

  const boxesIn = (node) => [...node.querySelectorAll("[data-find]")];
  const searchOf = (node) => node.closest(".picker-search");

  function addChosen(url, box) {
    const parameter = `chosen-${box.dataset.find}`;
    url.searchParams.delete(parameter);
    for (const value of new FormData(box.form).getAll(box.dataset.find)) {
      if (value) url.searchParams.append(parameter, value);
    }
  }

  document.addEventListener("addressing", ({ target: frame, detail: url }) => {
    for (const box of boxesIn(frame)) {
      if (box.value) url.searchParams.set(`find-${box.dataset.find}`, box.value);
      addChosen(url, box);
    }
  });

  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-find]")) return searchSoon(target);
    const box = target.form && boxesIn(target.form).find((candidate) => candidate.dataset.find === target.name);
    if (!box) return;
    undecided.delete(box);
    if (Live.page.contains(box)) keepInAddress(box);
  });

  function searchSoon(box) {
    undecided.add(box);
    awaitedBox = null;
    clearTimeout(timer);
    timer = setTimeout(() => Live.refreshAround(box), PAUSE_MS);
  }

  // After Back, a browser would tick boxes by their places, which a search has moved. So the server ticks them.
  function keepInAddress(box) {
    const url = new URL(location.href);
    addChosen(url, box);
    history.replaceState(null, "", url);
  }

  function choose(button) {
    const box = searchOf(button).querySelector("[data-find]");
    const value = button.dataset.choose;
    const controls = [...box.form.elements].filter((control) => control.name === box.dataset.find);
    const control = controls.find((candidate) => candidate.options || candidate.value === value);
    if (control.options) {
      control.value = value;
    } else {
      control.checked = true;
      control.closest(".chip").hidden = false;
    }
    control.dispatchEvent(new Event("input", { bubbles: true }));
    if (control.type === "checkbox") button.remove(); // The search stays, for picking several of one gang.
    else box.value = "";
    box.focus();
    box.select();
    Live.refreshAround(box);
  }

  function chooseFirstWhenFound() {
    const search = awaitedBox && searchOf(awaitedBox);
    if (!search || search.dataset.searchedFor !== awaitedBox.value) return;
    awaitedBox = null;
    const first = search.querySelector("[data-choose]");
    if (first) choose(first);
  }

  document.addEventListener("click", ({ target }) => target.matches("[data-choose]") && choose(target));
  document.addEventListener("refreshed", chooseFirstWhenFound);

  document.addEventListener("keydown", (event) => {
    if (!event.target.matches("[data-find]")) return;
    if (event.key === "Enter") {
      event.preventDefault(); // It must not send the form.
      awaitedBox = event.target;
      chooseFirstWhenFound();
    } else if (event.key === "ArrowDown") {
      event.preventDefault();
      searchOf(event.target).querySelector("[data-choose]")?.focus();
    }
  });

  // A name that was only typed is not chosen, and sending the form now would pay or tick someone else.
  document.addEventListener("submit", (event) => {
    const box = boxesIn(event.target).find((candidate) => undecided.has(candidate) && candidate.value.trim());
    if (!box) return;
    event.preventDefault();
    event.stopPropagation();
    const errors = { [box.dataset.find]: ["Pick one of the names found, or empty the search."] };
    box.form.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: errors }));
  }, true);
})();
