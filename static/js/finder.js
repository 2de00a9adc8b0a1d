// The GM's "Search or do" box. The server says what a text means, as options. This shows them and takes one.
"use strict";

(() => {
  const finder = document.getElementById("finder");
  if (!finder) return;
  const [input, list, status, outbox] = ["input", "options", "status", "outbox"]
    .map((part) => document.getElementById(`finder-${part}`));
  const PAUSE_MS = 120;
  const PATIENCE_MS = 15000;
  const SAFE_UNSEEN = "[data-default]:not(:has([data-must-be-seen]))";

  // Each edit makes a new entry. So a reply or an Enter always belongs to the very text that it was for.
  let entry = { text: "" };
  let listed = null; // The entry that the list answers.
  let latestAsking = 0;
  let timer;
  let wasOnlyAway = false; // The box kept the focus while another window was in front.
  let queue = Promise.resolve(); // Commands are carried out in the order that they were entered.

  // ---- The list

  const options = () => [...list.querySelectorAll("[role=option]")];
  const selected = () => list.querySelector("[aria-selected=true]");
  const identityOf = (option) => option?.getAttribute("form") ?? option?.href;

  async function answerTo({ text, meant = "" }) {
    const url = `${finder.dataset.optionsUrl}?${new URLSearchParams({ q: text, meant })}`;
    const response = await fetch(url, { cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE_MS) });
    if (!response.ok) throw new Error(response.statusText);
    return new DOMParser().parseFromString(await response.text(), "text/html").body;
  }

  function select(option) {
    options().forEach((other) => other.setAttribute("aria-selected", other === option));
    if (option) input.setAttribute("aria-activedescendant", option.id);
    else input.removeAttribute("aria-activedescendant");
  }

  function show(answer) {
    const isSameText = listed === entry;
    const chosen = identityOf(selected());
    listed = entry;
    list.replaceChildren(...answer.childNodes);
    options().forEach((option, place) => Object.assign(option, { id: `finder-option-${place}`, tabIndex: -1 }));
    // If the table changed under the list, Enter must not slide on to something else.
    if (isSameText) select(options().find((option) => identityOf(option) === chosen));
    else select(list.querySelector("[data-default]"));
    const says = [...list.querySelectorAll("[data-says]")].map((part) => part.textContent).join(" ");
    if (status.textContent !== says) status.textContent = says;
    list.hidden = false;
    input.setAttribute("aria-expanded", true);
  }

  function close() {
    clearTimeout(timer);
    latestAsking += 1;
    listed = null;
    select(null);
    list.hidden = true;
    list.replaceChildren();
    status.textContent = "";
    input.setAttribute("aria-expanded", false);
  }

  async function open() {
    if (entry.text !== input.value) entry = { text: input.value }; // The browser filled it in, after Back.
    if (entry.isEntered) return;
    const asking = ++latestAsking;
    const answer = await answerTo(entry).catch(() => null);
    if (asking !== latestAsking) return;
    if (answer) show(answer);
    else close();
  }

  function begin(text, meant) {
    entry = { text, meant };
    latestAsking += 1;
    clearTimeout(timer);
    timer = setTimeout(open, PAUSE_MS);
  }

  function clear() {
    input.value = "";
    entry = { text: "" };
    close();
  }

  // ---- Doing

  // actions.js shows it as it does the server's refusals.
  function refuse(message) {
    input.form.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: { "": [message] } }));
  }

  // Resolves to false if it was refused. If no reply came, a notice holds the request, and the box need not.
  function send(form) {
    outbox.replaceChildren(form);
    htmx.process(form);
    return new Promise((resolve) => {
      form.addEventListener("htmx:beforeRequest", ({ detail: { xhr } }) => {
        xhr.addEventListener("loadend", () => resolve(xhr.status < 400 || xhr.status >= 500));
      });
      form.requestSubmit();
    });
  }

  // The form that an option sends, or the option itself if it is a link.
  const stepOf = (option) => option?.form ?? option;

  async function carryOut(entered, step) {
    if (step.matches("form")) {
      if (!(await send(step))) return false;
    } else if (entered === entry) {
      input.blur();
      outbox.replaceChildren(step);
      step.click();
    } else {
      return false;
    }
    if (entered === entry) clear();
    return true;
  }

  // With nothing picked, Enter came before the list did. The text is then asked about, and done only if it is clear
  // and brings no warning, such as that it would kill.
  async function settle(entered, picked) {
    try {
      const step = picked ?? stepOf((await answerTo(entered)).querySelector(SAFE_UNSEEN));
      if (step && (await carryOut(entered, step))) return;
      if (entered !== entry && !step?.matches("form")) refuse(`“${entered.text}” was not done. Type it again.`);
    } catch {
      refuse(`No reply came, so “${entered.text}” was not done.`);
    }
    entered.isEntered = false;
    if (entered !== entry) return;
    input.setSelectionRange(input.value.length, input.value.length);
    open();
  }

  function take(option) {
    if (option?.matches("[data-retype]")) {
      const asked = new URL(option.href).searchParams;
      input.value = asked.get("q");
      return begin(input.value, asked.get("meant") ?? "");
    }
    const entered = entry;
    const picked = stepOf(option);
    entered.isEntered = true;
    close();
    input.select(); // What is typed next is a new command, even if this one is still on its way.
    queue = queue.then(() => settle(entered, picked));
  }

  // ---- Keys and taps

  input.addEventListener("input", () => begin(input.value));
  input.addEventListener("focus", () => wasOnlyAway || open());
  input.addEventListener("blur", () => (wasOnlyAway = document.activeElement === input));
  input.addEventListener("click", () => list.hidden && open());
  document.addEventListener("refreshed", () => listed === entry && open());

  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (entry.text !== input.value) entry = { text: input.value };
    if (entry.isEntered) return;
    if (listed !== entry) {
      if (entry.text.trim()) take(null);
    } else if (selected()) {
      take(selected());
    }
  });

  function move(step) {
    if (listed !== entry) return open();
    const all = options();
    const from = selected() ? all.indexOf(selected()) : Math.min(0, -step);
    select(all.at((from + step) % all.length));
    selected().scrollIntoView({ block: "nearest" });
  }

  input.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const sideways = selected()?.closest(".finder-choices") && { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    if (step || sideways) {
      event.preventDefault();
      move(step || sideways);
    } else if (event.key === "Escape" && input.value && !list.hidden) {
      close();
    } else if (event.key === "Escape") {
      clear();
      input.blur();
    } else if (event.key === "Tab") {
      close();
    }
  });

  list.addEventListener("mousedown", (event) => event.preventDefault()); // The box keeps the focus.
  list.addEventListener("click", (event) => {
    const option = event.target.closest("[role=option]");
    if (!option || (option.href && (event.ctrlKey || event.metaKey))) return;
    event.preventDefault();
    event.stopPropagation();
    take(option);
    if (entry.isEntered) input.blur(); // A phone's keyboard would cover the result.
  });

  // Not on blur: putting a phone's keyboard away must leave the list to be read.
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => finder.contains(target) || close());
  }
})();
