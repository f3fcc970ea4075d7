// Moves that a board left unsent go to the server from whatever page comes next.

import { csrfToken } from "../../site/cookies.js";
import { Outbox, readAnswer, valuesOf } from "./outbox.js";
import * as unsent from "./unsent.js";

const TIMEOUT_MS = 10000;

let sending;

/** A board sends its own. */
export const boardsWithMoves = () =>
  unsent.addresses().filter((address) =>
    address !== location.pathname || !document.getElementById("draft")
  );

/** Resolves to whether all of them got through. */
export function sendLeftBehind() {
  sending ??= Promise.all(boardsWithMoves().map(sendFor))
    .then((results) => results.every(Boolean))
    .finally(() => (sending = undefined));
  return sending;
}

async function sendFor(address) {
  const outbox = new Outbox({ address, request, keep: (moves) => unsent.keep(address, moves) });
  outbox.adopt(unsent.adopt(address));
  await outbox.sendAll({ patient: false });
  return !outbox.moves.length;
}

async function request(move) {
  const isWrite = move.kind !== "refresh";
  try {
    const response = await fetch(move.url, {
      method: isWrite ? "POST" : "GET",
      body: isWrite ? new URLSearchParams(valuesOf(move)) : undefined,
      headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
      signal: AbortSignal.timeout?.(TIMEOUT_MS),
    });
    return readAnswer(response.status, (name) => response.headers.get(name), await response.text());
  } catch {
    return readAnswer(0, () => null);
  }
}
