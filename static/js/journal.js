// Suggests things to link while a name is typed after [[. Tab leads from the text to the suggestions.
"use strict";

document.addEventListener("input", async ({ target: area }) => {
  if (!area.matches("form[data-suggest] textarea")) return;
  const list = document.getElementById("suggestions");
  const begun = () => /\[\[([^\][\n]*)$/.exec(area.value.slice(0, area.selectionStart))?.[1];
  const typed = begun();
  if (typed === undefined) return list.replaceChildren();
  const response = await fetch(`${area.form.dataset.suggest}?q=${encodeURIComponent(typed)}`).catch(() => null);
  const { things } = response?.ok ? await response.json() : { things: [] };
  if (typed !== begun()) return; // More was typed meanwhile, and has its own request.
  const end = area.selectionStart;
  list.replaceChildren(...things.map(({ name, kind, link }) => {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: name });
    button.append(Object.assign(document.createElement("small"), { className: "muted", textContent: kind }));
    button.addEventListener("click", () => {
      area.setRangeText(`${link}]]`, end - typed.length, end + (area.value.startsWith("]]", end) ? 2 : 0), "end");
      area.dispatchEvent(new Event("input", { bubbles: true })); // So that the draft has it too.
      area.focus();
    });
    return button;
  }));
});

// Ticks belong to "Chosen players", so that the form never gives two answers to who reads the page.
document.addEventListener("input", ({ target: field }) => {
  if (!field.matches("#page-form :is([name=readers], [name=audience])")) return;
  if (field.name === "readers") {
    field.form.elements.audience.value = "chosen";
  } else if (field.value !== "chosen") {
    for (const box of field.form.querySelectorAll("[name=readers]")) box.checked = false;
  }
}, true); // Before the draft is kept.
