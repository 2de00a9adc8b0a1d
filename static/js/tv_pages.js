// Nobody scrolls the TV. A long text flows into columns beyond the edge of its box, and this turns to each in a loop.

const WORDS_A_SECOND = 2.5;
const LEAST_SECONDS = 10;

let shownText = "";
let leaf = 0;
let nextTurn = null;

function startAt(number) {
  leaf = number;
  clearTimeout(nextTurn);
  nextTurn = null;
}

function turn() {
  startAt(leaf + 1);
  draw();
}

function draw() {
  const leaves = document.getElementById("leaves");
  const text = leaves?.textContent ?? "";
  if (text !== shownText) startAt(0);
  shownText = text;
  if (!leaves) return;
  const gap = parseFloat(getComputedStyle(leaves).columnGap);
  const step = leaves.getBoundingClientRect().width + gap;
  const count = Math.round((leaves.scrollWidth + gap) / step);
  if (!(count > leaf)) leaf = 0;
  leaves.scrollLeft = leaf * step;
  document.getElementById("leaf-number").textContent = count > 1 ? `${leaf + 1} of ${count}` : "";
  if (count > 1) {
    const seconds = Math.max(LEAST_SECONDS, text.split(/\s+/).length / count / WORDS_A_SECOND);
    nextTurn ??= setTimeout(turn, seconds * 1000);
  }
}

// The text, its pictures and the window's size can each change while it is up.
draw();
setInterval(draw, 1000);
