// Keys. They work wherever the focus is, unless the control that has it has a use for them.

import * as actions from "./actions.js";
import { EMPTY, OPEN } from "./draft.js";
import { addPin, removePin } from "./hints.js";
import { keyOf, pegFor } from "./keymap.js";
import { isNoting, notesAction } from "./notes.js";
import { currentHoles, game, preferences, spotAt, swatch, symbols } from "./page.js";
import { flashShield } from "./paint.js";
import { draft, events, waitsForServer } from "./keeper.js";
import { showStatus, word } from "./status.js";

const CONTROLS = "a, button, summary";

const typedAhead = []; // while the board that they are meant for is on its way
let lastKey;

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Enter" && event.repeat) return event.preventDefault();
  if (document.querySelector("dialog[open]")) return;
  if (preferences.keysAnywhere === "off" && !game.contains(event.target)) return;
  const { shiftKey, repeat, target } = event;
  const key = keyOf(event);
  if (key === "?") return document.getElementById("keys").showModal();

  if (waitsForServer() && (key.length === 1 || key === "Enter" || key === "Backspace")) {
    event.preventDefault();
    if (key !== "Enter" || lastKey !== "Enter") typedAhead.push({ key, shiftKey, target: game });
  } else {
    const action = actionFor({ key, shiftKey, repeat, target });
    if (action) event.preventDefault();
    action?.();
  }
  lastKey = key;
});

// Firefox presses a button when Space comes up, whatever was done when it went down.
document.addEventListener("keyup", (event) => {
  const isOurs = focusedHole() !== undefined || (isNoting() && spotAt(event.target));
  if (event.key === " " && isOurs) event.preventDefault();
});

events.addEventListener("answer", () => {
  if (game.querySelector(".board-status .is-refusal")) typedAhead.length = 0; // Their board never came.
  while (typedAhead.length && !waitsForServer()) {
    actionFor(typedAhead.shift())?.();
    if (document.querySelector("dialog[open]")) typedAhead.length = 0; // They are no answer to it.
  }
});

function actionFor(event) {
  if (actions.takesPegs()) return notesAction(event) || rowAction(event);
  if (actions.takesPins()) return panelAction(event);
  const next = event.key.toLowerCase() === "n" && document.getElementById("next-game");
  return next ? () => next.click() : null;
}

function panelAction({ key, target }) {
  const pin = key.toLowerCase();
  const skips = key === EMPTY && game.querySelector(".is-by-hole");
  if (pin === "b" || pin === "w" || skips) {
    return () => {
      game.focus({ preventScroll: true });
      addPin(skips ? OPEN : pin);
    };
  }
  if (key === "Backspace") return removePin;
  return key === "Enter" && !target.matches(CONTROLS) ? actions.confirm : null;
}

function rowAction({ key, shiftKey, repeat, target }) {
  const peg = pegFor(key, symbols);
  if (peg) return () => type(peg);
  const inPalette = spotAt(target)?.inPalette;
  const onControl = target.matches(CONTROLS) && !spotAt(target);
  switch (key) {
    case "Enter":
      return onControl ? null : actions.confirm;
    case " ":
      return onControl || inPalette ? null : () => repeat || lock();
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

function focusedHole() {
  const spot = spotAt(document.activeElement);
  return spot?.inCurrentRow ? spot.hole : undefined;
}

function focusHole(hole) {
  currentHoles()[hole]?.firstElementChild.focus();
}

function type(peg) {
  if (!swatch(peg)) return showStatus(word("notInPalette"), "refusal");
  flashShield();
  const hole = focusedHole();
  if (hole === undefined) {
    game.focus({ preventScroll: true });
    return actions.fillNext(peg);
  }
  actions.place(hole, peg);
  const { pegs } = draft();
  const onward = [pegs.indexOf(OPEN, hole), pegs.indexOf(OPEN), hole + 1];
  focusHole(onward.find((candidate) => candidate >= 0));
}

function takeOut(hole) {
  if (hole < 0) return;
  actions.remove(hole);
  if (focusedHole() !== undefined) focusHole(hole);
}

function lock() {
  const hole = focusedHole() ?? actions.lastPlaced();
  if (hole < 0) return;
  const { pegs, locked } = draft();
  const peg = pegs[hole] === OPEN ? locked[hole] : pegs[hole];
  if (peg !== OPEN) actions.lock(hole, peg);
}

/** With no hole in focus, the step is taken from the next open hole, which is marked. */
function step(direction, withPeg) {
  const { pegs } = draft();
  const focused = focusedHole();
  const from = focused ?? (pegs + OPEN).indexOf(OPEN);
  const to = Math.min(Math.max(from + direction, 0), pegs.length - 1);
  if (withPeg && focused !== undefined && to !== from) actions.move(from, to);
  focusHole(to);
}

/** Left to the browser, each step would be a click, and quick fill would place a peg. */
function browsePalette(radio, direction) {
  const radios = [...game.querySelectorAll(".board-palette input")];
  const next = radios.at((radios.indexOf(radio) + direction) % radios.length);
  next.focus();
  actions.choose(next.value, { fill: false });
}
