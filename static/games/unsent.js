// Moves that are not answered yet, kept where they outlive a reload or a closed tab.

// By page, so that the daily game's board leaves the ordinary one's moves alone.
const PREFIX = `mastermind-unsent:${location.pathname}:`;
const ownKey = `${PREFIX}${Date.now()}-${Math.random()}`; // so that no tab overwrites another's

export function keep(moves) {
  try {
    if (moves.length) localStorage.setItem(ownKey, JSON.stringify(moves));
    else localStorage.removeItem(ownKey);
  } catch {
    // Without storage, moves are still sent for as long as the page is open.
  }
}

/** Take over what other pages left. If one is still open, its moves arrive twice: no harm. */
export function adopt() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX)).sort();
    const left = keys.map((key) => localStorage.getItem(key));
    for (const key of keys) localStorage.removeItem(key);
    return left.flatMap((moves) => JSON.parse(moves));
  } catch {
    return [];
  }
}
