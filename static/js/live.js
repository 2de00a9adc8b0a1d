// Keeps the page and the open panel up to date. The server's stream says only "changed"; each region then
// fetches itself again and is morphed in place, so that typed text, open folds and focus survive.
"use strict";

const Live = (() => {
  const page = document.getElementById("page");
  const dialog = document.getElementById("panel");
  const panel = document.getElementById("panel-body");
  const banner = document.getElementById("offline");
  const SILENCE_MS = 25000; // The server pings every 10 s.
  const RETRY_MS = 1500;

  // ---- What the user has touched, which a morph must leave alone.

  const touched = new WeakSet();
  const isTouched = (form) => [...form.elements].some((field) => touched.has(field));

  document.addEventListener("input", ({ target }) => {
    const group = target.type === "radio" ? [...target.form.elements].filter((f) => f.name === target.name) : [target];
    group.forEach((field) => touched.add(field));
    if (target.form?.matches("[data-preview]")) refresh(panel.contains(target) ? panel : page);
    // What a long form holds goes into the address, so that a reload or Back loses none of it.
    if (target.form?.matches("[data-preview=bookmark]")) history.replaceState(null, "", urlOf(page));
  });

  const callbacks = {
    beforeNodeMorphed: (node) => !(node.matches?.("form[data-hold]") && isTouched(node)),
    beforeNodeRemoved: (node) => !node.matches?.("[data-error]"),
    beforeAttributeUpdated(name, node) {
      if (name === "open" || name === "aria-invalid" || node.dataset?.keep?.split(" ").includes(name)) return false;
      return !(["value", "checked", "selected"].includes(name) && touched.has(node.closest("select") ?? node));
    },
  };

  // ---- Fetching a region again. One request at a time for each, and one more if anything changed meanwhile.

  const busy = new Set();
  const stale = new Set();
  let panelUrl = null;

  function urlOf(region) {
    const url = new URL(region === page ? location.href : panelUrl);
    const form = region.querySelector("form[data-preview]");
    if (form && isTouched(form)) {
      const values = new URLSearchParams(new FormData(form));
      ["csrfmiddlewaretoken", "key"].forEach((name) => values.delete(name));
      url.search = `${values}&previewing=1`;
    }
    return url.href;
  }

  async function refresh(region) {
    if (region === panel && !panelUrl) return;
    if (busy.has(region)) return void stale.add(region);
    busy.add(region);
    try {
      const url = urlOf(region);
      const headers = region === panel ? { "HX-Request": "true" } : {};
      const response = await fetch(url, { headers, signal: AbortSignal.timeout?.(15000) });
      const text = await response.text();
      if (response.status >= 500) throw new Error(response.statusText);
      if ((region === page || panelUrl) && url === urlOf(region)) show(region, response, text);
    } catch {
      lost();
    } finally {
      busy.delete(region);
      if (stale.delete(region)) refresh(region);
    }
  }

  function show(region, response, text) {
    if (!response.ok) {
      // What was shown is gone, such as after an undo. Fall back to the table, in place, so that the toast stays.
      const { home } = document.body.dataset;
      if (region === panel) closePanel();
      else if (location.pathname === home) location.reload(); // This browser has lost its seat.
      else {
        history.replaceState(null, "", home);
        stale.add(page);
      }
      return;
    }
    const parsed = new DOMParser().parseFromString(text, "text/html");
    const fresh = region === page ? parsed.getElementById("page") : parsed.body;
    Idiomorph.morph(region, [...fresh.childNodes], { morphStyle: "innerHTML", callbacks });
    htmx.process(region);
    if (region === page) document.title = parsed.title;
    if (region === panel && !dialog.open) dialog.showModal();
    document.dispatchEvent(new Event("refreshed"));
  }

  const refreshAll = () => [page, panel].forEach(refresh);

  // ---- Panels. Without scripts, their links lead to the same thing as a whole page.

  function openPanel(url) {
    panelUrl = new URL(url, location.href).href;
    panel.replaceChildren();
    refresh(panel);
  }

  function closePanel() {
    panelUrl = null;
    dialog.close();
  }

  dialog.addEventListener("close", () => {
    if (!dialog.open && panel.hasChildNodes()) {
      panelUrl = null;
      panel.replaceChildren();
    }
  });

  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[data-panel]");
    if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
      event.preventDefault();
      openPanel(link.getAttribute("href"));
    } else if (event.target.closest("[data-close]")) {
      closePanel();
    } else if (event.target.matches("[data-select]")) {
      event.target.select();
    } else if (event.target.matches("[data-print]")) {
      print();
    }
  });
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-panel]")) return;
    event.preventDefault();
    openPanel(`${event.target.action}?${new URLSearchParams(new FormData(event.target))}`);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input, textarea, select")) return;
    if (document.getElementById("shortcuts")) return; // The GM's keys can be switched off.
    event.preventDefault();
    document.getElementById("to-search")?.click();
  });
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && closePanel());

  // ---- The stream.

  const streamUrl = document.body.dataset.stream;
  let source = null;
  let timer = null;

  function disconnect() {
    source?.close();
    clearTimeout(timer);
  }

  function connect() {
    disconnect();
    if (!streamUrl || document.hidden) return; // A browser allows only six connections to a host.
    source = new EventSource(streamUrl);
    timer = setTimeout(lost, SILENCE_MS);
    source.onmessage = ({ data }) => {
      banner.hidden = true;
      clearTimeout(timer);
      timer = setTimeout(lost, SILENCE_MS);
      if (data === "changed") refreshAll();
    };
    source.onerror = () => {
      if (source.readyState === EventSource.CLOSED) refresh(page); // It was refused: the link may be revoked.
      lost();
    };
  }

  function lost() {
    disconnect();
    banner.hidden = !streamUrl;
    timer = setTimeout(connect, RETRY_MS);
  }

  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", lost);
  addEventListener("pageshow", connect);
  addEventListener("pagehide", disconnect);
  addEventListener("beforeunload", () => source && (source.onerror = () => (timer = setTimeout(connect, RETRY_MS))));

  return { page, panel, touched, refresh, refreshAll, openPanel, closePanel };
})();
