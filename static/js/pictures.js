// Sends a picture that is chosen, dropped or pasted: to a thing by its form, or into the text that is being written.

const underWay = new WeakMap(); // By form, how many pictures are on their way into its text.
let lastTapped = null;

// The file input that takes what is dropped or pasted at this element.
function inputFor(element) {
  const zoneOf = (node) => node?.closest?.(".editor, [data-drop-zone]") ?? null;
  const frame = Live.panel.hasChildNodes() ? Live.panel : Live.page;
  const inputs = [...frame.querySelectorAll(".picture-input:enabled")].filter((input) => input.offsetParent);
  return inputs.find((input) => zoneOf(input) === zoneOf(element))
    ?? inputs.find((input) => !zoneOf(input))
    ?? (inputs.length === 1 ? inputs[0] : null);
}

function refuse(input, message) {
  const field = input.closest(".editor")?.querySelector("textarea[name]").name ?? "";
  input.form.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: { [field]: [message] } }));
}

// Before it is sent, which could take minutes.
function isSmallEnough(input, file) {
  const most = Number(input.dataset.mostBytes);
  if (file.size > most) refuse(input, `“${file.name}” is over ${most / 1e6} MB, the most that a picture may have.`);
  return file.size <= most;
}

async function take(input, files) {
  if (input.closest(".editor")) {
    for (const file of files) if (isSmallEnough(input, file)) await putInText(input, file);
  } else if (isSmallEnough(input, files[0])) {
    const chosen = new DataTransfer();
    chosen.items.add(files[0]);
    input.files = chosen.files;
    htmx.trigger(input.form, "picture-chosen");
  }
  input.value = ""; // So that choosing the same file again is a change.
}

async function putInText(input, file) {
  const body = new FormData();
  body.append("picture", file);
  const headers = { "X-CSRFToken": Live.csrfToken(), "HX-Request": "true" };
  const area = input.closest(".editor").querySelector("textarea[name]");
  underWay.set(input.form, (underWay.get(input.form) ?? 0) + 1);
  input.parentNode.setAttribute("aria-busy", "true");
  const reply = await fetch(input.dataset.url, { method: "POST", body, headers })
    .then((response) => response.json())
    .catch(() => ({ errors: { "": ["The picture did not arrive. Add it again."] } }));
  underWay.set(input.form, underWay.get(input.form) - 1);
  input.parentNode.removeAttribute("aria-busy");
  if (reply.errors) return refuse(input, Object.values(reply.errors).join(" "));
  area.setRangeText(reply.embed, area.selectionEnd, area.selectionEnd, "end");
  area.dispatchEvent(new Event("input", { bubbles: true })); // So that the draft has it too.
  area.focus();
}

// A text is not saved without the picture that is still on its way into it.
document.addEventListener("submit", (event) => {
  if (!underWay.get(event.target)) return;
  event.preventDefault();
  event.stopPropagation();
  refuse(event.target.querySelector("[aria-busy] .picture-input"), "A picture is still on its way. Save once it is in.");
}, true);

document.addEventListener("change", ({ target }) => {
  if (target.matches(".picture-input") && target.files.length) take(target, [...target.files]);
});

document.addEventListener("pointerdown", ({ target }) => (lastTapped = target));

document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  const isTyping = event.target.matches?.("textarea, input:not([type=file], [type=checkbox])");
  // A word processor copies a picture of its words along with them.
  if (!files.length || (isTyping && types.includes("text/plain") && types.includes("text/html"))) return;
  if (isTyping && !event.target.closest(".editor")) return;
  const input = inputFor(isTyping ? event.target : lastTapped);
  if (!input) return;
  event.preventDefault();
  take(input, [...files]);
});

function markTarget(input) {
  document.querySelector(".is-drop-target")?.classList.remove("is-drop-target");
  (input?.closest(".editor, [data-drop-zone]") ?? input?.parentNode)?.classList.add("is-drop-target");
}

// The file input for a drag, unless it is of no file or is over another form's own.
function inputUnder({ target, dataTransfer }) {
  if (!dataTransfer.types.includes("Files") || target.matches?.("[type=file]:not(.picture-input)")) return null;
  return inputFor(target);
}

// A picture of the page itself that is dragged by a slip of the hand is not a new one.
let isFromThePage = false;
document.addEventListener("dragstart", () => (isFromThePage = true));
document.addEventListener("dragend", () => (isFromThePage = false));
document.addEventListener("dragleave", () => markTarget(null));

document.addEventListener("dragover", (event) => {
  const input = !isFromThePage && inputUnder(event);
  if (!input) return;
  event.preventDefault();
  markTarget(input);
});

document.addEventListener("drop", (event) => {
  const input = !isFromThePage && inputUnder(event);
  markTarget(null);
  if (!input || !event.dataTransfer.files.length) return;
  event.preventDefault();
  take(input, [...event.dataTransfer.files]);
});
