// The row in hand as a value: {game, phase, row, pegs, pinned, stamp}. Pegs are in the server's
// notation, one character a hole, and holes count from 0. Nothing here knows the page.

export const OPEN = ".";
export const EMPTY = "-";

const withSign = (signs, hole, sign) => signs.slice(0, hole) + sign + signs.slice(hole + 1);

export const put = (hand, hole, peg) => ({ ...hand, pegs: withSign(hand.pegs, hole, peg) });

export const swap = (hand, one, other) =>
  put(put(hand, one, hand.pegs[other]), other, hand.pegs[one]);

export function togglePin(hand, hole, peg) {
  if (hand.pinned[hole] !== peg) {
    return { ...put(hand, hole, peg), pinned: withSign(hand.pinned, hole, peg) };
  }
  const cleared = hand.pegs[hole] === peg ? put(hand, hole, OPEN) : hand;
  return { ...cleared, pinned: withSign(hand.pinned, hole, OPEN) };
}

/** The clock orders the placements of different tabs; the + 1 those within a millisecond. */
export const stamped = (hand) => ({ ...hand, stamp: Math.max(hand.stamp + 1, Date.now()) });

export const isTouched = (hand) => hand.stamp > 0;

/** Whether to expect that a confirm is accepted. The server decides. */
export function looksReady(hand, openCountsAsEmpty) {
  const filled = [...hand.pegs].map((peg) => peg !== OPEN);
  return isTouched(hand) && (openCountsAsEmpty ? filled.includes(true) : !filled.includes(false));
}

export const nextRow = (hand) => ({ ...hand, row: hand.row + 1, pegs: hand.pinned, stamp: 0 });
