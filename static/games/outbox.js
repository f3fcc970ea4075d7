// Sending. Moves go to the server one at a time and in order, each until it is answered.
//
// A move is {kind, game, url}, and may have:
//   hand    what is in hand, as it is sent
//   after   what should be in hand once it is answered
//   turns   true if only the server can say what comes next, so that input has to wait

import { progress } from "./hand.js";
import { handForm, savedHand } from "./page.js";
import { clearRefusal, say, showUnsaved } from "./status.js";
import * as unsent from "./unsent.js";

const SLOW_MS = 2000;
const RETRY_MS = [250, 500, 1000, 2000];

const source = document.getElementById("outbox");

let queue = [];
let inFlight = null;
let draining = false;

/** Dispatches "answer" when the server has answered and htmx has swapped its answer in. */
export const events = new EventTarget();

/** The row in hand as the player knows it: their newest input, else what is stored. */
export const hand = () => queue.findLast((move) => move.after)?.after ?? savedHand();

export const waiting = (kind) => queue.filter((move) => move.kind === kind);

export const isTurning = () => queue.some((move) => move.turns);

export function send(move) {
  const last = queue.at(-1);
  // A confirm that is refused stores nothing, so it supersedes only if it should pass.
  const supersedes = move.kind === "place" || move.after?.row > move.hand?.row;
  if (supersedes && last?.kind === "place" && last !== inFlight) queue.pop();
  queue.push(move);
  remember();
  drain();
}

/** Fetch the present board. Moves that wait will bring it anyway if this one is out of date. */
export function refresh(note) {
  if (!queue.length) send({ kind: "refresh", url: location.pathname, note });
}

/** Send what an earlier page had no time to: it was reloaded, left or closed. */
export function resume() {
  queue = unsent.adopt().filter(stillApplies);
  remember();
  drain();
}

function remember() {
  // The shield should not open by itself later, when someone else may hold the device.
  unsent.keep(queue.filter((move) => move.kind !== "refresh" && move.kind !== "open-shield"));
}

async function drain() {
  if (draining) return;
  draining = true;
  for (let failures = 0; queue.length && handForm();) {
    if (await attempt(queue[0])) {
      failures = 0;
    } else {
      showUnsaved(true);
      const pause = RETRY_MS[failures++] ?? RETRY_MS.at(-1);
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  draining = false;
}

/** Returns whether the move is done with. */
async function attempt(move) {
  const isWrite = move.kind !== "refresh";
  const formBefore = handForm();
  const slow = setTimeout(() => showUnsaved(isWrite), SLOW_MS);
  inFlight = move;
  const xhr = await request(move);
  const { status, responseText } = xhr;
  inFlight = null;
  clearTimeout(slow);
  if (!handForm()) return false; // The page is being left, and the next one takes the move over.

  // Every answer of ours replaces the form. A 200 from a Wi-Fi sign-in page does not.
  const answered = handForm() !== formBefore;
  const rejected = status >= 400 && status < 500 && status !== 408;
  // The site gives its reason in plain text, where a proxy would send a page.
  if (status === 503 && xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) {
    say(responseText, "outage");
  }
  if (isWrite && !answered && !rejected) return false;

  if (isWrite && status === 403 && !move.triedTwice) {
    // The page's CSRF token is out of date, and the present board brings a new one.
    move.triedTwice = true;
    queue.unshift({ kind: "refresh", url: location.pathname });
    return true;
  }

  queue.shift();
  if (isWrite && rejected) {
    queue = [];
    refresh(responseText);
  } else if (move.after && progress(move.after) !== progress(savedHand())) {
    queue = queue.filter((later) => !later.hand); // They were typed for a board that never came.
  }
  queue = queue.filter(stillApplies);
  remember();

  showUnsaved(false);
  clearRefusal(".outage");
  if (move.kind === "confirm" && queue.some((later) => later.hand)) clearRefusal();
  if (move.note) say(move.note, "refusal");
  events.dispatchEvent(new CustomEvent("answer", { detail: { answered } }));
  return true;
}

function stillApplies(move) {
  const saved = savedHand();
  if (move.kind === "refresh" || move.triedTwice) return true;
  if (move.game !== saved.game) return false;
  if (move.hand) return progress(move.hand) >= progress(saved);
  return saved.phase !== "over" || move.kind === "next";
}

async function request({ kind, url, hand }) {
  let xhr;
  source.addEventListener("htmx:beforeSend", ({ detail }) => (xhr = detail.xhr), { once: true });
  const { game: _game, phase: _phase, ...values } = hand ?? {};
  const headers = { "X-CSRFToken": handForm().elements.csrfmiddlewaretoken.value };
  const method = kind === "refresh" ? "GET" : "POST";
  // A failure of the network rejects; the status of 0 then says the same.
  await htmx.ajax(method, url, { source, values, headers, swap: "none" }).catch(() => {});
  return xhr;
}
