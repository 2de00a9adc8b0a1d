// The Table's test dock. The test being set up lives in the address, so a reload keeps it and the server draws its odds.
"use strict";

(() => {
  const IN_THE_ADDRESS = ["who", "skill", "rank", "major", "minor", "set_dv", "how"];
  const CARRIED_OVER = ["rank", "how"];
  const testForm = () => document.querySelector("#dock form");
  const lastValue = (form, name) => new FormData(form).getAll(name).at(-1);

  function showTest(query) {
    history.replaceState(null, "", `?${query}`);
    return Live.refresh(Live.page);
  }

  // The dock may open over the skill that was tapped.
  const keepSkillInView = () => document.querySelector("[data-dock][aria-current]")?.scrollIntoView({ block: "nearest" });

  // The next skill keeps the difficulty and the secrecy, since the GM often tests several people against one thing.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-dock]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.matches("[aria-current]") && !isBehind()) return;
    const query = new URL(link.href).searchParams;
    if (testForm()) for (const name of CARRIED_OVER) query.set(name, lastValue(testForm(), name));
    showTest(query).then(keepSkillInView);
    markIfBehind();
  });

  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#dock") || !IN_THE_ADDRESS.includes(target.name)) return;
    showTest(new URLSearchParams(IN_THE_ADDRESS.map((name) => [name, lastValue(target.form, name)])));
  });

  // Until the dock has caught up with the skill that was tapped, it must not roll the one before.
  function isBehind() {
    const asked = new URLSearchParams(location.search);
    const fields = testForm()?.elements;
    return Boolean(fields) && ["who", "skill"].some((name) => fields[name].value !== asked.get(name));
  }

  function markIfBehind() {
    document.getElementById("dock")?.toggleAttribute("inert", isBehind());
  }

  document.addEventListener("refreshed", markIfBehind);
})();
