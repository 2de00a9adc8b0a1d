// The hex map by mouse, touch and keyboard. The server draws it; this turns a tap into a form, and a drag into a pan.
//
// Another script adds a gesture with `HexMap.addGesture({ drag, tap, pinch })`, and the one added last is asked first.
// - `drag(start)` is asked as a press begins to move, with its `{ hex, point, target }`. To take the drag over it
//   returns `{ move(at), end(at), cancel() }`, where `at` is `{ hex, point }`. A second finger cancels it, and pans.
// - `tap(hex)` is asked on a tap or Enter, and returns true if it has dealt with it.
// - `pinch(growth, from, to)` is asked as two fingers move, with the point between them, and answers as `tap` does.
"use strict";

const HexMap = (() => {
  const { WIDTH, ROW, centre, pan, zoom } = MapView;
  const DRAG_PX = 8;
  const byId = (id) => document.getElementById(id);

  // Rounds each cube coordinate, then corrects the one that moved most, so that the three still sum to zero.
  function hexAt({ x, y }) {
    const r = y / ROW;
    const cube = [x / WIDTH - r / 2, r, -x / WIDTH - r / 2];
    const near = cube.map(Math.round);
    const errors = near.map((value, axis) => Math.abs(value - cube[axis]));
    near[errors.indexOf(Math.max(...errors))] -= near[0] + near[1] + near[2];
    return { q: near[0] + 0, r: near[1] + 0 }; // Adding 0 turns -0 into 0.
  }

  const onMap = (x, y) => new DOMPoint(x, y).matrixTransform(byId("map").getScreenCTM().inverse());
  const tokenAt = (hex) => [...byId("map").querySelectorAll(".token")].find((token) => {
    const [q, r] = token.dataset.hex.split(",").map(Number);
    return Math.max(Math.abs(hex.q - q), Math.abs(hex.r - r), Math.abs(hex.q - q + hex.r - r)) <= token.dataset.size;
  });

  function groundAt(hex) {
    const { x, y } = centre(hex);
    const areas = [...byId("map").querySelectorAll("[data-ground] > path")];
    return areas.find((area) => area.isPointInFill(new DOMPoint(x, y)))?.parentNode.dataset.ground;
  }

  // A long label reaches over the hexes beside its own.
  const labelAt = (hex) => [...byId("map").querySelectorAll("[data-label]")].find((label) => {
    const [q, r] = label.dataset.drawn.split(",").map(Number);
    return r === hex.r && Math.abs(q - hex.q) * WIDTH <= label.getBBox().width / 2;
  });

  // ---- Acting on a hex.

  let picking = false; // The forms on the page still belong to the fighter picked before.
  document.addEventListener("refreshed", () => (picking = false));

  // A fighter's id, or "squad-" and the id of one of its members.
  const picked = () => new URL(location.href).searchParams.get("fighter");

  function pick(fighter) {
    const url = new URL(location.href);
    if (fighter) url.searchParams.set("fighter", fighter);
    else url.searchParams.delete("fighter");
    history.replaceState(null, "", url);
    picking = true;
    Live.refresh(Live.page);
  }

  function send(id, values) {
    const form = byId(id);
    if (!form || picking || form.querySelector("fieldset:disabled")) return;
    for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
    form.requestSubmit();
  }

  const gestures = [];

  function act(hex) {
    if (gestures.some((gesture) => gesture.tap?.(hex))) return;
    const token = tokenAt(hex);
    const fighter = token?.dataset.fighter;
    if (!token) send("map-move", hex);
    else if (byId("map").dataset.targets?.split(" ").includes(fighter)) send("map-engage", { foe: fighter });
    else if (byId("map").querySelector(`[data-squad-picks~="${fighter}"]`)) pick(`squad-${fighter}`);
    else if ("own" in token.dataset) pick(fighter === picked() ? null : fighter);
  }

  // ---- Mouse and touch: a tap acts, a drag pans, and two fingers pan and zoom.

  const pointers = new Map();
  let dragged = false;
  let pressed = null; // Where one finger went down, until it moves or another joins it.
  let takenOver = null;

  function placeOf({ clientX, clientY }) {
    const point = onMap(clientX, clientY);
    return { point, hex: hexAt(point) };
  }

  function slide(last, now) {
    const [from, to] = [onMap(last.x, last.y), onMap(now.x, now.y)];
    pan(from.x - to.x, from.y - to.y);
  }

  function offerDrag() {
    for (const gesture of gestures) takenOver ||= gesture.drag?.(pressed);
    pressed = null;
  }

  function endDrag(where) {
    if (takenOver && byId("map")) takenOver.end(where());
    takenOver = null;
  }

  function cancelDrag() {
    if (takenOver) takenOver.cancel?.();
    takenOver = null;
  }

  document.addEventListener("pointerdown", (event) => {
    if (!event.target.closest("#map") || event.button) return;
    dragged = pointers.size > 0;
    cancelDrag();
    pressed = dragged ? null : { ...placeOf(event), target: event.target };
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });

  document.addEventListener("pointermove", (event) => {
    const last = pointers.get(event.pointerId);
    const now = { x: event.clientX, y: event.clientY };
    if (!last || !byId("map") || (!dragged && Math.hypot(now.x - last.x, now.y - last.y) < DRAG_PX)) return;
    dragged = true;
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    if (pressed) offerDrag();
    if (takenOver) {
      takenOver.move(placeOf(event));
    } else if (other) {
      const apart = (pointer) => Math.hypot(pointer.x - other.x, pointer.y - other.y) || 1;
      const halfway = (pointer) => ({ x: (pointer.x + other.x) / 2, y: (pointer.y + other.y) / 2 });
      const [from, to] = [last, now].map(halfway).map(({ x, y }) => onMap(x, y));
      if (!gestures.some((gesture) => gesture.pinch?.(apart(now) / apart(last), from, to))) {
        slide(halfway(last), halfway(now));
        zoom(apart(last) / apart(now), onMap(halfway(now).x, halfway(now).y));
      }
    } else {
      slide(last, now);
    }
    pointers.set(event.pointerId, now);
  });

  document.addEventListener("pointerup", (event) => {
    if (pointers.delete(event.pointerId)) endDrag(() => placeOf(event));
  });

  document.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && cancelDrag());

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-pick]");
    const factor = event.target.closest("[data-zoom]")?.dataset.zoom;
    if (link) {
      event.preventDefault();
      pick(new URL(link.href).searchParams.get("fighter"));
    } else if (event.target.closest("[data-to-roster]")) {
      event.preventDefault();
      byId("roster").scrollIntoView();
      byId("roster").focus({ preventScroll: true });
    } else if (factor === "fit") {
      MapView.showEveryone();
    } else if (factor) {
      zoom(Number(factor));
    } else if (event.target.closest("#map") && !dragged) {
      cursor = hexAt(onMap(event.clientX, event.clientY));
      act(cursor);
    }
  });

  // A plain wheel scrolls the page, unless the map has been clicked or a trackpad is pinched.
  document.addEventListener("wheel", (event) => {
    const map = event.target.closest?.("#map");
    if (!map || !(event.ctrlKey || map === document.activeElement)) return;
    event.preventDefault();
    zoom(event.deltaY > 0 ? 1.1 : 0.9, onMap(event.clientX, event.clientY));
  }, { passive: false });

  // ---- Keyboard: the arrows move a cursor, Enter acts on its hex, and Shift with the arrows drags.

  let cursor = null;

  function showCursor(hex) {
    cursor = hex;
    const { x, y } = centre(hex);
    byId("cursor").setAttribute("transform", `translate(${x} ${y})`);
    MapView.bringIntoView({ x, y });
    byId("map-says").textContent = [
      tokenAt(hex)?.querySelector("title").textContent,
      labelAt(hex)?.textContent.trim(),
      groundAt(hex) ?? "Open ground: 1 step",
      byId("map").querySelector(".moves").isPointInFill(new DOMPoint(x, y)) && "Within reach",
      `${hex.q}, ${hex.r}`,
    ].filter(Boolean).join(". ");
  }

  const atCursor = () => ({ hex: cursor, point: centre(cursor) });

  function moveCursor(hex, { shiftKey, target }) {
    if (shiftKey && cursor && !takenOver) {
      pressed = { ...atCursor(), target };
      offerDrag();
    }
    showCursor(hex);
    if (takenOver) takenOver.move(atCursor());
  }

  for (const type of ["keyup", "focusout"]) {
    document.addEventListener(type, ({ target, shiftKey }) => {
      if (target.id === "map" && !shiftKey && !pointers.size) endDrag(atCursor);
    });
  }

  document.addEventListener("focusin", ({ target }) => {
    if (target.id !== "map" || pointers.size) return;
    const [q, r] = (target.querySelector(".selected, .token")?.dataset.hex ?? "0,0").split(",").map(Number);
    showCursor(cursor ?? { q, r });
  });

  document.addEventListener("keydown", (event) => {
    if (event.target.id !== "map" || event.ctrlKey || event.metaKey || event.altKey) return;
    const { q, r } = cursor ?? { q: 0, r: 0 };
    const odd = r & 1; // Up and down zigzag, so that they keep to a column.
    const keys = {
      ArrowLeft: () => moveCursor({ q: q - 1, r }, event),
      ArrowRight: () => moveCursor({ q: q + 1, r }, event),
      ArrowUp: () => moveCursor({ q: q + 1 - odd, r: r - 1 }, event),
      ArrowDown: () => moveCursor({ q: q - odd, r: r + 1 }, event),
      // With Shift it is always a move, which takes a large token to a hex that it covers.
      Enter: () => (event.shiftKey ? send("map-move", { q, r }) : act({ q, r })),
      " ": () => act({ q, r }),
      Escape: () => (takenOver ? cancelDrag() : pick(null)),
      "+": () => zoom(0.8),
      "=": () => zoom(0.8),
      "-": () => zoom(1.25),
    };
    if (!keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });

  return { hexAt, tokenAt, groundAt, labelAt, pick, send, act, addGesture: (gesture) => gestures.unshift(gesture) };
})();
