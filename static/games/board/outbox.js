// Moves go to the server one at a time and in order, each until it is answered. Nothing here knows
// the page.
//
// A move is {kind, game, url}. It is given an `id` and a time, `madeAt`, and may have:
//   draft        the row or the pins, as they are sent
//   fields       other values to send
//   after        what the draft should be once it is answered
//   blocksInput  true if only the server can say what comes next
//   covers       true if the device may be passed on, so that the secret is covered at once
//   canComeTooLate  true if others can end the game. The row is sent even then, for an answer

import { progress } from "./draft.js";

const RETRY_MS = [250, 500, 1000, 2000];
const MOST_FAULTS = 4; // of the server's own, on one move
const KEPT_FOR_SIGN_IN_MS = 24 * 60 * 60 * 1000;
const AFTER_THE_END = ["next", "take-back", "resume", "note", "tip", "late-row"];

/** What came of a request, from its status (0 for no answer), its headers and its text. */
export function readAnswer(status, header, text) {
  const stored = header("Mastermind-Stored");
  if (stored) {
    const [game, phase, row] = stored.split(" ");
    return { outcome: "taken", stored: { game, phase, row: Number(row) } };
  }
  if (status === 500) return { outcome: "fault" };
  // The site gives its reason in plain text, where a proxy would send a page.
  if (status === 503 && header("Content-Type")?.startsWith("text/plain")) {
    return { outcome: "outage", text };
  }
  const error = header("Mastermind-Error");
  if (error === "signed-out") return { outcome: "signed-out", text };
  if (error && status !== 408) return { outcome: status === 403 ? "forbidden" : "rejected", text };
  return { outcome: status ? "stranger" : "offline" }; // A proxy, or a Wi-Fi sign-in page.
}

export function valuesOf({ draft, fields }) {
  if (!draft) return { ...fields };
  const { game: _game, phase: _phase, locked, ...values } = draft;
  return { ...values, pinned: locked, ...fields };
}

export class Outbox {
  moves = [];
  #inFlight = null;
  #isSending = false;
  #leftForSignIn = [];

  /**
   * `request(move)` gives what `readAnswer` does, or null if the page is being left.
   * `keep(moves)` stores moves where they outlive the page.
   * `report({move, outcome, text, isDone})` hears of every try.
   */
  constructor({ address, request, keep, report = () => {}, pause = wait }) {
    Object.assign(this, { address, request, keep, report, pause });
  }

  add(move) {
    const last = this.moves.at(-1);
    // A confirm that is refused stores nothing, so it supersedes only if it should pass.
    const supersedes = move.kind === "place" || move.after?.row > move.draft?.row;
    if (supersedes && last?.kind === "place" && last !== this.#inFlight) this.moves.pop();
    this.moves.push(Object.assign(move, { id: Math.random(), madeAt: Date.now() }));
    this.#remember();
  }

  /** Fetch the present board. Moves that wait will bring it anyway if this one is out of date. */
  addRefresh() {
    if (!this.moves.length) this.add(this.#refresh());
  }

  /** Take over moves that an earlier page had no time to send. */
  adopt(moves, stored) {
    this.moves = stored
      ? withLateRow(moves, stored).filter((move) => stillApplies(move, stored))
      : moves;
    this.#remember();
  }

  /** Without `patient`, it stops at the first move that does not reach the site. */
  async sendAll({ patient = true } = {}) {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let failures = 0; this.moves.length;) {
      const move = this.#inFlight = this.moves[0];
      const answer = await this.request(move);
      this.#inFlight = null;
      if (!answer) break;
      const isDone = this.#settle(move, answer);
      this.#remember();
      this.report({ move, ...answer, isDone });
      if (isDone) failures = 0;
      else if (!patient && answer.outcome !== "fault") break;
      else await this.pause(RETRY_MS[failures++] ?? RETRY_MS.at(-1));
    }
    this.#isSending = false;
  }

  /** Returns whether the move is done with. */
  #settle(move, { outcome, stored, text }) {
    if (outcome === "taken") {
      this.moves = withLateRow(this.moves.slice(1), stored);
      if (move.after && progress(move.after) !== progress(stored)) {
        this.moves = this.moves.filter((later) => !later.draft); // Typed for a board that never came.
      }
      this.moves = this.moves.filter((later) => stillApplies(later, stored));
    } else if (move.kind === "refresh") {
      this.moves.shift();
    } else if (outcome === "forbidden" && !move.triedTwice) {
      move.triedTwice = true;
      this.moves.unshift(this.#refresh()); // The CSRF cookie is gone, and the board brings another.
    } else if (outcome === "fault" && (move.faults = (move.faults ?? 0) + 1) >= MOST_FAULTS) {
      // Nothing rests on a placement, as each later move holds the whole row.
      const later = move.kind === "place" ? this.moves.slice(1) : [];
      this.moves = later.length ? later : [this.#refresh({ outcome })];
    } else if (["forbidden", "rejected", "signed-out"].includes(outcome)) {
      const isRecent = (kept) => Date.now() - kept.madeAt < KEPT_FOR_SIGN_IN_MS;
      if (outcome === "signed-out") this.#leftForSignIn.push(...this.moves.filter(isRecent));
      this.moves = [this.#refresh({ outcome, text })];
    } else {
      return false;
    }
    return true;
  }

  /** `because` is what came of the move that had to be dropped. */
  #refresh(because) {
    return { kind: "refresh", url: this.address, because };
  }

  #remember() {
    // The shield should not open by itself later, when someone else may hold the device.
    const lasts = (move) => move.kind !== "refresh" && move.kind !== "open-shield";
    this.keep([...this.#leftForSignIn, ...this.moves].filter(lasts));
  }
}

/** The row that was next when the game ended is no longer the draft, and so is only sent. */
function withLateRow(moves, { game, phase, row }) {
  return moves.map((move) => {
    const { draft, url, id, madeAt } = move;
    const isLate = move.canComeTooLate && move.game === game && phase === "over" &&
      draft.row === row;
    return isLate ? { kind: "late-row", game, url, id, madeAt, fields: valuesOf(move) } : move;
  });
}

function stillApplies(move, stored) {
  if (move.kind === "refresh" || move.triedTwice) return true;
  if (move.game !== stored.game) return false;
  if (move.draft) return progress(move.draft) >= progress(stored);
  return stored.phase !== "over" || AFTER_THE_END.includes(move.kind);
}

const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
