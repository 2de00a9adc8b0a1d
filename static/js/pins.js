// With a place picked, a tap on its city's map pins it there.

document.addEventListener("click", (event) => {
  const sheet = event.target.closest(".map-sheet");
  const form = document.getElementById("pin-form");
  if (!sheet || !form?.elements.place.value || event.target.closest("a")) return;
  const box = sheet.getBoundingClientRect();
  form.elements.across.value = percent(event.clientX - box.left, box.width);
  form.elements.down.value = percent(event.clientY - box.top, box.height);
  form.requestSubmit();
});

// So that the next tap follows a pin's link, and does not move this one.
document.addEventListener("htmx:afterRequest", ({ target, detail }) => {
  if (target.id === "pin-form" && detail.xhr.status === 200) target.reset();
});

function percent(part, whole) {
  return Math.min(100, Math.max(0, (100 * part) / whole)).toFixed(1);
}
