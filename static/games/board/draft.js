// The draft, which is the row that is not confirmed yet, as a value:
// {game, phase, row, pegs, locked, pins, stamp}. Pegs and pins are in the server's notation, one
// character a hole, and holes count from 0. Nothing here knows the page.

export const OPEN = ".";
export const EMPTY = "-";

const withSign = (signs, hole, sign) => signs.slice(0, hole) + sign + signs.slice(hole + 1);

export const put = (draft, hole, peg) => ({ ...draft, pegs: withSign(draft.pegs, hole, peg) });

/** A peg that leaves its hole leaves no lock behind. One that is only covered keeps it. */
export function takeOut(draft, hole) {
  const isLocked = draft.locked[hole] === draft.pegs[hole];
  const locked = isLocked ? withSign(draft.locked, hole, OPEN) : draft.locked;
  return { ...put(draft, hole, OPEN), locked };
}

export function swap(draft, one, other) {
  if (draft.pegs[one] === draft.pegs[other]) return draft;
  const without = takeOut(takeOut(draft, one), other);
  return put(put(without, one, draft.pegs[other]), other, draft.pegs[one]);
}

export function toggleLock(draft, hole, peg) {
  if (draft.locked[hole] !== peg) {
    return { ...put(draft, hole, peg), locked: withSign(draft.locked, hole, peg) };
  }
  const cleared = draft.pegs[hole] === peg ? put(draft, hole, OPEN) : draft;
  return { ...cleared, locked: withSign(draft.locked, hole, OPEN) };
}

/** The clock orders the placements of different tabs; the + 1 those within a millisecond. */
export const stamped = (draft) => ({ ...draft, stamp: Math.max(draft.stamp + 1, Date.now()) });

/** The top row: a secret that is being placed, or the code of a puzzle. */
export const isCodeRow = (draft) => draft.row === 0;

export const holdsPegs = (draft) => ["placing", "guessing", "solving"].includes(draft.phase);

export const isTouched = (draft) => draft.stamp > 0;

/** Whether to expect that a confirm is accepted. The server decides. */
export const looksReady = (draft, openCountsAsEmpty) =>
  isTouched(draft) && (openCountsAsEmpty || !draft.pegs.includes(OPEN));

/** The number of the row in which this one was played before, or 0. Open holes count as empty. */
export function playedIn(draft, guesses) {
  const asGuess = (pegs) => pegs.replaceAll(OPEN, EMPTY);
  return guesses.map(asGuess).indexOf(asGuess(draft.pegs)) + 1;
}

/** Grows as a game goes on: a row is filled, then scored. The secret is row 0. */
export const progress = (draft) =>
  draft.phase === "over" ? Infinity : 2 * draft.row + (draft.phase === "scoring" ? 1 : 0);

export const nextRow = (draft) => ({ ...draft, row: draft.row + 1, pegs: draft.locked, stamp: 0 });
