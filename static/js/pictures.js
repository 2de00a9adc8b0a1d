// Sends a picture that is chosen, dropped or pasted: to a thing by its form, or into the text that is being written.

const underWay = new WeakMap(); // By form, how many pictures are on their way into its text.
let wasLastTapSecret = false;

// ---- Where a picture goes. A thing's own picture is public at once, so where there is doubt nothing takes it.
// A target is the `input` that sends the picture, and the `zone` that lights up for it.

const TEXT = ".editable-text, .editor";
const frame = () => (Live.panel.hasChildNodes() ? Live.panel : Live.page);
const allInputs = () => [...frame().querySelectorAll(".picture-input:enabled")];
const isShown = (input) => input.offsetParent && !input.closest("details:not([open])");
const theOnly = (inputs) => (inputs.length === 1 ? inputs[0] : null);
const openEditorInputs = () => allInputs().filter((input) => input.closest(".editor") && isShown(input));
const uploadInputs = () => allInputs().filter((input) => !input.closest(".editor") && isShown(input));
const notesInput = () => frame().querySelector("#secrets [id$='-gm_notes'] .picture-input");

function dropTarget(element) {
  const text = element.closest(TEXT);
  if (text) return { zone: text, input: text.querySelector(".picture-input") };
  if (element.closest(".secret")) return { zone: frame().querySelector("#secrets"), input: notesInput() };
  const zone = element.closest("[data-drop-zone]");
  const upload = zone && uploadInputs().find((input) => zone.contains(input));
  if (upload) return { zone, input: upload };
  const input = theOnly(openEditorInputs());
  return { zone: input?.closest(".editor"), input };
}

function inputForPaste(focused) {
  const editor = focused.closest?.(".editor");
  if (editor) return editor.querySelector(".picture-input");
  if (wasLastTapSecret && notesInput()) return notesInput();
  if (openEditorInputs().length) return theOnly(openEditorInputs());
  return theOnly(uploadInputs());
}

function sayWhere() {
  const textContent = "Drop the picture where it belongs. The part of the page that will take it lights up.";
  Notices.show("refusal", [Notices.make("p", { textContent })]);
}

// ---- Sending it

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
    input.closest(".editable-text > details:not([open])")?.querySelector("summary").click();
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

document.addEventListener("pointerdown", ({ target }) => (wasLastTapSecret = Boolean(target.closest(".secret"))));

document.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  const isTyping = event.target.matches?.("textarea, input:not([type=file], [type=checkbox])");
  // A word processor copies a picture of its words along with them.
  if (!files.length || (isTyping && types.includes("text/plain") && types.includes("text/html"))) return;
  if (isTyping && !event.target.closest(".editor")) return;
  if (!allInputs().length) return;
  event.preventDefault();
  const input = inputForPaste(event.target);
  if (input) take(input, [...files]);
  else sayWhere();
});

function lightUp(zone) {
  document.querySelector(".is-drop-target")?.classList.remove("is-drop-target");
  zone?.classList.add("is-drop-target");
}

// A picture of the page itself that is dragged by a slip of the hand is not a new one.
let isFromThePage = false;
document.addEventListener("dragstart", () => (isFromThePage = true));
document.addEventListener("dragend", () => (isFromThePage = false));
document.addEventListener("dragleave", () => lightUp(null));

// Not a drag of no file, nor one over another form's own file input.
function isForAPicture({ target, dataTransfer }) {
  if (isFromThePage || !dataTransfer.types.includes("Files")) return false;
  return allInputs().length > 0 && !target.matches("[type=file]:not(.picture-input)");
}

document.addEventListener("dragover", (event) => {
  if (!isForAPicture(event)) return;
  event.preventDefault();
  const { zone, input } = dropTarget(event.target);
  lightUp(input && zone);
});

document.addEventListener("drop", (event) => {
  lightUp(null);
  if (!isForAPicture(event) || !event.dataTransfer.files.length) return;
  event.preventDefault();
  const { input } = dropTarget(event.target);
  if (input) take(input, [...event.dataTransfer.files]);
  else sayWhere();
});
