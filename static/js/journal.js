// The journal's editor: suggestions for links, and who reads the page.
"use strict";

// What is typed so far after an open [[, or undefined if the caret is in no link.
function nameBegunIn(area) {
  const beforeCaret = area.value.slice(0, area.selectionStart);
  return /\[\[([^\][\n]*)$/.exec(beforeCaret)?.[1];
}

async function fetchSuggestions(form, typed) {
  const response = await fetch(`${form.dataset.suggest}?q=${encodeURIComponent(typed)}`).catch(() => null);
  if (!response?.ok) return [];
  const { things } = await response.json();
  return things;
}

// A button that completes the link whose name is typed from `start` to `end`.
function suggestionButton(suggestion, area, start, end) {
  const kind = document.createElement("small");
  kind.className = "muted";
  kind.textContent = suggestion.kind;

  const button = document.createElement("button");
  button.type = "button";
  button.className = "small";
  button.append(suggestion.name, kind);
  button.addEventListener("click", () => {
    const isClosed = area.value.startsWith("]]", end);
    area.setRangeText(`${suggestion.link}]]`, start, isClosed ? end + 2 : end, "end");
    area.dispatchEvent(new Event("input", { bubbles: true })); // So that the draft has it too.
    area.focus();
  });
  return button;
}

// Suggests things to link while a name is typed after [[. Tab leads from the text to the suggestions.
document.addEventListener("input", async ({ target: area }) => {
  if (!area.matches("form[data-suggest] textarea")) return;
  const list = document.getElementById("suggestions");
  const typed = nameBegunIn(area);
  if (typed === undefined) {
    list.replaceChildren();
    return;
  }
  const suggestions = await fetchSuggestions(area.form, typed);
  if (typed !== nameBegunIn(area)) return; // More was typed meanwhile, and has its own request.
  const end = area.selectionStart;
  const start = end - typed.length;
  list.replaceChildren(...suggestions.map((suggestion) => suggestionButton(suggestion, area, start, end)));
});

// Ticks belong to "Chosen players", so that the form never gives two answers to who reads the page.
function keepAudienceAndTicksInStep({ target: field }) {
  if (!field.matches("#page-form :is([name=readers], [name=audience])")) return;
  if (field.name === "readers") {
    field.form.elements.audience.value = "chosen";
  } else if (field.value !== "chosen") {
    for (const box of field.form.querySelectorAll("[name=readers]")) box.checked = false;
  }
}

document.addEventListener("input", keepAudienceAndTicksInStep, { capture: true }); // Before the draft is kept.
