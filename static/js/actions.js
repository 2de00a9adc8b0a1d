// Sends actions so that each acts once, and shows what came of them.
"use strict";

(() => {
  const { make } = Notices;
  const PAUSE_MS = 500;
  const NO_REPLY = "No reply came. Tap again: it will not happen twice.";
  const GONE = "That is no longer there, or not yours to do. Reload the page.";

  const keys = new WeakMap(); // A form keeps its key until it has seen a reply, so a retry cannot act twice.
  const pausedUntil = new WeakMap();
  const standsFor = new WeakMap(); // From the form in a "Send again" notice to the form that it repeats.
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
    }
  }, true);

  document.addEventListener("submit", (event) => {
    if (performance.now() < (pausedUntil.get(event.target) ?? 0)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const form = standsFor.get(detail.elt)?.form ?? detail.elt;
    if (!keys.has(form)) keys.set(form, Drafts.keyOf(form) ?? newKey());
    Drafts.setKey(form, keys.get(form));
    if (!standsFor.has(detail.elt)) detail.parameters.key = keys.get(form);
    for (const [name, value] of standsFor.get(detail.elt)?.parameters ?? []) {
      if (value instanceof File) detail.formData.set(name, value); // A hidden field cannot hold it.
    }
    detail.parameters.csrfmiddlewaretoken = Live.csrfToken();
  });

  // A refresh leaves every token and key blank. A form that the browser sends by itself, such as an upload, needs them.
  document.addEventListener("submit", ({ target: { elements } }) => {
    if (elements.csrfmiddlewaretoken) elements.csrfmiddlewaretoken.value = Live.csrfToken();
    if (elements.key) elements.key.value ||= newKey();
  });

  const jsonOf = (xhr) => xhr.getResponseHeader("Content-Type") === "application/json" ? JSON.parse(xhr.responseText) : {};

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    detail.serverResponse = jsonOf(detail.xhr).toast ?? detail.serverResponse;
  });

  document.addEventListener("htmx:beforeRequest", ({ detail: { elt: sender, xhr, requestConfig } }) => {
    const request = standsFor.get(sender) ?? {
      form: sender,
      path: requestConfig.path,
      parameters: Object.entries(requestConfig.parameters),
      options: sender.getAttribute("hx-request"),
      sent: new Map([...sender.elements].map((field) => [field, field.value])),
      inPanel: Live.panel.contains(sender),
      panelNumber: Live.panelsOpened(),
    };
    const { form } = request;
    const isQuick = sender.matches("[data-quick]"); // The map's forms serve many hexes.
    const tapped = lastTap && performance.now() - lastTap.at < 100 ? { ...lastTap, until: Infinity } : null;
    guard = tapped;
    pausedUntil.set(sender, Infinity);
    sender.classList.add("sending");
    clearErrors(form);
    const waiting = { href: location.href, isLost: false };
    // The next tap on a harmless form takes no step, and what it stands in must go as soon as the GM takes it back.
    if (!isQuick && !form.matches("[data-harmless]")) Live.unanswered.set(form, waiting);
    const asked = Live.beginAction(xhr);
    // On the request, not the form: a live refresh may remove the form before the reply comes.
    xhr.addEventListener("loadend", () => {
      const leaving = xhr.getResponseHeader("HX-Redirect");
      const until = performance.now() + (leaving ? 10 * PAUSE_MS : PAUSE_MS);
      pausedUntil.set(sender, isQuick || sender.matches("[data-adds-lines]") ? 0 : until);
      if (tapped) tapped.until = until;
      sender.classList.remove("sending");
      const { errors, page } = jsonOf(xhr);
      if (xhr.status === 0 || xhr.status >= 500) {
        waiting.isLost = true;
        offerAgain(request, waiting, errors ? errors[""].join(" ") : NO_REPLY);
        return;
      }
      keys.delete(form);
      Drafts.setKey(form, undefined);
      Live.unanswered.delete(form);
      withdrawOffer(form);
      if (xhr.status >= 400) showErrors(form, errors || { "": [GONE] });
      else succeeded(request, leaving);
      if (!leaving) Live.endAction(asked, page);
    });
  });

  function succeeded({ form, sent, inPanel, panelNumber }, leaving) {
    // A field goes back to following the server, unless more was typed while the request was under way.
    for (const [field, value] of sent) if (field.value === value) Live.touched.delete(field);
    if (form.elements.was) form.elements.was.value = sent.get(form.elements.text);
    Drafts.saved(form, sent);
    form.dispatchEvent(new CustomEvent("saved", { bubbles: true, detail: { sent } }));
    // Not by the form, which a live refresh may have removed while the reply was on its way.
    const isStillOpen = inPanel && panelNumber === Live.panelsOpened();
    if (isStillOpen && !leaving && !form.matches("[data-stay]")) Live.closePanel();
  }

  // ---- When no reply came. On the page, the form may be gone by now, so a notice holds the very same request.

  function offerAgain(request, waiting, message) {
    if (Live.panel.contains(request.form)) return showErrors(request.form, { "": [message] });
    const again = make("form");
    again.setAttribute("hx-post", request.path);
    if (request.form.enctype === "multipart/form-data") again.enctype = request.form.enctype;
    if (request.options) again.setAttribute("hx-request", request.options);
    for (const [name, values] of request.parameters) {
      for (const value of [].concat(values)) again.append(make("input", { type: "hidden", name, value }));
    }
    again.append(make("button", { className: "small", textContent: "Send again" }));
    standsFor.set(again, request);

    if (request.inPanel) Live.closePanel(); // It has moved on.
    Notices.show("unanswered", [makeError(message), again], () => {
      if (Live.unanswered.get(request.form) !== waiting) return; // It has been answered, changed or sent again.
      Live.unanswered.delete(request.form);
      Live.refreshAll();
    });
    htmx.process(again);
  }

  function withdrawOffer(form) {
    if (standsFor.get(Notices.list.querySelector("form"))?.form === form) Notices.clear();
  }

  // ---- Refusals.

  document.addEventListener("input", ({ target }) => {
    const place = target.closest("[data-field], .field");
    if (place) clearErrors(place);
    // A changed form may move on. It keeps its key, so the server refuses it if the first one went through.
    if (Live.unanswered.get(target.form)?.isLost) Live.unanswered.delete(target.form);
    if (target.form?.elements.was) withdrawOffer(target.form); // But a text's next save takes the place of the first.
  });

  // By another script, before the form was sent.
  document.addEventListener("refused", ({ target: form, detail: errors }) => {
    clearErrors(form);
    showErrors(form, errors);
  });

  function makeError(message) {
    // Its own tag name, so that a morph never mistakes it for part of the page.
    const note = make("field-error", { textContent: message });
    note.dataset.error = "";
    note.setAttribute("role", "alert");
    return note;
  }

  function clearErrors(form) {
    form.querySelectorAll("[data-error]").forEach((note) => note.remove());
    form.querySelectorAll("[aria-invalid]").forEach((field) => field.removeAttribute("aria-invalid"));
  }

  function showErrors(form, errors) {
    for (const [name, messages] of Object.entries(errors)) {
      const note = makeError(messages.join(" "));
      const shown = form.isConnected && form.getClientRects().length > 0;
      const field = form.querySelector(`[name="${CSS.escape(name)}"]:not([type=hidden], button)`);
      const place = form.querySelector(`[data-field="${CSS.escape(name)}"]`) ?? field?.closest(".field");
      if (shown && (field || place || Live.panel.contains(form) || form.querySelector("textarea"))) {
        field?.setAttribute("aria-invalid", "true");
        (place || form).append(note);
        note.closest("details")?.setAttribute("open", "");
        note.scrollIntoView({ block: "nearest" });
      } else {
        Notices.show("refusal", [note]);
      }
    }
  }
})();
