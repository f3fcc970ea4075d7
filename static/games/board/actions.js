// What a player can do to the row in hand. Pointer and keyboard both come here.

import { lastPressedAt, SECOND_PRESS_MS } from "../../site/second-press.js";
import {
  EMPTY,
  holdsPegs,
  isCodeRow,
  isTouched,
  looksReady,
  nextRow,
  OPEN,
  playedIn,
  put,
  stamped,
  swap,
  takeOut,
  toggleLock,
} from "./hand.js";
import { paintNotes } from "./notes.js";
import { events, hand, send, waiting, waitsForServer } from "./sending.js";
import {
  chosenColour,
  currentHoles,
  game,
  guesses,
  handForm,
  preferences,
  rowElement,
  swatch,
} from "./page.js";
import { bouncePegs, flashShield, holeName, paint, paintQuestions, pegName } from "./paint.js";
import { play } from "./sound.js";
import { announce, clearPassing, showStatus, word } from "./status.js";
import { clearTip, needsNoTip, offerTip } from "./tips.js";

let placedHoles = []; // of the current row, oldest first
let justFilled; // {hole, stamp} of the peg that a tap on a colour has just placed
let confirmedAt = 0;

// Once moves are dropped, the row in hand is not the one that those pegs went into.
events.addEventListener("answer", ({ detail }) => {
  if (detail.move.because) placedHoles = [];
});

export const takesPins = () => hand().phase === "scoring" && !waitsForServer();

export const takesPegs = () =>
  holdsPegs(hand()) && Boolean(rowElement(hand().row)) &&
  !waitsForServer();

export function repaint() {
  const shouldPass = waiting("confirm").filter((move) =>
    move.blocksInput || move.after.row > move.hand.row
  );
  const sent = shouldPass.map((move) => move.hand);
  paint(hand(), sent);
  paintQuestions(sent.some(({ phase }) => phase === "guessing"));
  paintNotes();
}

export function choose(peg, { fill = preferences.quickFill === "on" } = {}) {
  swatch(peg).firstElementChild.checked = true;
  flashShield();
  const hole = hand().pegs.indexOf(OPEN);
  justFilled = undefined;
  if (!fill || hole < 0) return;
  place(hole, peg);
  justFilled = { hole, stamp: hand().stamp };
}

game.addEventListener("click", ({ target }) => {
  if (target.closest("a, button:not(.hole *)")) justFilled = undefined;
});

export function tapHole(hole) {
  const peg = chosenColour();
  const from = justFilled?.stamp === hand().stamp ? justFilled.hole : undefined;
  justFilled = undefined;
  if (peg && from === hole) return announce(holeName(hand(), hole));
  if (peg && from !== undefined) {
    placedHoles.push(hole);
    return edit(put(put(hand(), from, OPEN), hole, peg), "place", { offersTip: false });
  }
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
  if (hand().pegs[hole] !== OPEN) edit(takeOut(hand(), hole), "remove");
}

export function move(from, to) {
  placedHoles.push(to);
  needsNoTip("drag");
  edit(swap(hand(), from, to), "place");
}

export function copyRow(pegs) {
  placedHoles = [];
  needsNoTip("copy");
  edit({ ...hand(), pegs }, "place", { offersTip: false });
}

/** Returns a function that undoes it. */
export function lock(hole, peg) {
  if (isCodeRow(hand())) return undefined;
  const { pegs, pinned } = hand();
  const show = (changed) => {
    needsNoTip("lock");
    edit(changed, "lock", { offersTip: false });
    const values = { peg: pegName(peg), hole: hole + 1 };
    showStatus(word(changed.pinned[hole] === peg ? "locked" : "unlocked", values));
  };
  show(toggleLock(hand(), hole, peg));
  return () => takesPegs() && show({ ...hand(), pegs, pinned });
}

/** The hole of the last peg placed, or -1. After a reload, the last one that is not locked. */
export function lastPlaced() {
  const { pegs, pinned } = hand();
  return placedHoles.findLast((hole) => pegs[hole] !== OPEN) ??
    [...pegs].findLastIndex((peg, hole) => peg !== OPEN && peg !== pinned[hole]);
}

/** Whether confirming ends the turn of someone who may see the secret. */
const passesTheDevice = () =>
  hand().phase === "placing" ||
  (hand().phase === "scoring" && Boolean(game.querySelector(".is-for-two")));

/** Confirm whatever is in hand: a row, the secret or the pins. A guess played before asks first. */
export function confirm({ again = false } = {}) {
  if (!takesPegs() && !takesPins()) return;
  const sent = hand();
  const isTooSoon = sent.phase === "guessing" && lastPressedAt() - confirmedAt < SECOND_PRESS_MS;
  if ((isTooSoon || waiting("confirm").length) && !isTouched(sent)) return; // A second press.

  const { confirm: url, blocksInput } = handForm().dataset;
  const confirmation = { kind: "confirm", game: sent.game, url, hand: sent };
  if (sent.phase !== "scoring" && !looksReady(sent, Boolean(swatch(EMPTY)))) {
    return send({ ...confirmation, after: sent });
  }
  const question = document.getElementById("ask-same-guess");
  if (question && !again && sent.phase === "guessing" && playedIn(sent, guesses())) {
    return question.showModal();
  }
  // Where a row comes next it opens at once, so that what is typed meanwhile has a place to go.
  if (blocksInput) send({ ...confirmation, blocksInput: true, covers: passesTheDevice() });
  else send({ ...confirmation, after: nextRow(sent) });
  confirmedAt = lastPressedAt();
  placedHoles = [];
  announce(""); // It may name a peg of the secret.
  if (sent.phase === "placing" && chosenColour()) {
    swatch(chosenColour()).firstElementChild.checked = false;
  }
  if (document.activeElement.closest(".hole")) game.focus({ preventScroll: true });
  clearPassing();
  clearTip();
  repaint();
  play("confirm");
}

export function edit(changed, sound, { offersTip = true } = {}) {
  const before = hand();
  const after = stamped(changed);
  send({ kind: "place", game: after.game, url: handForm().action, hand: after, after });
  clearPassing();
  repaint();
  bouncePegs(before, after);
  const holes = [...after.pegs].flatMap((peg, hole) => peg === before.pegs[hole] ? [] : hole);
  announce(holes.map((hole) => holeName(after, hole)).join(". "));
  play(sound);
  if (after.phase !== "guessing") return;
  const row = playedIn(after, guesses());
  const unlocked = [...before.pinned].findIndex((peg, hole) => peg !== after.pinned[hole]);
  if (unlocked >= 0 && after.pinned[unlocked] === OPEN) {
    showStatus(word("unlocked", { peg: pegName(before.pinned[unlocked]), hole: unlocked + 1 }));
  }
  if (row) showStatus(word("playedBefore", { row }), "about-the-row");
  if (offersTip) offerTip(before, after);
}
