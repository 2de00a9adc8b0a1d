// Nobody scrolls the TV. A long text flows into columns beyond the edge of its box, and this turns to each in a loop.

const WORDS_A_SECOND = 2.5;
const LEAST_SECONDS = 10;

let shownText = "";
let seconds = 0;

function turn() {
  const leaves = document.getElementById("leaves");
  const text = leaves?.textContent ?? "";
  seconds = text === shownText ? seconds + 1 : 0;
  shownText = text;
  if (!leaves) return;
  const gap = parseFloat(getComputedStyle(leaves).columnGap);
  const step = leaves.getBoundingClientRect().width + gap;
  const count = Math.round((leaves.scrollWidth + gap) / step);
  const secondsEach = Math.max(LEAST_SECONDS, text.split(/\s+/).length / count / WORDS_A_SECOND);
  const leaf = Math.floor(seconds / secondsEach) % count;
  leaves.scrollLeft = leaf * step;
  document.getElementById("leaf-number").textContent = count > 1 ? `${leaf + 1} of ${count}` : "";
}

turn();
setInterval(turn, 1000);
