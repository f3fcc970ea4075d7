// Taps, drags and long presses, the same for mouse, touch and pen.

import * as actions from "./actions.js";
import { OPEN } from "./hand.js";
import { game, preferences, spotAt } from "./page.js";
import { flashShield } from "./paint.js";

const DRAG_PX = 8;
const LONG_PRESS_MS = 450;
const CLICK_FOLLOWS_MS = 500;

// The latest press. It outlives its release, because `click` and, in some browsers,
// `contextmenu` come after that and must not act on it a second time.
let press = null;

game.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) return;
  tidy();
  press = null;
  const from = spotAt(event.target);
  if (event.button !== 0 || !from || !actions.canPlay()) return;
  press = { from, id: event.pointerId, x: event.clientX, y: event.clientY };
  if (canPin(from)) press.timer = setTimeout(longPress, LONG_PRESS_MS);
});

addEventListener("pointermove", (event) => {
  if (!isLive(event) || press.from.peg === OPEN) return;
  if (!press.ghost && Math.hypot(event.clientX - press.x, event.clientY - press.y) > DRAG_PX) {
    lift();
  }
  if (press.ghost) follow(event);
});

addEventListener("pointerup", (event) => {
  if (press?.id !== event.pointerId) return;
  const { from, ghost, spent, strayed } = press;
  finish();
  if (spent || !actions.canPlay()) return;
  const under = document.elementFromPoint(event.clientX, event.clientY);
  // A finger that wobbles without leaving its peg meant a tap.
  if (ghost && strayed) drop(from, under);
  else if (ghost || spotAt(under)?.hole === from.hole) tap(from);
});

addEventListener("pointercancel", (event) => {
  if (press?.id === event.pointerId) finish();
});

game.addEventListener("contextmenu", (event) => {
  const spot = spotAt(event.target);
  if (!spot) return;
  event.preventDefault();
  if (press && (!press.releasedAt || justReleased())) longPress();
  else if (canPin(spot) && actions.canPlay()) actions.pin(spot.hole, spot.peg);
});

// A click with no press before it comes from a screen reader, or from a key on a radio button.
game.addEventListener("click", (event) => {
  const spot = spotAt(event.target);
  if (!spot) return;
  if (!spot.inPalette) event.preventDefault();
  if (justReleased() && !press.clicked) press.clicked = true;
  else if (actions.canPlay()) tap(spot);
});

addEventListener("keydown", () => press?.releasedAt && (press = null));

const isLive = (event) => press?.id === event.pointerId && !press.spent;
const justReleased = () => performance.now() - press?.releasedAt < CLICK_FOLLOWS_MS;
const canPin = (spot) => !spot.inPalette && spot.peg !== OPEN;

function tap({ peg, hole, inHand }) {
  if (inHand) actions.tapHole(hole);
  else if (peg !== OPEN) actions.choose(peg);
}

function longPress() {
  if (press.spent || press.ghost || !canPin(press.from) || !actions.canPlay()) return;
  press.spent = true;
  actions.pin(press.from.hole, press.from.peg);
}

function lift() {
  clearTimeout(press.timer);
  press.ghost = document.body.appendChild(document.createElement("span"));
  press.ghost.className = "hole dragged";
  press.ghost.dataset.peg = press.from.peg;
  press.from.element.classList.toggle("lifted", press.from.inHand);
  game.classList.add("dragging");
  flashShield();
}

function follow({ clientX, clientY }) {
  const under = document.elementFromPoint(clientX, clientY);
  const spot = spotAt(under);
  press.strayed ||= spot?.element !== press.from.element;
  press.ghost.style.translate = `${clientX}px ${clientY}px`;
  press.ghost.classList.toggle("leaving", press.from.inHand && !under?.closest(".current"));
  game.querySelector(".target")?.classList.remove("target");
  if (spot?.inHand) spot.element.classList.add("target");
}

function drop(from, under) {
  const to = spotAt(under);
  if (!to?.inHand) {
    if (from.inHand && !under?.closest(".current")) actions.remove(from.hole);
  } else if (!from.inHand || preferences.dragging === "copies") {
    actions.place(to.hole, from.peg);
  } else if (to.hole !== from.hole) {
    actions.move(from.hole, to.hole);
  }
}

function finish() {
  tidy();
  Object.assign(press, { spent: true, releasedAt: performance.now() });
}

function tidy() {
  clearTimeout(press?.timer);
  press?.ghost?.remove();
  game.classList.remove("dragging");
  for (const hole of game.querySelectorAll(".target, .lifted")) {
    hole.classList.remove("target", "lifted");
  }
}
