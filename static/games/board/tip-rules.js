// Which gesture would have saved the player some taps just now. Nothing here knows the page.

import { OPEN } from "./draft.js";

const sorted = (pegs) => [...pegs].sort().join("");

/** `before` and `after` are the draft around one change. The most useful tip comes first. */
export function tipsFor(before, after, guesses) {
  const [last, earlier] = [guesses.at(-1), guesses.at(-2)];
  if (!last) return [];
  const holes = [...after.pegs].map((_, hole) => hole);
  const retyped = holes.filter((hole) =>
    after.pegs[hole] === last[hole] && after.locked[hole] === OPEN
  );
  const isNew = (hole) => before.pegs[hole] !== after.pegs[hole];
  const isRearranged = after.pegs !== last && sorted(after.pegs) === sorted(last);
  return Object.entries({
    lock: retyped.some((hole) => isNew(hole) && earlier?.[hole] === last[hole]),
    copy: retyped.length >= 2 && retyped.some(isNew),
    drag: !before.pegs.includes(OPEN) || isRearranged,
  }).flatMap(([tip, isOfUse]) => isOfUse ? tip : []);
}
