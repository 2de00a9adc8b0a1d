// "Resolve all" takes along the figures that are typed on the round's cards, each under its card's name.
"use strict";

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "resolve-all") return;
  for (const box of document.querySelectorAll("#steps [data-card] input[inputmode]")) {
    if (box.value) detail.parameters[`${box.closest("[data-card]").dataset.card}-${box.name}`] = box.value;
  }
});
