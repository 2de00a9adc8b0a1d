// Sends actions so that each acts once, and shows what came of them.
"use strict";

(() => {
  const toasts = document.getElementById("toasts");
  const PAUSE_MS = 500;
  const TOAST_MS = 9000;

  const keys = new WeakMap(); // A form keeps its key until it has seen a reply, so a retry cannot act twice.
  const pausedUntil = new WeakMap();
  let lastTap = null;
  let guard = null;

  // Not crypto.randomUUID: phones reach the site over plain HTTP, where it does not exist.
  const newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((n) => n.toString(36)).join("");

  // The page changes under a double tap, so its second half may land on another button, such as Redo after Undo.
  document.addEventListener("click", (event) => {
    const tap = event.detail ? { x: event.clientX, y: event.clientY, at: performance.now() } : null;
    if (tap && guard && tap.at < guard.until && Math.hypot(tap.x - guard.x, tap.y - guard.y) < 16) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      lastTap = tap;
      if (event.target.closest("[data-dismiss]")) toasts.replaceChildren();
    }
  }, true);

  document.addEventListener("submit", (event) => {
    if (performance.now() < (pausedUntil.get(event.target) ?? 0)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!keys.has(detail.elt)) keys.set(detail.elt, newKey());
    detail.parameters.key = keys.get(detail.elt);
  });

  document.addEventListener("htmx:beforeRequest", ({ detail: { elt: form, xhr } }) => {
    const sent = new Map([...form.elements].map((field) => [field, field.value]));
    const inPanel = Live.panel.contains(form);
    const tapped = lastTap && performance.now() - lastTap.at < 100 ? { ...lastTap, until: Infinity } : null;
    guard = tapped;
    pausedUntil.set(form, Infinity);
    form.classList.add("sending");
    clearErrors(form);
    // On the request, not the form: a live refresh may remove the form before the reply comes.
    xhr.addEventListener("loadend", () => {
      const leaving = xhr.getResponseHeader("HX-Redirect");
      const until = performance.now() + (leaving ? 10 * PAUSE_MS : PAUSE_MS);
      pausedUntil.set(form, form.matches("[data-quick]") ? 0 : until); // The map's forms serve many hexes.
      if (tapped) tapped.until = until;
      form.classList.remove("sending");
      const errors = xhr.getResponseHeader("Content-Type") === "application/json" && JSON.parse(xhr.responseText).errors;
      if (xhr.status === 0 || xhr.status >= 500) {
        showErrors(form, errors || { "": ["No reply came. Tap again: it will not happen twice."] });
        return;
      }
      keys.delete(form);
      if (errors) showErrors(form, errors);
      else if (xhr.status >= 400) showErrors(form, { "": ["That is no longer there, or not yours to do. Reload the page."] });
      else if (!leaving) succeeded(form, sent, inPanel);
    });
  });

  function succeeded(form, sent, inPanel) {
    // A field goes back to following the server, unless more was typed while the request was under way.
    for (const [field, value] of sent) if (field.value === value) Live.touched.delete(field);
    if (form.elements.was) form.elements.was.value = sent.get(form.elements.text);
    if (inPanel && !form.matches("[data-stay]")) Live.closePanel();
    Live.refreshAll();
  }

  document.addEventListener("input", ({ target }) => {
    const place = target.closest("[data-field], .field");
    if (place) clearErrors(place);
  });

  function clearErrors(form) {
    form.querySelectorAll("[data-error]").forEach((note) => note.remove());
    form.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
  }

  function showErrors(form, errors) {
    for (const [name, messages] of Object.entries(errors)) {
      // Its own tag name, so that a morph never mistakes it for part of the page.
      const note = document.createElement("field-error");
      note.dataset.error = "";
      note.setAttribute("role", "alert");
      note.textContent = messages.join(" ");
      const shown = form.isConnected && form.getClientRects().length > 0;
      const field = form.querySelector(`[name="${CSS.escape(name)}"]:not([type=hidden], button)`);
      const place = form.querySelector(`[data-field="${CSS.escape(name)}"]`) ?? field?.closest(".field");
      if (shown && (field || place || Live.panel.contains(form))) {
        field?.setAttribute("aria-invalid", "true");
        (place || form).append(note);
        note.closest("details")?.setAttribute("open", "");
        note.scrollIntoView({ block: "nearest" });
      } else {
        const toast = Object.assign(document.createElement("div"), { className: "toast refusal" });
        toast.append(note);
        toasts.replaceChildren(toast);
      }
    }
  }

  let timer;
  function fadeToast() {
    clearTimeout(timer);
    if (!toasts.children.length) return;
    timer = setTimeout(() => (toasts.matches(":hover, :focus-within") ? fadeToast() : toasts.replaceChildren()), TOAST_MS);
  }
  new MutationObserver(fadeToast).observe(toasts, { childList: true });
  fadeToast();
})();
