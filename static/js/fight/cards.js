// The column of a round's cards.
"use strict";

// "Roll all" takes along the figures that are typed on the cards, each under its card's name.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.elt.id !== "resolve-all") return;
  for (const box of document.querySelectorAll("#steps [data-card] input[inputmode]")) {
    if (box.value) detail.parameters[`${box.closest("[data-card]").dataset.card}-${box.name}`] = box.value;
  }
});

// A player's next step, or a critical, stands at the top. The column goes back there when a new one comes.
(() => {
  const newsOf = () => document.querySelector("#steps.is-yours .is-next, .player .latest-rolls:has(.is-critical)")?.id;
  let shown = newsOf();
  document.addEventListener("refreshed", () => {
    const news = newsOf();
    if (news && news !== shown) document.getElementById("battle-cards").scrollTo(0, 0);
    shown = news;
  });
})();
