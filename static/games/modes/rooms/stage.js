// What the room's own page and the big screen share: each stage's entrance, and its tunes.

import { play } from "../../board/sound.js";
import { askForAwards } from "./awards.js";
import { follow } from "./live.js";

const TUNES = { reveal: "reveal", podium: "podium", open: "go" };
const DROP = { translate: ["0 -250%", "0 8%", "0 -6%", "0 0"], opacity: [0, 1, 1, 1] };
const DROP_MS = 700;
const BETWEEN_DROPS_MS = 60;

const top = document.getElementById("room-top");
const calm = matchMedia("(prefers-reduced-motion: reduce)");
const arrivals = new Map(); // when each seat's face began to drop
let shown;
let shownAt;
let cues = [];

/** Unless the device asks for less motion. */
export const animate = (element, frames, timing) =>
  calm.matches ? undefined : element.animate(frames, timing);

/** `onShow(stage, isNew)` comes at once, and after each answer. */
export function followTheStage({ onShow, onNews }) {
  function show() {
    const { stage, step, awards } = top.dataset;
    const isNew = shown !== `${step} ${stage}`;
    if (isNew) begin(stage, `${step} ${stage}`);
    if (stage === "lobby") dropFaces(isNew);
    if (stage === "reveal" || stage === "podium") keepTime();
    askForAwards(awards, shown);
    onShow(stage, isNew);
  }

  show();
  follow({
    showNews(text) {
      document.getElementById("room-status").textContent = text;
      onNews?.(text);
    },
    onAnswer: show,
  });
}

function begin(stage, name) {
  if (shown) scrollTo(0, 0);
  [shown, shownAt] = [name, performance.now()];
  arrivals.clear();
  cues.forEach(clearTimeout);
  const pegs = [...top.querySelectorAll(".room-reveal .hole")].map(delayOf).filter(Boolean);
  const winner = top.querySelector("[data-place='1']");
  const last = stage === "podium" && winner ? delayOf(winner) : Math.max(0, ...pegs);
  cues = pegs.map((delay) => setTimeout(play, delay, "place"));
  cues.push(setTimeout(play, last, TUNES[stage]));
}

const delayOf = (element) => 1000 * parseFloat(getComputedStyle(element).animationDelay);

/** News may replace the elements in mid-show, which would start it again. */
function keepTime() {
  for (const animation of top.getAnimations({ subtree: true })) animation.startTime = shownAt;
}

function dropFaces(isNew) {
  const seats = [...document.querySelectorAll("[data-seat]")];
  const fresh = seats.filter(({ dataset }) => !arrivals.has(dataset.seat));
  fresh.forEach(({ dataset }, place) =>
    arrivals.set(dataset.seat, performance.now() + place * BETWEEN_DROPS_MS)
  );
  if (fresh.length && !isNew) play("joined");
  for (const seat of seats) {
    const [face, since] = [seat.querySelector(".face"), arrivals.get(seat.dataset.seat)];
    if (performance.now() > since + DROP_MS || face.getAnimations().length) continue;
    const drop = animate(face, DROP, { duration: DROP_MS, easing: "ease-in", fill: "backwards" });
    if (drop) drop.startTime = since;
  }
}
