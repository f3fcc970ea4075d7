// What a player can do to the row in hand. Pointer and keyboard both come here.

import {
  EMPTY,
  isTouched,
  looksReady,
  nextRow,
  OPEN,
  put,
  stamped,
  swap,
  togglePin,
} from "./hand.js";
import { hand, send, waiting, waitsForServer } from "./sending.js";
import {
  chosenColour,
  currentHoles,
  game,
  handForm,
  preferences,
  rowElement,
  swatch,
} from "./page.js";
import { dropPegs, flashShield, holeName, paint, paintQuestions, pegName } from "./paint.js";
import { play } from "./sound.js";
import { announce, clearPassing, showStatus, word } from "./status.js";

let placedHoles = []; // of the current row, oldest first

export const takesPins = () => hand().phase === "scoring" && !waitsForServer();

export const takesPegs = () =>
  ["placing", "guessing"].includes(hand().phase) && Boolean(rowElement(hand().row)) &&
  !waitsForServer();

export function repaint() {
  const shouldPass = waiting("confirm").filter((move) =>
    move.blocksInput || move.after.row > move.hand.row
  );
  const sent = shouldPass.map((move) => move.hand);
  paint(hand(), sent);
  paintQuestions(sent.some(({ phase }) => phase === "guessing"));
}

export function choose(peg, { fill = preferences.quickFill === "on" } = {}) {
  swatch(peg).firstElementChild.checked = true;
  flashShield();
  if (fill) fillNext(peg);
}

export function tapHole(hole) {
  const peg = chosenColour();
  if (peg) return hand().pegs[hole] === peg ? remove(hole) : place(hole, peg);
  showStatus(word("chooseFirst"), "refusal");
  currentHoles()[hole].firstElementChild.focus(); // so that the colour can also be typed
}

export function fillNext(peg) {
  const hole = hand().pegs.indexOf(OPEN);
  if (hole < 0) showStatus(word("rowFull"), "refusal");
  else place(hole, peg);
}

export function place(hole, peg) {
  placedHoles.push(hole);
  edit(put(hand(), hole, peg), "place");
}

export function remove(hole) {
  if (hand().pegs[hole] !== OPEN) edit(put(hand(), hole, OPEN), "remove");
}

export function move(from, to) {
  placedHoles.push(to);
  edit(swap(hand(), from, to), "place");
}

export function copyRow(pegs) {
  placedHoles = [];
  edit({ ...hand(), pegs }, "place");
}

/** Returns a function that undoes it. */
export function pin(hole, peg) {
  if (hand().phase === "placing") return undefined;
  const { pegs, pinned } = hand();
  const show = (changed) => {
    edit(changed, "pin");
    const values = { peg: pegName(peg), hole: hole + 1 };
    showStatus(word(changed.pinned[hole] === peg ? "pinned" : "unpinned", values));
  };
  show(togglePin(hand(), hole, peg));
  return () => takesPegs() && show({ ...hand(), pegs, pinned });
}

/** The hole of the last peg placed, or -1. After a reload, the last one that is not pinned. */
export function lastPlaced() {
  const { pegs, pinned } = hand();
  return placedHoles.findLast((hole) => pegs[hole] !== OPEN) ??
    [...pegs].findLastIndex((peg, hole) => peg !== OPEN && peg !== pinned[hole]);
}

/** Whether confirming ends the turn of someone who may see the secret. */
const passesTheDevice = () =>
  hand().phase === "placing" ||
  (hand().phase === "scoring" && Boolean(game.querySelector(".is-for-two")));

/** Confirm whatever is in hand: a row, the secret or the pins. */
export function confirm() {
  if (!takesPegs() && !takesPins()) return;
  const sent = hand();
  if (waiting("confirm").length && !isTouched(sent)) return; // Enter was pressed twice.

  const { confirm: url, blocksInput } = handForm().dataset;
  const confirmation = { kind: "confirm", game: sent.game, url, hand: sent };
  if (sent.phase !== "scoring" && !looksReady(sent, Boolean(swatch(EMPTY)))) {
    return send({ ...confirmation, after: sent });
  }
  // Where a row comes next it opens at once, so that what is typed meanwhile has a place to go.
  if (blocksInput) send({ ...confirmation, blocksInput: true, covers: passesTheDevice() });
  else send({ ...confirmation, after: nextRow(sent) });
  placedHoles = [];
  announce(""); // It may name a peg of the secret.
  if (sent.phase === "placing" && chosenColour()) {
    swatch(chosenColour()).firstElementChild.checked = false;
  }
  if (document.activeElement.closest(".hole")) game.focus({ preventScroll: true });
  clearPassing();
  repaint();
  play("confirm");
}

export function edit(changed, sound) {
  const before = hand();
  const after = stamped(changed);
  send({ kind: "place", game: after.game, url: handForm().action, hand: after, after });
  clearPassing();
  repaint();
  dropPegs(before, after);
  const holes = [...after.pegs].flatMap((peg, hole) => peg === before.pegs[hole] ? [] : hole);
  announce(holes.map((hole) => holeName(after, hole)).join(". "));
  play(sound);
}
