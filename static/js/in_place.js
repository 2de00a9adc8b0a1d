// A form that opens in the place of what it edits is a <details>. It closes once it is saved, and on Escape.
// Closing it any other way drops what was typed.
"use strict";

document.addEventListener("toggle", ({ target: fold }) => {
  if (!fold.matches("details.in-place")) return;
  const form = fold.querySelector("form");
  if (fold.open) {
    form.querySelector("input:not([type=hidden]), select")?.focus();
  } else if ([...form.elements].some((field) => Live.touched.has(field))) {
    form.reset();
    form.querySelectorAll("[data-error]").forEach((note) => note.remove());
    form.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
    form.dispatchEvent(new Event("draft-discarded", { bubbles: true }));
  }
}, true);

function closeInPlace(node) {
  const fold = node.closest("details.in-place[open]");
  if (!fold) return;
  fold.open = false;
  fold.querySelector("summary").focus();
}

document.addEventListener("htmx:afterRequest", ({ detail: { elt, xhr } }) => {
  if (xhr.status === 200 && !elt.matches("[data-adds-lines]")) closeInPlace(elt);
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape") closeInPlace(target);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest(".in-place [data-cancel]")) closeInPlace(target);
});
