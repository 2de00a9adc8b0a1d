// Lines up the picture under the grid. It moves only on this screen, until Done sends where it came to rest.
"use strict";

(() => {
  const { WIDTH, ROW } = MapView;
  const MOST_HEXES = 150; // As in combat/queries/backdrops.py.
  const HANDLE_PX = 11;
  const WHEEL_RATE = 0.0003;
  const byId = (id) => document.getElementById(id);
  const bar = () => byId("lining-up");
  const isOn = () => document.body.matches(".is-lining-up");

  let moved = null; // The picture's box, once it differs from the stored one.
  let pictureId = null;

  function box() {
    const [x, y, width, height] = bar().dataset.box.split(" ").map(Number);
    return moved ?? { x, y, width, height };
  }

  // ---- Drawing it where it is now

  function setAll(element, attributes) {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  }

  function cornerOf({ x, y, width, height }, handle) {
    const [across, down] = handle.dataset.corner.split(" ").map(Number);
    return { x: x + across * width, y: y + down * height };
  }

  function draw() {
    setAll(byId("map").querySelector(".backdrop"), box());
    setAll(byId("backdrop-handles").querySelector("rect"), box());
    const r = (HANDLE_PX * MapView.box().width) / byId("map").getBoundingClientRect().width;
    for (const handle of byId("backdrop-handles").querySelectorAll("[data-corner]")) {
      const { x, y } = cornerOf(box(), handle);
      setAll(handle, { cx: x, cy: y, r });
    }
  }

  function fillIn(but) {
    const { x, y, width, height } = box();
    const inHexes = (length, hex) => Number((length / hex).toFixed(2));
    const values = { left: Math.round(x), top: Math.round(y), across: inHexes(width, WIDTH), down: inHexes(height, ROW) };
    for (const [name, value] of Object.entries(values)) {
      const field = bar().elements[name];
      if (field !== but) field.value = value;
      Live.touched.add(field);
    }
  }

  function moveTo(newBox, typedIn) {
    moved = newBox;
    draw();
    fillIn(typedIn);
  }

  const shifted = (from, dx, dy) => ({ ...from, x: from.x + dx, y: from.y + dy });

  // The point `around` stays where it is.
  function scaled({ x, y, width, height }, factor, around) {
    const least = Math.max(WIDTH / width, ROW / height);
    const most = MOST_HEXES * Math.min(WIDTH / width, ROW / height);
    const by = Math.min(Math.max(factor, least), most);
    return { x: around.x + (x - around.x) * by, y: around.y + (y - around.y) * by, width: width * by, height: height * by };
  }

  // ---- Beginning and ending

  function showWholePicture() {
    const [picture, view] = [box(), MapView.box()];
    const { top, bottom, height } = byId("map").getBoundingClientRect();
    const above = (bar().getBoundingClientRect().bottom - top) / height; // The shares that controls cover.
    const below = (bottom - document.querySelector(".map-tools").getBoundingClientRect().top) / height;
    MapView.zoom(1.1 * Math.max(picture.width / view.width, picture.height / view.height / (1 - above - below)));
    const [wanted, now] = [MapView.middleOf(picture), MapView.middleOf(MapView.box())];
    MapView.pan(wanted.x - now.x, wanted.y - now.y - ((above - below) * MapView.box().height) / 2);
  }

  function begin() {
    if (!bar()) return;
    if (byId("painting").checked) byId("painting").click();
    document.body.classList.add("is-lining-up");
    [moved, pictureId] = [null, bar().elements.picture.value];
    byId("map").focus();
    showWholePicture();
    draw();
    fillIn();
  }

  function stop() {
    document.body.classList.remove("is-lining-up");
    if (bar()?.contains(document.activeElement)) byId("map").focus();
  }

  function cancel() {
    moved = null;
    draw();
    stop();
  }

  let awaitedAfter = null; // A picture has been sent, and is lined up as soon as it takes the place of this one.

  document.addEventListener("htmx:beforeRequest", ({ target, detail: { xhr } }) => {
    if (!target.closest("[data-then-line-up]")) return;
    awaitedAfter = bar()?.elements.picture.value ?? "";
    xhr.addEventListener("loadend", () => xhr.status === 200 || (awaitedAfter = null));
  });

  document.addEventListener("refreshed", () => {
    const shownId = bar()?.elements.picture.value;
    if (awaitedAfter !== null && shownId && shownId !== awaitedAfter) {
      awaitedAfter = null;
      Live.closePanel(); // Until then the map cannot take the focus.
      begin();
    } else if (isOn() && shownId !== pictureId) {
      stop();
    } else if (isOn()) {
      draw();
      if (!moved) fillIn();
    }
  });

  document.addEventListener("map-moved", () => isOn() && bar() && draw());
  document.addEventListener("saved", ({ target }) => target === bar() && stop());

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-line-up]")) begin();
    else if (target.closest("[data-stop-lining-up]")) cancel();
  });

  // There is nothing to send for a picture that was right as it was.
  document.addEventListener("submit", (event) => {
    if (event.target !== bar() || moved) return;
    event.preventDefault();
    event.stopPropagation();
    stop();
  }, true);

  // ---- Mouse and touch. A drag outside the picture pans, as it always does.

  function dragByCorner(handle) {
    const before = box();
    const held = cornerOf(before, handle);
    const middle = MapView.middleOf(before);
    const anchor = { x: 2 * middle.x - held.x, y: 2 * middle.y - held.y };
    const [dx, dy] = [held.x - anchor.x, held.y - anchor.y];
    const along = ({ x, y }) => ((x - anchor.x) * dx + (y - anchor.y) * dy) / (dx * dx + dy * dy);
    return ({ point }) => moveTo(scaled(before, along(point), anchor));
  }

  function dragWhole(from) {
    const before = box();
    return ({ point }) => moveTo(shifted(before, point.x - from.x, point.y - from.y));
  }

  HexMap.addGesture({
    tap: isOn,
    drag({ point, target }) {
      if (!isOn() || !target.closest("#backdrop-handles")) return null;
      const move = target.dataset.corner ? dragByCorner(target) : dragWhole(point);
      return { move, end: move };
    },
    pinch(growth, from, to) {
      if (isOn()) moveTo(scaled(shifted(box(), to.x - from.x, to.y - from.y), growth, to));
      return isOn();
    },
  });

  document.addEventListener("wheel", (event) => {
    if (!isOn() || !event.target.closest?.("#backdrop-handles")) return;
    event.preventDefault();
    event.stopPropagation();
    const around = new DOMPoint(event.clientX, event.clientY).matrixTransform(byId("map").getScreenCTM().inverse());
    const rate = event.ctrlKey ? 20 * WHEEL_RATE : WHEEL_RATE; // A trackpad's pinch comes in small steps.
    moveTo(scaled(box(), Math.exp(-event.deltaY * rate), around));
  }, { capture: true, passive: false });

  // ---- Typed figures. Hexes across keeps the picture's shape, and rows down stretches it.

  document.addEventListener("input", ({ target }) => {
    if (!isOn() || target.form !== bar()) return;
    const count = target.valueAsNumber;
    if (!(count >= 1 && count <= MOST_HEXES)) moved = box(); // Done sends it, and the server says what is wrong.
    else if (target.name === "down") moveTo({ ...box(), height: count * ROW }, target);
    else moveTo({ ...box(), width: count * WIDTH, height: (box().height * count * WIDTH) / box().width }, target);
  });

  // ---- Keyboard. With Shift an arrow goes a whole hex.

  document.addEventListener("keydown", (event) => {
    const isOnMap = event.target.id === "map";
    if (!isOn() || !(isOnMap || bar().contains(event.target)) || event.ctrlKey || event.metaKey || event.altKey) return;
    const [across, down] = event.shiftKey ? [WIDTH, ROW] : [1, 1];
    const grow = (units) => moveTo(scaled(box(), 1 + units / box().width, MapView.middleOf(box())));
    const keysOnMap = {
      ArrowLeft: () => moveTo(shifted(box(), -across, 0)),
      ArrowRight: () => moveTo(shifted(box(), across, 0)),
      ArrowUp: () => moveTo(shifted(box(), 0, -down)),
      ArrowDown: () => moveTo(shifted(box(), 0, down)),
      "+": () => grow(WIDTH / 6),
      "=": () => grow(WIDTH / 6),
      "-": () => grow(-WIDTH / 6),
      Enter: () => bar().requestSubmit(),
    };
    const keys = { Escape: cancel, ...(isOnMap && keysOnMap) };
    if (!keys[event.key]) return;
    event.preventDefault();
    event.stopPropagation();
    keys[event.key]();
  }, true);
})();
