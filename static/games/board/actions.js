// What a player can do to the current row. Pointer and keyboard both come here.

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
} from "./draft.js";
import { paintNotes } from "./notes.js";
import { draft, events, send, waiting, waitsForServer } from "./keeper.js";
import {
  chosenColour,
  currentHoles,
  draftForm,
  game,
  guesses,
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

// Once moves are dropped, the current row is not the one that those pegs went into.
events.addEventListener("answer", ({ detail }) => {
  if (detail.move.because) placedHoles = [];
});

export const takesPins = () => draft().phase === "scoring" && !waitsForServer();

export const takesPegs = () =>
  holdsPegs(draft()) && Boolean(rowElement(draft().row)) &&
  !waitsForServer();

export function repaint() {
  const shouldPass = waiting("confirm").filter((move) =>
    move.blocksInput || move.after.row > move.draft.row
  );
  const sent = shouldPass.map((move) => move.draft);
  paint(draft(), sent);
  paintQuestions(sent.some(({ phase }) => phase === "guessing"));
  paintNotes();
}

export function choose(peg, { fill = preferences.quickFill === "on" } = {}) {
  swatch(peg).firstElementChild.checked = true;
  flashShield();
  const hole = draft().pegs.indexOf(OPEN);
  justFilled = undefined;
  if (!fill || hole < 0) return;
  place(hole, peg);
  justFilled = { hole, stamp: draft().stamp };
}

game.addEventListener("click", ({ target }) => {
  if (target.closest("a, button:not(.hole *)")) justFilled = undefined;
});

export function tapHole(hole) {
  const peg = chosenColour();
  const from = justFilled?.stamp === draft().stamp ? justFilled.hole : undefined;
  justFilled = undefined;
  if (peg && from === hole) return announce(holeName(draft(), hole));
  if (peg && from !== undefined) {
    placedHoles.push(hole);
    return edit(put(put(draft(), from, OPEN), hole, peg), "place", { offersTip: false });
  }
  if (peg) return draft().pegs[hole] === peg ? remove(hole) : place(hole, peg);
  showStatus(word("chooseFirst"), "refusal");
  currentHoles()[hole].firstElementChild.focus(); // so that the colour can also be typed
}

export function fillNext(peg) {
  const hole = draft().pegs.indexOf(OPEN);
  if (hole >= 0) return place(hole, peg);
  const ownWords = document.querySelector("[data-row-full]")?.dataset.rowFull;
  showStatus(ownWords ?? word("rowFull"), "refusal");
}

export function place(hole, peg) {
  placedHoles.push(hole);
  edit(put(draft(), hole, peg), "place");
}

export function remove(hole) {
  if (draft().pegs[hole] !== OPEN) edit(takeOut(draft(), hole), "remove");
}

export function move(from, to) {
  placedHoles.push(to);
  needsNoTip("drag");
  edit(swap(draft(), from, to), "place");
}

export function copyRow(pegs) {
  placedHoles = [];
  needsNoTip("copy");
  edit({ ...draft(), pegs }, "place", { offersTip: false });
}

/** Returns a function that undoes it. */
export function lock(hole, peg) {
  if (isCodeRow(draft())) return undefined;
  const { pegs, locked } = draft();
  const show = (changed) => {
    needsNoTip("lock");
    edit(changed, "lock", { offersTip: false });
    const values = { peg: pegName(peg), hole: hole + 1 };
    showStatus(word(changed.locked[hole] === peg ? "locked" : "unlocked", values));
  };
  show(toggleLock(draft(), hole, peg));
  return () => takesPegs() && show({ ...draft(), pegs, locked });
}

/** The hole of the last peg placed, or -1. After a reload, the last one that is not locked. */
export function lastPlaced() {
  const { pegs, locked } = draft();
  return placedHoles.findLast((hole) => pegs[hole] !== OPEN) ??
    [...pegs].findLastIndex((peg, hole) => peg !== OPEN && peg !== locked[hole]);
}

/** Whether confirming ends the turn of someone who may see the secret. */
const passesTheDevice = () =>
  draft().phase === "placing" ||
  (draft().phase === "scoring" && Boolean(game.querySelector(".is-for-two")));

/** Confirm the draft: a row, the secret or the pins. A guess played before asks first. */
export function confirm({ again = false } = {}) {
  if (!takesPegs() && !takesPins()) return;
  const sent = draft();
  const isTooSoon = sent.phase === "guessing" && lastPressedAt() - confirmedAt < SECOND_PRESS_MS;
  if ((isTooSoon || waiting("confirm").length) && !isTouched(sent)) return; // A second press.

  const { confirm: url, blocksInput } = draftForm().dataset;
  const confirmation = { kind: "confirm", game: sent.game, url, draft: sent };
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
  const before = draft();
  const after = stamped(changed);
  send({ kind: "place", game: after.game, url: draftForm().action, draft: after, after });
  clearPassing();
  repaint();
  bouncePegs(before, after);
  const holes = [...after.pegs].flatMap((peg, hole) => peg === before.pegs[hole] ? [] : hole);
  announce(holes.map((hole) => holeName(after, hole)).join(". "));
  play(sound);
  if (after.phase !== "guessing") return;
  const row = playedIn(after, guesses());
  const unlocked = [...before.locked].findIndex((peg, hole) => peg !== after.locked[hole]);
  if (unlocked >= 0 && after.locked[unlocked] === OPEN) {
    showStatus(word("unlocked", { peg: pegName(before.locked[unlocked]), hole: unlocked + 1 }));
  }
  if (row) showStatus(word("playedBefore", { row }), "about-the-row");
  if (offersTip) offerTip(before, after);
}
