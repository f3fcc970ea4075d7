// Moves that are not answered yet, kept where they outlive a reload or a closed tab.
// A key holds the address of the moves' board, and names the page that kept them.

const PREFIX = "mastermind-unsent:";
const thisPage = `${Date.now()}-${Math.random()}`; // so that no tab overwrites another's

const held = new Map(); // by address: the ids of the moves that this page kept last

/** A move that this page is done with also goes from any other page's copy, or it would come back. */
export function keep(address, moves) {
  const ids = moves.map((move) => move.id);
  const done = (held.get(address) ?? []).filter((id) => !ids.includes(id));
  held.set(address, ids);
  for (const key of done.length ? keysOf(address) : []) {
    write(key, read(key).filter((move) => !done.includes(move.id)));
  }
  write(`${PREFIX}${address}:${thisPage}`, moves);
}

/** Take over what other pages left. One that is still open goes on sending its own too. */
export function adopt(address) {
  const keys = keysOf(address);
  const moves = keys.flatMap(read);
  for (const key of keys) write(key, []);
  const isACopy = ({ id }, place) => moves.findIndex((move) => move.id === id) < place;
  const adopted = moves.filter((move, place) => !isACopy(move, place));
  held.set(address, adopted.map((move) => move.id));
  return adopted;
}

/** The boards that have moves waiting. */
export const addresses = () => [...new Set(keysFrom(PREFIX).map((key) => key.split(":")[1]))];

const keysOf = (address) => keysFrom(`${PREFIX}${address}:`);

function read(key) {
  try {
    return (JSON.parse(localStorage.getItem(key)) ?? []).map(fromStored);
  } catch {
    return [];
  }
}

function write(key, moves) {
  try {
    if (moves.length) localStorage.setItem(key, JSON.stringify(moves.map(toStored)));
    else localStorage.removeItem(key);
  } catch {
    // Without storage, moves are still sent for as long as the page is open.
  }
}

function keysFrom(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix)).sort();
  } catch {
    return [];
  }
}

// In storage, `draft` is `hand` and `locked` is `pinned`, as in the moves that already wait there.

function toStored({ draft, after, ...move }) {
  const renamed = ({ locked, ...rest }) => ({ ...rest, pinned: locked });
  return { ...move, hand: draft && renamed(draft), after: after && renamed(after) };
}

function fromStored({ hand, after, ...move }) {
  const renamed = ({ pinned, ...rest }) => ({ ...rest, locked: pinned });
  return { ...move, draft: hand && renamed(hand), after: after && renamed(after) };
}
