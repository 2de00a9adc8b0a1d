// The workshop's tabs each have their own form. What was typed in one is kept while another is open, which says so.
"use strict";

{
  const keyOf = (path) => `workshop ${path}`;

  /** The query that holds a tab's unconfirmed changes, or null. */
  function keptFor(path) {
    try {
      return sessionStorage.getItem(keyOf(path));
    } catch {
      return null; // The browser has storage turned off.
    }
  }

  function keep(query) {
    try {
      if (query) sessionStorage.setItem(keyOf(location.pathname), query);
      else sessionStorage.removeItem(keyOf(location.pathname));
    } catch {
      // Back still finds the changes, since they are in the address.
    }
  }

  // `live.js` has put the form's values into the address, even if their preview has not come yet.
  addEventListener("pagehide", () => {
    const bench = document.querySelector("#bench");
    if (!bench) return;
    const isEdited = (field) => "defaultValue" in field && field.value !== field.defaultValue;
    const isSwitched = (field) => field.checked !== field.defaultChecked;
    const isChanged = [...bench.elements].some((field) => isEdited(field) || isSwitched(field));
    keep(isChanged || bench.querySelector("#proposal .card-foot") ? location.search : "");
  });

  addEventListener("pageshow", () => {
    for (const note of document.querySelectorAll("[data-unconfirmed]")) {
      note.hidden = !keptFor(note.querySelector("a").pathname);
    }
  });

  document.addEventListener("click", ({ target }) => {
    const link = target.closest(".workshop-head nav a, [data-unconfirmed] a");
    if (!link) return;
    link.search = link.pathname === location.pathname ? location.search : (keptFor(link.pathname) ?? "");
  });
}
