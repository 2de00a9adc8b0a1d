// Which part of the hex map is in view. Its view box always has the shape of the element, so that it is what is seen.
"use strict";

const MapView = (() => {
  const WIDTH = 36; // As in combat/queries/geometry.py.
  const ROW = 30;
  const SMALLEST_ON_A_PHONE = 1.05; // Pixels to a unit, at which a name can be read and a hex tapped.
  const LARGEST = 1.5;
  const MARGIN_PX = 12;
  const TOOLS_PX = 52;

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

  function showEveryone(smallest = 0) {
    const [x, y, width, height] = map().dataset.crowd.split(" ").map(Number);
    const size = map().getBoundingClientRect();
    const tools = document.body.matches(".gm") ? TOOLS_PX : 0;
    const fitting = Math.min((size.width - MARGIN_PX) / width, (size.height - MARGIN_PX - tools) / height, LARGEST);
    const newScale = Math.max(fitting, smallest);
    look(middleOf({ x, y, width, height: height + tools / newScale }), newScale);
  }

  // A phone cannot show a large fight at a readable size, so it starts around its own fighter.
  function showAtFirst() {
    const own = map().querySelector(".token.selected");
    if (!own || document.body.matches(".gm")) return showEveryone();
    showEveryone(SMALLEST_ON_A_PHONE);
    bringIntoView(placeOf(own), 2.5 * WIDTH);
  }

  const resizes = new ResizeObserver(() => map() && look(middleOf(box())));

  function takeUpMap() {
    if (!map() || (map() === watched && map().dataset.fight === shownFight)) return;
    [watched, shownFight] = [map(), map().dataset.fight];
    showAtFirst();
    resizes.disconnect();
    resizes.observe(map().parentElement);
  }

  document.addEventListener("refreshed", takeUpMap);
  document.addEventListener("DOMContentLoaded", takeUpMap);

  return { WIDTH, ROW, box, centre, middleOf, placeOf, pan, zoom, bringIntoView, showEveryone };
})();
