// A result, or “Last time”, stays until it is dismissed. The server reads the cookie, and leaves out what it names.
"use strict";

(() => {
  const HOUR_SECONDS = 3600;

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-seen]");
    if (!link) return;
    event.preventDefault();
    const { seen, hours = 24 } = link.dataset;
    document.cookie = `${seen}; path=/; max-age=${hours * HOUR_SECONDS}; samesite=lax`;
    link.closest(".own-moment, .last-time").remove();
    Live.refresh(Live.page);
  });

  // A new call or result is at the top of the page, which may be far from the skill that was tapped.
  const news = () => [...document.querySelectorAll(".own-moment, .called-test")].map(({ id }) => id);
  const known = new Set(news());

  document.addEventListener("refreshed", () => {
    const isTyping = document.activeElement?.matches("input, textarea, select");
    if (!isTyping && news().some((id) => !known.has(id))) scrollTo(0, 0);
    news().forEach((id) => known.add(id));
  });
})();
