// What is in hand, as a value: {game, phase, row, pegs, pinned, pins, stamp}. Pegs and pins are in
// the server's notation, one character a hole, and holes count from 0. `pinned` holds the locked
// colours. Nothing here knows the page.

export const OPEN = ".";
export const EMPTY = "-";

const withSign = (signs, hole, sign) => signs.slice(0, hole) + sign + signs.slice(hole + 1);

export const put = (hand, hole, peg) => ({ ...hand, pegs: withSign(hand.pegs, hole, peg) });

/** A peg that leaves its hole leaves no lock behind. One that is only covered keeps it. */
export function takeOut(hand, hole) {
  const isLocked = hand.pinned[hole] === hand.pegs[hole];
  const pinned = isLocked ? withSign(hand.pinned, hole, OPEN) : hand.pinned;
  return { ...put(hand, hole, OPEN), pinned };
}

export function swap(hand, one, other) {
  if (hand.pegs[one] === hand.pegs[other]) return hand;
  const without = takeOut(takeOut(hand, one), other);
  return put(put(without, one, hand.pegs[other]), other, hand.pegs[one]);
}

export function toggleLock(hand, hole, peg) {
  if (hand.pinned[hole] !== peg) {
    return { ...put(hand, hole, peg), pinned: withSign(hand.pinned, hole, peg) };
  }
  const cleared = hand.pegs[hole] === peg ? put(hand, hole, OPEN) : hand;
  return { ...cleared, pinned: withSign(hand.pinned, hole, OPEN) };
}

/** The clock orders the placements of different tabs; the + 1 those within a millisecond. */
export const stamped = (hand) => ({ ...hand, stamp: Math.max(hand.stamp + 1, Date.now()) });

/** The top row: a secret that is being placed, or the code of a puzzle. */
export const isCodeRow = (hand) => hand.row === 0;

export const holdsPegs = (hand) => ["placing", "guessing", "solving"].includes(hand.phase);

export const isTouched = (hand) => hand.stamp > 0;

/** Whether to expect that a confirm is accepted. The server decides. */
export const looksReady = (hand, openCountsAsEmpty) =>
  isTouched(hand) && (openCountsAsEmpty || !hand.pegs.includes(OPEN));

/** The number of the row in which this one was played before, or 0. Open holes count as empty. */
export function playedIn(hand, guesses) {
  const asGuess = (pegs) => pegs.replaceAll(OPEN, EMPTY);
  return guesses.map(asGuess).indexOf(asGuess(hand.pegs)) + 1;
}

/** Grows as a game goes on: a row is filled, then scored. The secret is row 0. */
export const progress = (hand) =>
  hand.phase === "over" ? Infinity : 2 * hand.row + (hand.phase === "scoring" ? 1 : 0);

export const nextRow = (hand) => ({ ...hand, row: hand.row + 1, pegs: hand.pinned, stamp: 0 });
