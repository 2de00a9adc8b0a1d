// A box that adds a line for each Enter, and stays open for the next. A line stays in it until it is saved, ended by a
// mark. So lines can be typed faster than the replies come, and a refusal or a lost reply drops none of them.
"use strict";

(() => {
  const END = " ¶ ";
  const addsLines = (form) => form.matches("[data-adds-lines]");
  const firstLineOf = (text) => text.split(END)[0];

  // While capturing, since actions.js stops a form whose last reply has not come.
  document.addEventListener("submit", ({ target: form, submitter }) => {
    if (!addsLines(form) || !submitter) return;
    const field = form.elements.text;
    const lastLine = field.value.split(END).pop();
    if (lastLine.trim()) field.value += END;
    form.querySelector(".suggestions").replaceChildren();
  }, true);

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (addsLines(detail.elt)) detail.parameters.text = firstLineOf(detail.parameters.text);
  });

  document.addEventListener("saved", ({ target: form, detail: { sent } }) => {
    if (!addsLines(form)) return;
    const field = form.elements.text;
    const added = firstLineOf(sent.get(field)) + END;
    if (field.value.startsWith(added)) field.setRangeText("", 0, added.length);
    if (field.value) Live.touched.add(field);
    field.focus();
    if (field.value.includes(END)) form.requestSubmit();
  });
})();
