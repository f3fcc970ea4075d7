// Keys. They work wherever the focus is, unless the control that has it has a use for them.

import * as actions from "./actions.js";
import { EMPTY, OPEN } from "./hand.js";
import { events, hand, waiting } from "./outbox.js";
import { currentHoles, game, spotAt, swatch } from "./page.js";
import { flashShield } from "./paint.js";
import { say, word } from "./status.js";

const DIGITS = "1234567890";
const LETTERS = "abcdefghij";

let typedAhead = []; // while the next game's board is on its way

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (document.querySelector("dialog[open]")) return;
  if (event.key === "?") return document.getElementById("keys").showModal();

  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (waiting("next").length) typedAhead.push(action);
  else if (actions.canPlay()) action();
});

// Firefox presses a button when Space comes up, whatever was done when it went down.
document.addEventListener("keyup", (event) => {
  if (event.key === " " && focusedHole() !== undefined) event.preventDefault();
});

events.addEventListener("answer", () => {
  if (waiting("next").length) return;
  for (const action of typedAhead) if (actions.canPlay()) action();
  typedAhead = [];
});

function actionFor({ key, shiftKey, repeat, target }) {
  const peg = pegFor(key);
  if (peg) return () => type(peg);
  const inPalette = spotAt(target)?.inPalette;
  const onControl = target.matches("a, button, summary") && !spotAt(target);
  switch (key) {
    case "Enter":
      return onControl ? null : actions.confirmRow;
    case " ":
      return onControl || inPalette ? null : () => repeat || pin();
    case "Backspace":
      return () => takeOut(actions.lastPlaced());
    case "Delete":
      return () => takeOut(focusedHole() ?? -1);
    case "ArrowLeft":
    case "ArrowRight":
      return () => step(key === "ArrowLeft" ? -1 : 1, shiftKey);
    case "ArrowUp":
    case "ArrowDown":
      return inPalette ? () => browsePalette(target, key === "ArrowUp" ? -1 : 1) : null;
    default:
      return null;
  }
}

function pegFor(key) {
  if (key.length !== 1) return undefined;
  return key === EMPTY || DIGITS.includes(key) ? key : DIGITS[LETTERS.indexOf(key.toLowerCase())];
}

function focusedHole() {
  const spot = spotAt(document.activeElement);
  return spot?.inHand ? spot.hole : undefined;
}

function focusHole(hole) {
  currentHoles()[hole]?.firstElementChild.focus();
}

function type(peg) {
  if (!swatch(peg)) return say(word("notInPalette"), "refusal");
  flashShield();
  const hole = focusedHole();
  if (hole === undefined) {
    game.focus({ preventScroll: true });
    return actions.fillNext(peg);
  }
  actions.place(hole, peg);
  const { pegs } = hand();
  const onward = [pegs.indexOf(OPEN, hole), pegs.indexOf(OPEN), hole + 1];
  focusHole(onward.find((candidate) => candidate >= 0));
}

function takeOut(hole) {
  if (hole < 0) return;
  actions.remove(hole);
  if (focusedHole() !== undefined) focusHole(hole);
}

function pin() {
  const hole = focusedHole() ?? actions.lastPlaced();
  if (hole < 0) return;
  const { pegs, pinned } = hand();
  const peg = pegs[hole] === OPEN ? pinned[hole] : pegs[hole];
  if (peg !== OPEN) actions.pin(hole, peg);
}

/** With no hole in focus, the step is taken from the next open hole, which is marked. */
function step(direction, withPeg) {
  const { pegs } = hand();
  const focused = focusedHole();
  const from = focused ?? (pegs + OPEN).indexOf(OPEN);
  const to = Math.min(Math.max(from + direction, 0), pegs.length - 1);
  if (withPeg && focused !== undefined && to !== from) actions.move(from, to);
  focusHole(to);
}

/** Left to the browser, each step would be a click, and quick fill would place a peg. */
function browsePalette(radio, direction) {
  const radios = [...game.querySelectorAll(".palette input")];
  const next = radios.at((radios.indexOf(radio) + direction) % radios.length);
  next.focus();
  actions.choose(next.value, { fill: false });
}
