// The line that calls the race. Each call stays long enough to be read, and the heaviest goes next.

import { animate } from "./stage.js";

const READING_MS = 2200;

export const line = document.getElementById("call");
let shownWeight; // while it is still being read
let next;
let timer;

export function call(text, weight) {
  if (shownWeight === undefined || weight > shownWeight) show(text, weight);
  else if (!next || weight >= next.weight) next = { text, weight };
}

export function clearCalls() {
  clearTimeout(timer);
  shownWeight = next = undefined;
  line.textContent = "";
}

function show(text, weight) {
  clearCalls();
  line.textContent = text;
  line.dataset.weight = shownWeight = weight;
  animate(line, { opacity: [0, 1], translate: ["0 40%", "0 0"] }, 250);
  timer = setTimeout(() => {
    shownWeight = undefined;
    if (next) show(next.text, next.weight);
  }, READING_MS);
}
