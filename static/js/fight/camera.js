// Which part of the hex map is in view. Its view box always has the shape of the element, so that it is what is seen.
"use strict";

const MapView = (() => {
  const WIDTH = 36; // As in combat/queries/geometry.py.
  const ROW = 30;
  const SMALLEST_ON_A_PHONE = 1.05; // Pixels to a unit, at which a name can be read and a hex tapped.
  const LARGEST = 1.5;
  const FEWEST_HEXES_ACROSS = 10;
  const MARGIN_PX = 12;
  const TOOLS_PX = 52;

  const isGm = document.body.matches(".gm");
  const map = () => document.getElementById("map");
  const centre = ({ q, r }) => ({ x: WIDTH * (q + r / 2), y: ROW * r });
  const middleOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
  const placeOf = (token) => {
    const [q, r] = token.dataset.hex.split(",").map(Number);
    return centre({ q, r });
  };

  function box() {
    const { x, y, width, height } = map().viewBox.baseVal;
    return { x, y, width, height };
  }

  let scale = 1;
  let shownFight = null;
  let watched = null;

  function look(middle, newScale = scale) {
    const size = map().getBoundingClientRect();
    if (!size.width || !size.height) return;
    scale = newScale;
    const [width, height] = [size.width / scale, size.height / scale];
    map().setAttribute("viewBox", `${middle.x - width / 2} ${middle.y - height / 2} ${width} ${height}`);
    document.dispatchEvent(new Event("map-moved"));
  }

  function pan(dx, dy) {
    const { x, y } = middleOf(box());
    look({ x: x + dx, y: y + dy });
  }

  function zoom(factor, around = middleOf(box())) {
    const { width } = box();
    const by = Math.min(Math.max(factor, (4 * WIDTH) / width), (70 * WIDTH) / width);
    const { x, y } = middleOf(box());
    look({ x: around.x - (around.x - x) * by, y: around.y - (around.y - y) * by }, scale / by);
  }

  // Pans no farther than it must.
  function bringIntoView({ x, y }, margin = WIDTH) {
    const view = box();
    const beyond = (at, start, length) => Math.min(0, at - margin - start) + Math.max(0, at + margin - start - length);
    pan(beyond(x, view.x, view.width), beyond(y, view.y, view.height));
  }

  function showEveryone(smallest = 0, within = map().dataset.crowd) {
    const [x, y, width, height] = within.split(" ").map(Number);
    const size = map().getBoundingClientRect();
    const tools = isGm ? TOOLS_PX : 0;
    const across = Math.max(width, FEWEST_HEXES_ACROSS * WIDTH);
    const fitting = Math.min((size.width - MARGIN_PX) / across, (size.height - MARGIN_PX - tools) / height, LARGEST);
    const newScale = Math.max(fitting, smallest);
    look(middleOf({ x, y, width, height: height + tools / newScale }), newScale);
  }

  // Keeps the selected fighter in view as they move. A player also gets room around theirs for the next move.
  let followed = null;

  function followSelected() {
    const token = map().querySelector(".token.selected");
    const now = token && `${token.id} ${token.dataset.hex}`;
    const isHeld = token?.style.translate; // The map must not slide under a drag.
    if (token && now !== followed && !isHeld) {
      bringIntoView(placeOf(token), WIDTH * (1.5 * token.dataset.size + (isGm ? 0.5 : 2.5)));
    }
    followed = now;
  }

  const resizes = new ResizeObserver(() => map() && look(middleOf(box())));

  function keepUp() {
    if (!map()) return;
    if (map() !== watched || map().dataset.fight !== shownFight) {
      [watched, shownFight, followed] = [map(), map().dataset.fight, null];
      showEveryone(isGm ? 0 : SMALLEST_ON_A_PHONE); // A phone cannot show a large fight at a readable size.
      resizes.disconnect();
      resizes.observe(map().parentElement);
    }
    followSelected();
  }

  document.addEventListener("refreshed", keepUp);
  document.addEventListener("DOMContentLoaded", keepUp);

  return { WIDTH, ROW, box, centre, middleOf, placeOf, pan, zoom, bringIntoView, showEveryone };
})();
