// Keeps what the user has ticked or picked through a morph.
//
// A morph reuses a box or an option for whatever now stands in its place, so a choice is remembered by its value.
"use strict";

const Choices = (() => {
  const isChoice = (field) => field.matches("select, [type=checkbox], [type=radio]");

  function remember(field) {
    const { form, name, value, checked, type } = field;
    return { field, form, name, value, checked, type };
  }

  // A choice that is no longer offered gives way to the one that the server sent.
  function putBack({ field, form, name, value, checked, type }, touched) {
    const group = form && name ? [...form.elements].filter((other) => other.name === name) : [field];
    for (const other of group) {
      if (type !== "checkbox" || other.value === value) touched.add(other);
      if (other.options) {
        if ([...other.options].some((option) => option.value === value)) other.value = value;
      } else if (other.value === value && (checked || type === "checkbox")) {
        other.checked = checked;
      }
    }
  }

  function across(region, touched, morph) {
    const fields = [...region.querySelectorAll("input, select")].filter((field) => isChoice(field) && touched.has(field));
    const choices = fields.map(remember);
    morph();
    fields.forEach((field) => touched.delete(field));
    choices.forEach((choice) => putBack(choice, touched));
  }

  return { isChoice, across };
})();
