// Paints the ground. A stroke shows at once, and waits its turn to be sent, so that none is lost to the one before.
"use strict";

(() => {
  const { WIDTH, centre } = MapView;
  const STEPS = [[1, 0], [0, 1], [-1, 1], [-1, 0], [0, -1], [1, -1]];
  const SAMPLE_EVERY = WIDTH / 4; // Along a drag, which is close enough to miss no hex.
  const byId = (id) => document.getElementById(id);

  const isPainting = () => byId("painting")?.checked && !byId("map-paint").querySelector("fieldset:disabled");
  const picked = (name) => byId("brushes").querySelector(`[name=${name}]:checked`);
  const nameOf = ({ q, r }) => `${q},${r}`;
  const neighbours = ({ q, r }) => STEPS.map(([across, down]) => ({ q: q + across, r: r + down }));
  const isOnMap = ({ q, r }) => Math.max(...[q, r, q + r].map(Math.abs)) <= Number(byId("palette").dataset.radius);

  // ---- A stroke.

  class Stroke {
    constructor() {
      const brush = picked("brush");
      this.brush = brush.value;
      this.hexes = new Set();
      this.outline = "";
      this.path = document.createElementNS("http://www.w3.org/2000/svg", "path");
      this.path.classList.add(`look-${brush.dataset.look}`);
      byId("wet-paint").append(this.path);
    }

    add(hexes) {
      for (const hex of hexes) {
        if (!isOnMap(hex) || this.hexes.has(nameOf(hex))) continue;
        const { x, y } = centre(hex);
        this.hexes.add(nameOf(hex));
        this.outline += `M${x} ${y - 20}l18 10v20l-18 10-18-10v-20z`;
      }
      this.path.setAttribute("d", this.outline);
    }

    remove() {
      this.path.remove();
    }
  }

  function underBrush(hex) {
    return picked("size").value === "wide" ? [hex, ...neighbours(hex)] : [hex];
  }

  function hexesBetween(from, to) {
    const samples = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / SAMPLE_EVERY) || 1;
    const along = (share) => ({ x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    return Array.from({ length: samples + 1 }, (_, sample) => HexMap.hexAt(along(sample / samples)));
  }

  // The hexes of the same ground that join on to this one, as far as the map is in view.
  function areaAround(start) {
    const view = MapView.box();
    const isInView = ({ x, y }) =>
      Math.abs(x - MapView.middleOf(view).x) < (view.width + WIDTH) / 2 &&
      Math.abs(y - MapView.middleOf(view).y) < (view.height + WIDTH) / 2;
    const groundAt = (hex) => waiting.findLast(({ hexes }) => hexes.has(nameOf(hex)))?.brush ?? HexMap.groundAt(hex);
    const ground = groundAt(start);
    const area = new Map([[nameOf(start), start]]);
    for (const hex of area.values()) {
      for (const next of neighbours(hex)) {
        if (area.has(nameOf(next)) || !isOnMap(next) || !isInView(centre(next))) continue;
        if (groundAt(next) === ground) area.set(nameOf(next), next);
      }
    }
    return [...area.values()];
  }

  // ---- Sending, one stroke at a time.

  const waiting = [];
  let isSending = false;
  let isUnanswered = false; // The first of those waiting got no reply. It keeps its key, so it can be sent again.

  function finish(stroke) {
    const most = Number(byId("palette").dataset.most);
    if (stroke.hexes.size > most) {
      const refusal = `One stroke covers at most ${most.toLocaleString("en")} hexes. Zoom in, or paint it in parts.`;
      byId("map-paint").dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: { "": [refusal] } }));
    }
    if (stroke.hexes.size > most || !stroke.hexes.size) return stroke.remove();
    waiting.push(stroke);
    sendNext();
  }

  function sendNext() {
    const form = byId("map-paint");
    if (isSending || !waiting.length || !form) return;
    form.elements.brush.value = waiting[0].brush;
    form.elements.hexes.value = [...waiting[0].hexes].join(" ");
    form.requestSubmit();
  }

  function answered() {
    isUnanswered = false;
    waiting.shift().remove();
    setTimeout(sendNext);
  }

  document.addEventListener("htmx:beforeRequest", ({ detail: { elt, xhr } }) => {
    if (elt.id !== "map-paint") return;
    [isSending, isUnanswered] = [true, false];
    xhr.addEventListener("loadend", () => {
      isSending = false;
      isUnanswered = xhr.status === 0 || xhr.status >= 500;
      if (!isUnanswered) answered();
    });
  });

  // By the "Send again" in a notice.
  document.addEventListener("saved", ({ target }) => target.id === "map-paint" && isUnanswered && answered());

  addEventListener("beforeunload", (event) => {
    if (waiting.length > 1 || isUnanswered) event.preventDefault();
  });

  // ---- Gestures.

  function drag(start) {
    if (!isPainting() || picked("brush").value === "label" || !["thin", "wide"].includes(picked("size").value)) return;
    const stroke = new Stroke();
    let last = start.point;
    const move = ({ point }) => {
      stroke.add(hexesBetween(last, point).flatMap(underBrush));
      last = point;
    };
    const end = (at) => {
      move(at);
      finish(stroke);
    };
    return { move, end, cancel: () => stroke.remove() };
  }

  function tap(hex) {
    if (!isPainting()) return false;
    if (picked("brush").value === "label") {
      openLabel(hex);
    } else if (picked("size").value !== "pan") {
      const stroke = new Stroke();
      stroke.add(picked("size").value === "fill" ? areaAround(hex) : underBrush(hex));
      finish(stroke);
    }
    return true;
  }

  function openLabel(hex) {
    const { elements } = byId("map-label");
    [elements.q.value, elements.r.value] = (HexMap.labelAt(hex)?.dataset.label ?? nameOf(hex)).split(",");
    byId("map-label").requestSubmit();
  }

  // Whoever picks a kind means to paint with it.
  document.addEventListener("change", ({ target }) => {
    if (target.matches("#brushes [name=brush]") && picked("size").value === "pan") {
      target.form.querySelector("[value=thin]").click();
    }
  });

  // On a phone most of the palette would lie below the screen.
  document.addEventListener("change", ({ target }) => {
    if (target.id === "painting" && target.checked) byId("palette").scrollIntoView({ block: "nearest" });
  });

  // The palette would hide the strip of a fighter who is picked from the list.
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a[data-pick]") && isPainting()) byId("painting").click();
  });

  HexMap.addGesture({ drag, tap });
})();
