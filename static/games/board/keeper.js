// Whoever keeps the player's moves: the outbox in a game, and the address on the analysis board.

/**
 * The board's own events: "send" for a new move, "beforeSwap" and "afterSwap" around its answer,
 * and "answer" when the move is done with.
 */
export const events = new EventTarget();

let keeper;

/** `one` has the four functions below. */
export const keepMovesWith = (one) => (keeper = one);

/** The current row as the player knows it. */
export const draft = () => keeper.draft();

export const send = (move) => keeper.send(move);

/** The moves that are not answered yet: all, or those of one kind. */
export const waiting = (kind) => keeper.waiting(kind);

/** Whether input has to wait, because only the server knows what comes next. */
export const waitsForServer = () => keeper.waitsForServer();
