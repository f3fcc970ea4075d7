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
import { hand, send, waiting } from "./outbox.js";
import { chosenColour, game, handForm, preferences, rowElement, swatch } from "./page.js";
import { dropPegs, flashShield, paint, pegName } from "./paint.js";
import { play } from "./sound.js";
import { clearRefusal, say, word } from "./status.js";

const DOUBLE_PRESS_MS = 700;

let placedHoles = []; // of the current row, oldest first
let confirmedAt = -Infinity;

export const canPlay = () => hand().phase !== "over" && Boolean(rowElement(hand().row));

export function repaint() {
  paint(hand(), waiting("confirm").map((move) => move.hand));
}

export function choose(peg, { fill = preferences.quickFill === "on" } = {}) {
  swatch(peg).firstElementChild.checked = true;
  flashShield();
  if (fill) fillNext(peg);
}

export function tapHole(hole) {
  const peg = chosenColour();
  if (!peg) say(word("chooseFirst"), "refusal");
  else if (hand().pegs[hole] === peg) remove(hole);
  else place(hole, peg);
}

export function fillNext(peg) {
  const hole = hand().pegs.indexOf(OPEN);
  if (hole < 0) say(word("rowFull"), "refusal");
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

export function pin(hole, peg) {
  const pinned = togglePin(hand(), hole, peg);
  edit(pinned, "pin");
  const values = { peg: pegName(peg), hole: hole + 1 };
  say(word(pinned.pinned[hole] === peg ? "pinned" : "unpinned", values));
}

/** The hole of the last peg placed, or -1. After a reload, the last one that is not pinned. */
export function lastPlaced() {
  const { pegs, pinned } = hand();
  return placedHoles.findLast((hole) => pegs[hole] !== OPEN) ??
    [...pegs].findLastIndex((peg, hole) => peg !== OPEN && peg !== pinned[hole]);
}

export function confirmRow() {
  const sent = hand();
  const justConfirmed = waiting("confirm").length ||
    performance.now() - confirmedAt < DOUBLE_PRESS_MS;
  if (justConfirmed && !isTouched(sent)) return;

  // The next row opens at once, so that what is typed before the answer has a place to go.
  const ready = looksReady(sent, Boolean(swatch(EMPTY)));
  const after = ready ? nextRow(sent) : sent;
  send({ kind: "confirm", game: sent.game, url: handForm().dataset.confirm, hand: sent, after });
  if (!ready) return;
  placedHoles = [];
  confirmedAt = performance.now();
  if (document.activeElement.closest(".current")) game.focus({ preventScroll: true });
  clearRefusal();
  repaint();
  play("confirm");
}

function edit(changed, sound) {
  const before = hand();
  const after = stamped(changed);
  send({ kind: "place", game: after.game, url: handForm().action, hand: after, after });
  clearRefusal();
  repaint();
  dropPegs(before, after);
  play(sound);
}
