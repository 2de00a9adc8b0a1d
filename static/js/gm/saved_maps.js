// A saved map moves the fighters to its starting places, so the view goes there with them.
"use strict";

document.addEventListener("saved", ({ target }) => {
  if (target.id !== "use-map") return;
  document.addEventListener("refreshed", () => MapView.showEveryone(), { once: true });
});
