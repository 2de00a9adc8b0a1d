// Points to the foes who are out of view, with a button at each edge of the map beyond which there are any.
"use strict";

(() => {
  const ARROWS = { top: "↑", right: "→", bottom: "↓", left: "←" };
  const CUT_OFF = 12; // A token that an edge cuts nearly in half is as good as unseen.

  function edgeBeyond({ x, y }) {
    const view = MapView.box();
    const middle = MapView.middleOf(view);
    const across = (x - middle.x) / (view.width - CUT_OFF);
    const down = (y - middle.y) / (view.height - CUT_OFF);
    if (Math.max(Math.abs(across), Math.abs(down)) <= 0.5) return null;
    if (Math.abs(across) > Math.abs(down)) return across > 0 ? "right" : "left";
    return down > 0 ? "bottom" : "top";
  }

  // Each foe's number in the order that they were first seen, so that a pointer names the newest.
  const arrivals = new Map();

  function foesOutOfView() {
    const map = document.getElementById("map");
    const isOnTheirSide = !document.body.matches(".gm") && map.querySelector(".token.selected.foes");
    const foes = [...map.querySelectorAll(`.token.up.${isOnTheirSide ? "party" : "foes"}`)];
    for (const { id } of foes) if (!arrivals.has(id)) arrivals.set(id, arrivals.size);
    foes.sort((a, b) => arrivals.get(b.id) - arrivals.get(a.id));
    return (edge) => foes.filter((foe) => edgeBeyond(MapView.placeOf(foe)) === edge);
  }

  function point() {
    const holder = document.getElementById("map-pointers");
    if (!holder) return;
    const beyond = foesOutOfView();
    for (const [edge, arrow] of Object.entries(ARROWS)) {
      const [newest, ...others] = beyond(edge);
      let button = holder.querySelector(`.${edge}`);
      if (!newest) {
        button?.remove();
        continue;
      }
      button ??= holder.appendChild(Object.assign(document.createElement("button"), { className: edge }));
      const count = others.length ? ` +${others.length}` : "";
      const words = `${arrow}${count}\n${newest.dataset.shortName}`;
      if (button.textContent !== words) button.textContent = words;
      button.setAttribute("aria-label", `Show ${newest.dataset.name}, who is out of view`);
      button.dataset.pointsTo = newest.id;
    }
  }

  document.addEventListener("map-moved", point);
  document.addEventListener("refreshed", point);
  document.addEventListener("click", ({ target }) => {
    const foe = document.getElementById(target.closest("[data-points-to]")?.dataset.pointsTo);
    if (foe) MapView.bringIntoView(MapView.placeOf(foe), (2 + Number(foe.dataset.size)) * MapView.WIDTH);
  });
})();
