// Keeps what is typed into any form that has a long text, until it is saved or discarded.
//
// Drafts lie in this browser's storage, under the seat that typed them. A draft holds each changed field, with the
// value that it was typed against. It goes back into a field only where saving it cannot overwrite a later edit:
// the field is as it was, or the form sends the base text as `was`, for the server to merge. Otherwise it is shown
// beside the form, to copy from. The admin site loads this script too, so it needs none of the others.
"use strict";

const Drafts = (() => {
  const PREFIX = "draft ";
  const { seat } = document.currentScript.dataset; // Like "7:9f2c": the campaign, and a mark of the link or account.
  const tracked = new WeakMap(); // By form: its address, its draft, and the draft's name in storage.

  // ---- Storage.

  const seatOf = (name) => name.split(" ")[1];
  const campaignOf = (mark) => mark.split(":")[0];
  const read = (name) => JSON.parse(localStorage.getItem(name));
  const storedNames = () => Object.keys(localStorage).filter((name) => name.startsWith(PREFIX)).sort();

  function dropDraftsOfLostSeats() {
    // Back may bring a page from the cache, whose seats are those of another time.
    if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") return;
    const held = document.querySelector("[data-seats-held]")?.dataset.seatsHeld.split(" ");
    for (const name of storedNames()) {
      const owner = seatOf(name);
      const isReplaced = seat && owner !== seat && campaignOf(owner) === campaignOf(seat);
      if (isReplaced || (held && !held.includes(owner))) localStorage.removeItem(name);
    }
  }

  function store(form) {
    const state = tracked.get(form);
    const { draft } = state;
    // Where another tab has written to this draft, each goes on with its own.
    if (state.name && localStorage.getItem(state.name) !== state.stored) state.name = null;
    if (!Object.keys(draft.fields).length && !draft.leftovers.length) {
      if (state.name) localStorage.removeItem(state.name);
      state.name = null;
      state.draft = emptyDraft();
      return;
    }
    state.name ??= `${PREFIX}${seat} ${state.address} ${Date.now()}`;
    state.stored = JSON.stringify(draft);
    if (state.isOwn) sessionStorage.setItem(ownName(state.address), state.name);
    try {
      localStorage.setItem(state.name, state.stored);
    } catch {
      showNote(form, "This browser has no room to keep a draft. Save before you leave the page.");
    }
  }

  // A second tab shows the newest draft too, and may change or discard it. The tab that typed it keeps its own.
  const ownName = (address) => `own draft ${address}`;

  function keepOwnDrafts() {
    for (const form of formsIn(document)) {
      const { isOwn, name, stored } = tracked.get(form);
      if (isOwn && localStorage.getItem(name) !== stored) store(form);
    }
  }

  const emptyDraft = () => ({ fields: {}, leftovers: [] });

  // ---- Fields. Those of one name, such as a row of tick boxes, have one list of values.

  const NOT_TYPED = ["hidden", "password", "file", "submit", "button", "fieldset"];
  const isTicked = (field) => field.type === "checkbox" || field.type === "radio";
  const same = (these, those) => JSON.stringify(these) === JSON.stringify(those);
  const addressOf = (form) => form.getAttribute("action") || location.pathname;

  function fieldsOf(form) {
    const groups = new Map();
    for (const field of form.elements) {
      if (!field.name || field.readOnly || NOT_TYPED.includes(field.type)) continue;
      groups.set(field.name, [...(groups.get(field.name) ?? []), field]);
    }
    return groups;
  }

  function valuesOf(group) {
    const [field] = group;
    if (isTicked(field)) return group.filter((box) => box.checked).map((box) => box.value);
    if (field.options) return [...field.selectedOptions].map((option) => option.value);
    return [field.value];
  }

  function servedValuesOf(group) {
    const [field] = group;
    if (isTicked(field)) return group.filter((box) => box.defaultChecked).map((box) => box.value);
    if (!field.options) return [field.defaultValue];
    const chosen = [...field.options].filter((option) => option.defaultSelected);
    if (!chosen.length && !field.multiple && field.options.length) chosen.push(field.options[0]);
    return chosen.map((option) => option.value);
  }

  function fill(group, values) {
    for (const field of group) {
      if (isTicked(field)) field.checked = values.includes(field.value);
      else if (field.options) for (const option of field.options) option.selected = values.includes(option.value);
      else field.value = values[0];
    }
  }

  const isWords = (field) => field.type === "textarea" || field.type === "text";
  const labelOf = (field) => (field.labels[0]?.querySelector("span") ?? field.labels[0])?.textContent.trim();
  const isMerged = (form, name) => name === "text" && Boolean(form.elements.was);

  // In the admin site, a field named "blocks-2-hooks" belongs to a row of an inline.
  const INLINE_FIELD = /^(.+)-(\d+)-[^-]+$/;

  function rowOf(form, name) {
    const [, inline, index] = INLINE_FIELD.exec(name) ?? [];
    return form.elements[`${inline}-${index}-id`]?.value ?? "";
  }

  function addInlineRows(form, name) {
    const [, inline, index] = INLINE_FIELD.exec(name) ?? [];
    if (!inline) return;
    const missing = Number(index) + 1 - Number(form.elements[`${inline}-TOTAL_FORMS`]?.value);
    for (let added = 0; added < missing; added++) form.querySelector(`#${inline}-group .add-row a`)?.click();
  }

  // ---- Keeping and restoring.

  function keep(form) {
    const { draft } = Object.assign(tracked.get(form), { isOwn: true });
    const before = draft.fields;
    draft.fields = {};
    for (const [name, group] of fieldsOf(form)) {
      const values = valuesOf(group);
      const base = before[name]?.base ?? servedValuesOf(group);
      if (same(values, base)) continue;
      draft.fields[name] = { values, base, row: rowOf(form, name), label: labelOf(group[0]), isWords: isWords(group[0]) };
    }
    draft.was = form.elements.was?.value;
    draft.page = form.closest("[data-url]")?.dataset.url ?? location.href;
    draft.title = form.elements.title?.value || document.title.split(" · ")[0];
    store(form);
  }

  function restore(form, name) {
    const draft = read(name);
    const isOwn = name === sessionStorage.getItem(ownName(addressOf(form)));
    Object.assign(tracked.get(form), { name, draft, isOwn, stored: localStorage.getItem(name) });
    const showsRefusal = Boolean(form.querySelector(".errornote")); // The admin site's, with what was sent filled in.
    const restored = [];
    for (const [fieldName, kept] of Object.entries(draft.fields)) {
      addInlineRows(form, fieldName);
      const group = rowOf(form, fieldName) === kept.row && fieldsOf(form).get(fieldName);
      const served = group && servedValuesOf(group);
      if (same(served, kept.values)) {
        if (!showsRefusal) delete draft.fields[fieldName]; // It was saved after all.
      } else if (group && (same(served, kept.base) || isMerged(form, fieldName))) {
        fill(group, kept.values);
        if (isMerged(form, fieldName)) form.elements.was.value = draft.was;
        restored.push(...group);
      } else {
        if (kept.isWords && kept.values[0]) draft.leftovers.push(kept);
        delete draft.fields[fieldName];
      }
    }
    store(form);
    document.getElementById(name)?.remove();
    if (restored.length || draft.leftovers.length) showDraftNote(form);
    form.dispatchEvent(new CustomEvent("draft-restored", { bubbles: true, detail: { fields: restored } }));
  }

  function discard(form) {
    const state = tracked.get(form);
    if (!state) return form.reset();
    state.draft = emptyDraft();
    store(form);
    form.reset();
    removeNote(form);
    form.querySelector("textarea").focus();
    form.dispatchEvent(new Event("draft-discarded", { bubbles: true }));
  }

  // `sent` maps each field to the value that was saved. More may have been typed while it was under way.
  function saved(form, sent = new Map()) {
    if (!tracked.has(form)) return;
    const state = tracked.get(form);
    state.draft = { ...emptyDraft(), leftovers: state.draft.leftovers };
    const typed = [...sent].filter(([field]) => isWords(field));
    if (typed.some(([field, value]) => field.value !== value)) {
      for (const [field, value] of typed) field.defaultValue = value;
      keep(form);
    }
    store(form);
    removeNote(form);
    if (state.draft.leftovers.length) showDraftNote(form);
  }

  // The key of a save whose reply has not been seen, so that the draft is saved once even across a reload.
  const keyOf = (form) => tracked.get(form)?.draft.key;

  function setKey(form, key) {
    if (!tracked.get(form)?.name) return;
    tracked.get(form).draft.key = key;
    store(form);
  }

  function track() {
    if (!seat) return;
    for (const area of document.querySelectorAll("form textarea[name]:not([readonly])")) {
      const { form } = area;
      // A text that the browser put back by itself would come without the base that it was typed against.
      form.setAttribute("autocomplete", "off");
      const address = addressOf(form);
      if (tracked.get(form)?.address === address) continue;
      tracked.set(form, { address, draft: emptyDraft(), name: null });
      removeNote(form);
      const names = storedNames().filter((name) => name.startsWith(`${PREFIX}${seat} ${address} `));
      const own = sessionStorage.getItem(ownName(address));
      if (names.length) restore(form, names.includes(own) ? own : names.pop());
      else if (area.value !== area.defaultValue) keep(form); // It was typed in before this script ran.
    }
  }

  const formsIn = (region) => [...region.querySelectorAll("form")].filter((form) => tracked.get(form)?.name);

  // ---- Notes. They have their own tag name, so that a morph never mistakes one for part of the page.

  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const removeNote = (form) => form.querySelector("draft-note")?.remove();

  function makeNote(message, texts, onDiscard) {
    const note = make("draft-note");
    note.append(make("p", { textContent: message }));
    note.firstChild.setAttribute("role", "status");
    if (onDiscard) {
      note.append(make("button", { type: "button", className: "button small", textContent: "Discard draft" }));
      note.lastChild.addEventListener("click", onDiscard);
    }
    for (const { label, values: [value] } of texts) {
      const rows = Math.min(6, value.split("\n").length + Math.floor(value.length / 40));
      note.append(make("label", { textContent: label ?? "Text" }));
      note.lastChild.append(make("textarea", { value, rows, readOnly: true }));
    }
    return note;
  }

  function showNote(form, message) {
    removeNote(form);
    form.prepend(makeNote(message, tracked.get(form).draft.leftovers, () => discard(form)));
  }

  function showDraftNote(form) {
    if (tracked.get(form).draft.leftovers.length) {
      showNote(form, "This was changed elsewhere after you typed your draft. Copy what you still need from it.");
    } else {
      showNote(form, "Your draft is back. It is not saved yet.");
    }
  }

  // ---- Drafts whose page is gone, or is no longer this seat's to see.

  const GONE = "was removed, or is no longer yours to edit. Your text is not saved: copy it to keep it.";

  function markAsGone(form) {
    if (form.querySelector("draft-note[data-gone]")) return;
    showNote(form, `This ${GONE}`);
    form.querySelector("draft-note").dataset.gone = "";
    form.querySelector("draft-note").scrollIntoView({ block: "nearest" });
  }

  function showStranded(name) {
    const draft = read(name);
    if (!draft || document.getElementById(name)) return;
    const texts = [...Object.values(draft.fields), ...draft.leftovers].filter((kept) => kept.isWords);
    const note = makeNote(`“${draft.title}” ${GONE}`, texts, () => {
      localStorage.removeItem(name);
      note.remove();
    });
    note.id = name;
    document.getElementById("stranded-drafts").append(note);
  }

  function lookForStranded() {
    if (!document.getElementById("stranded-drafts")) return;
    const inView = formsIn(document).map((form) => tracked.get(form).name);
    const held = document.querySelector("[data-seats-held]")?.dataset.seatsHeld.split(" ") ?? [];
    for (const name of storedNames().filter((stored) => !inView.includes(stored))) {
      const { page } = read(name);
      if (seatOf(name) !== seat && !(held.includes(seatOf(name)) && page === location.href)) continue;
      fetch(page, { method: "HEAD" }).then(({ status }) => status === 404 && showStranded(name), () => {});
    }
  }

  // Runs a morph of the region. A draft whose form it takes away is shown above the page.
  function across(region, morph) {
    const before = formsIn(region).map((form) => [form, tracked.get(form)]);
    morph();
    for (const note of region.querySelectorAll("draft-note[data-gone]")) showDraftNote(note.closest("form"));
    for (const [form, { name, address }] of before) {
      if (!form.isConnected || addressOf(form) !== address) showStranded(name);
    }
    track();
  }

  // ---- The admin site posts whole pages. The page that comes next says whether the form was saved.

  function noteSubmission({ target: form, defaultPrevented }) {
    if (defaultPrevented || !tracked.get(form)?.name) return;
    if (form.elements._popup) saved(form); // No page comes next: the window closes.
    else sessionStorage.setItem("submitted-draft", tracked.get(form).name);
  }

  function dropSubmitted() {
    const name = sessionStorage.getItem("submitted-draft");
    sessionStorage.removeItem("submitted-draft");
    if (name && document.querySelector(".messagelist .success")) localStorage.removeItem(name);
  }

  function start() {
    dropDraftsOfLostSeats();
    dropSubmitted();
    track();
    lookForStranded();
  }

  document.addEventListener("input", ({ target }) => tracked.has(target.form) && keep(target.form));
  document.addEventListener("submit", noteSubmission);
  addEventListener("storage", keepOwnDrafts);
  addEventListener("pagehide", keepOwnDrafts); // A tab that was asleep has heard of no change.
  addEventListener("load", () => setTimeout(start)); // After the admin site's scripts have set up its inlines.

  return { across, discard, formsIn, markAsGone, saved, keyOf, setKey };
})();
