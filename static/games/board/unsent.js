// Moves that are not answered yet, kept where they outlive a reload or a closed tab.
// A key holds the address of the moves' board, and names the page that kept them.

const PREFIX = "mastermind-unsent:";
const thisPage = `${Date.now()}-${Math.random()}`; // so that no tab overwrites another's

export function keep(address, moves) {
  const key = `${PREFIX}${address}:${thisPage}`;
  try {
    if (moves.length) localStorage.setItem(key, JSON.stringify(moves));
    else localStorage.removeItem(key);
  } catch {
    // Without storage, moves are still sent for as long as the page is open.
  }
}

/** Take over what other pages left. If one is still open, its moves arrive twice: no harm. */
export function adopt(address) {
  const keys = keysFrom(`${PREFIX}${address}:`);
  const left = keys.map((key) => localStorage.getItem(key));
  for (const key of keys) localStorage.removeItem(key);
  try {
    return left.flatMap((moves) => JSON.parse(moves)).map(fromAnyRelease);
  } catch {
    return [];
  }
}

/** The boards that have moves waiting. */
export const addresses = () => [...new Set(keysFrom(PREFIX).map((key) => key.split(":")[1]))];

function keysFrom(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort();
  } catch {
    return [];
  }
}

/** 0.1.0 had another name for `blocksInput`. */
const fromAnyRelease = ({ turns, ...move }) => turns ? { ...move, blocksInput: true } : move;
