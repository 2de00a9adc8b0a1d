// The Table's test dock. The test being set up lives in the address, so a reload keeps it and the server draws its odds.
"use strict";

(() => {
  const TIE = ["purpose", "thread", "on_success", "on_failure"];
  const IN_THE_ADDRESS = ["who", "skill", "rank", "major", "minor", "set_dv", "how", ...TIE];
  const CARRIED_OVER = ["rank", "how"];
  const testForm = () => document.querySelector("#dock form");
  const lastValue = (form, name) => new FormData(form).getAll(name).at(-1) ?? "";
  const queryOf = (form) => new URLSearchParams(IN_THE_ADDRESS.map((name) => [name, lastValue(form, name)]));

  function showTest(query) {
    history.replaceState(null, "", `?${query}`);
    return Live.refresh(Live.page);
  }

  // The dock may open over the skill that was tapped.
  const keepSkillInView = () => document.querySelector("[data-dock][aria-current]")?.scrollIntoView({ block: "nearest" });

  // The next skill keeps the difficulty and the secrecy, since the GM often tests several people against one thing.
  // It keeps a tie to a track too, with its purpose, since a chase goes on through several skills.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-dock]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.matches("[aria-current]") && !isBehind()) return;
    const query = new URL(link.href).searchParams;
    const form = testForm();
    if (form) {
      const kept = lastValue(form, "thread") ? [...CARRIED_OVER, ...TIE] : CARRIED_OVER;
      for (const name of kept) query.set(name, lastValue(form, name));
    }
    showTest(query).then(keepSkillInView);
    markIfBehind();
  });

  // The purpose changes no odds, so it goes there once it is typed, and not letter by letter.
  function keepInAddress({ target, type }) {
    if (!target.closest("#dock") || !IN_THE_ADDRESS.includes(target.name)) return;
    const awaited = target.name === "purpose" ? "change" : "input";
    if (type === awaited) showTest(queryOf(target.form));
  }

  document.addEventListener("input", keepInAddress);
  document.addEventListener("change", keepInAddress);

  // An opposed test begins with what its form holds now, which the link as it was drawn may not. Above all, Secret.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest("a[data-opposed]");
    if (link) link.search = queryOf(link.closest("form"));
  }, true);

  // A test's panel stays open while it is tied to a track. It is then ready to roll again, but for its real dice.
  document.addEventListener("saved", ({ target: form }) => {
    if (!form.matches("[data-stay]") || !form.elements.on_success) return;
    for (const field of form.elements) {
      if (field.name.endsWith("_dice")) field.value = "";
      else if (field.name && field.type !== "hidden") Live.touched.add(field);
    }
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
