// The editor of every long text: suggestions for links, the preview, and editing in place.
"use strict";

(() => {
  const PREVIEW_MS = 400;

  // ---- Suggestions, while a name is typed after [[. Enter takes the first, and Tab leads to them all.

  // What is typed so far after an open [[, or undefined if the caret is in no link.
  function nameBegunIn(area) {
    const beforeCaret = area.value.slice(0, area.selectionStart);
    return /\[\[([^\][\n]*)$/.exec(beforeCaret)?.[1];
  }

  async function fetchSuggestions(box, typed) {
    const response = await fetch(`${box.dataset.suggest}?q=${encodeURIComponent(typed)}`).catch(() => null);
    if (!response?.ok) return [];
    const { things } = await response.json();
    return things;
  }

  // A button that completes the link whose name is being typed.
  function suggestionButton(suggestion, area) {
    const button = Notices.make("button", { type: "button", className: "small" });
    button.append(suggestion.name, Notices.make("small", { className: "muted", textContent: suggestion.kind }));
    button.addEventListener("click", () => {
      const end = area.selectionStart;
      const typed = nameBegunIn(area);
      if (typed === undefined) return button.parentNode.replaceChildren(); // The caret has left the link.
      const start = end - typed.length;
      const isClosed = area.value.startsWith("]]", end);
      area.setRangeText(`${suggestion.link}]]`, start, isClosed ? end + 2 : end, "end");
      area.dispatchEvent(new Event("input", { bubbles: true })); // So that the draft has it too.
      area.focus();
    });
    return button;
  }

  async function suggest(box, area) {
    const list = box.querySelector(".suggestions");
    const typed = nameBegunIn(area);
    if (typed === undefined) return list.replaceChildren();
    const suggestions = await fetchSuggestions(box, typed);
    if (typed !== nameBegunIn(area)) return; // More was typed meanwhile, and has its own request.
    list.replaceChildren(...suggestions.map((suggestion) => suggestionButton(suggestion, area)));
  }

  document.addEventListener("input", ({ target: area }) => {
    const box = area.closest("[data-suggest]");
    if (box && area.matches("textarea[name], input[name=text]")) suggest(box, area);
  });

  // While capturing, so that the key neither sends nor closes the form.
  document.addEventListener("keydown", (event) => {
    const { key, target: area } = event;
    if (!area.matches("textarea, input") || event.ctrlKey || event.metaKey || event.isComposing) return;
    const first = area.closest("[data-suggest]")?.querySelector(".suggestions button");
    if (!first || !["Enter", "Escape"].includes(key) || nameBegunIn(area) === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (key === "Enter") first.click();
    else first.parentNode.replaceChildren();
  }, true);

  // A form that is cancelled is reset.
  document.addEventListener("reset", ({ target: form }) => form.querySelector(".suggestions")?.replaceChildren());

  // ---- The preview, which follows the typing while one of its buttons is pressed.

  const areaOf = (editor) => editor.querySelector("textarea[name]");
  const shownAs = (editor) => editor.querySelector("[data-show][aria-pressed=true]")?.dataset.show;
  let previewTimer;

  async function preview(editor) {
    const box = editor.querySelector(".previewed");
    const audience = shownAs(editor);
    const text = areaOf(editor).value;
    if (!audience) {
      box.hidden = true;
      return box.replaceChildren();
    }
    const body = new URLSearchParams({ text, holder: editor.dataset.holder, as_players: audience === "players" });
    const headers = { "X-CSRFToken": Live.csrfToken(), "HX-Request": "true" };
    const response = await fetch(editor.dataset.previewUrl, { method: "POST", body, headers }).catch(() => null);
    const reply = await response?.text();
    if (audience !== shownAs(editor) || text !== areaOf(editor).value) return; // A later request has overtaken it.
    if (response?.ok) box.innerHTML = reply;
    else if (response?.status === 422) box.textContent = Object.values(JSON.parse(reply).errors).join(" ");
    else box.textContent = "The preview did not come. Your text is still here.";
    box.hidden = false;
  }

  async function showAs(editor, pressed) {
    for (const button of editor.querySelectorAll("[data-show]")) button.setAttribute("aria-pressed", button === pressed);
    await preview(editor);
    if (pressed) editor.querySelector(".previewed").scrollIntoView({ block: "nearest" });
  }

  // ---- In place. The editor is in a fold, which hides the text as it is read while it is open.

  const foldOf = (node) => node.closest(".editable-text")?.querySelector("details");

  function fitToText(area) {
    if (foldOf(area) && area.scrollHeight > area.clientHeight) area.style.height = `${area.scrollHeight + 24}px`;
  }

  function open(fold) {
    const area = areaOf(fold);
    fold.open = true;
    fitToText(area);
    area.focus();
    area.setSelectionRange(area.value.length, area.value.length);
  }

  function close(fold) {
    const hadFocus = fold.contains(document.activeElement);
    showAs(fold.querySelector(".editor"), null);
    fold.querySelector(".suggestions").replaceChildren();
    fold.open = false;
    if (hadFocus) fold.querySelector("summary").focus();
  }

  document.addEventListener("input", ({ target: area }) => {
    const editor = area.closest(".editor");
    if (!editor || area !== areaOf(editor)) return;
    fitToText(area);
    clearTimeout(previewTimer);
    if (shownAs(editor)) previewTimer = setTimeout(preview, PREVIEW_MS, editor);
  });

  document.addEventListener("click", (event) => {
    const { target } = event;
    const fold = foldOf(target);
    const button = target.closest(".editor [data-show]");
    if (button) {
      showAs(button.closest(".editor"), button.matches("[aria-pressed=true]") ? null : button);
    } else if (fold && target.matches("[type=reset]")) {
      event.preventDefault();
      Drafts.discard(target.form);
      close(fold);
    } else if (fold && !fold.open && !target.closest("a, .as-read :is(summary, form, .table-outcome)")) {
      if (target.closest(".as-read") && !getSelection().isCollapsed) return; // It is being selected, to copy.
      event.preventDefault();
      open(fold);
    }
  });

  document.addEventListener("keydown", (event) => {
    const area = event.target;
    if (!area.matches(".editor textarea[name]")) return;
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) area.form.requestSubmit();
    if (event.key === "Escape" && foldOf(area) && area.value === area.defaultValue) close(foldOf(area));
  });

  // It stays open if more was typed while the save was under way.
  document.addEventListener("saved", ({ target: form }) => {
    if (foldOf(form) && !Live.touched.has(form.elements.text)) close(foldOf(form));
  });

  document.addEventListener("draft-restored", ({ target: form }) => {
    if (!foldOf(form) || !form.querySelector("draft-note")) return;
    foldOf(form).open = true;
    fitToText(form.elements.text);
  });
})();
