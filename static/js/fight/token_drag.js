// Dragging one's own token. It is picked as the drag begins, and its drop sends the form that a tap would.
"use strict";

HexMap.addGesture({
  drag(start) {
    const token = HexMap.tokenAt(start.hex);
    if (!token || !("own" in token.dataset)) return null;
    const home = MapView.placeOf(token);
    const isPicked = () => token.matches(".selected");
    const onRefresh = (then) => document.addEventListener("refreshed", then, { once: true });
    // A large token may be held by its edge, and it is its centre that moves.
    const centreAt = ({ point }) => ({ x: home.x + point.x - start.point.x, y: home.y + point.y - start.point.y });

    function holdAt({ x, y }) {
      token.style.cssText = `transition:none;translate:${x - home.x}px ${y - home.y}px`;
    }

    // It springs back, unless the server has drawn it somewhere new.
    function letGo() {
      const now = MapView.placeOf(token);
      token.style.cssText = now.x === home.x && now.y === home.y ? "" : "transition:none";
    }

    function drop(at, refreshesLeft = 3) {
      if (!isPicked()) return refreshesLeft ? onRefresh(() => drop(at, refreshesLeft - 1)) : letGo();
      const hex = HexMap.hexAt(centreAt(at));
      const foe = HexMap.tokenAt(at.hex);
      const canEngage = document.getElementById("map-engage"); // A squad cannot, and goes as near as it may.
      if (canEngage && foe && foe.matches(".party") !== token.matches(".party")) {
        HexMap.send("map-engage", { foe: foe.dataset.fighter });
      } else if (`${hex.q},${hex.r}` !== token.dataset.hex) {
        holdAt(MapView.centre(hex));
        HexMap.send("map-move", hex);
      }
      letGoOnReply();
    }

    function letGoOnReply() {
      if (!document.querySelector("#map-card .sending")) return letGo();
      document.addEventListener("htmx:afterRequest", () => setTimeout(letGo), { once: true });
      onRefresh(letGo);
    }

    if (!isPicked()) HexMap.pick(token.dataset.fighter);
    return { move: (at) => holdAt(centreAt(at)), end: drop, cancel: letGo };
  },
});
