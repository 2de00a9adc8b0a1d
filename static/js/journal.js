// A page's editor: who reads the page.
"use strict";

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
