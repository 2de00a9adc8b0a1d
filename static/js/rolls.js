// A player's result stays until they carry on. The server reads the cookie, and leaves out what it names.
"use strict";

(() => {
  const DAY_SECONDS = 86400;

  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-seen]");
    if (!link) return;
    event.preventDefault();
    document.cookie = `${link.dataset.seen}; path=/; max-age=${DAY_SECONDS}; samesite=lax`;
    link.closest(".own-moment").remove();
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
