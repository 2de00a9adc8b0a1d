// The GM's Fit button. It frames the fighters or the whole map, and a second tap frames the other.
"use strict";

(() => {
  const byId = (id) => document.getElementById(id);

  // Around the fighters, the painted ground, the labels and the picture, written as a view box is.
  function wholeMap() {
    const toMap = byId("map").getScreenCTM().inverse();
    const corners = [...byId("map").querySelectorAll(".token, .plate, [data-ground] > path, .backdrop")].flatMap((part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      return [new DOMPoint(left, top), new DOMPoint(right, bottom)].map((corner) => corner.matrixTransform(toMap));
    });
    if (!corners.length) return byId("map").dataset.crowd;
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return [left, top, Math.max(...xs) - left, Math.max(...ys) - top].join(" ");
  }

  function showsTheSame(before, after) {
    return ["x", "y", "width"].every((side) => Math.abs(before[side] - after[side]) < 2);
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#fit")) return;
    const frames = [byId("map").dataset.crowd, wholeMap()];
    const isAtWorkOnTheMap = byId("painting").checked || document.body.matches(".is-lining-up");
    if (isAtWorkOnTheMap || byId("fit").dataset.first === "whole") frames.reverse();
    const before = MapView.box();
    MapView.showEveryone(0, frames[0]);
    if (showsTheSame(before, MapView.box())) MapView.showEveryone(0, frames[1]);
  });
})();
