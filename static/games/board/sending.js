// The board's outbox: it sends through htmx, and tells the player how that goes.

import { csrfToken } from "../../site/cookies.js";
import { nextRow, progress } from "./draft.js";
import { nextFrameDrawn } from "./frames.js";
import { events, keepMovesWith } from "./keeper.js";
import { boardsWithMoves, sendLeftBehind } from "./left-behind.js";
import { Outbox, readAnswer, valuesOf } from "./outbox.js";
import { draftForm, game, savedDraft, saveDraft } from "./page.js";
import {
  clearPassing,
  forgetStandingLine,
  keepStandingLine,
  offerSignIn,
  showStatus,
  showUnsaved,
  waitingWord,
  word,
} from "./status.js";
import * as unsent from "./unsent.js";

const SLOW_MS = 1000;
const STORED_AS_SENT = 204;
const ANSWERED_SILENTLY = ["place", "note", "tip"];

const address = location.pathname;
const source = document.getElementById("outbox");
const outbox = new Outbox({
  address,
  request,
  report,
  keep: (moves) => unsent.keep(address, moves),
});

const othersCanEnd = Boolean(document.querySelector("[data-others-can-end-the-game]"));

let isLate = false;

source.addEventListener("htmx:beforeSwap", (event) => {
  if (draftForm()) events.dispatchEvent(new Event("beforeSwap"));
  else event.preventDefault(); // The page is being left.
});

/** The player's newest input, else what is stored. */
const draft = () => outbox.moves.findLast((move) => move.after)?.after ?? savedDraft();

const waiting = (kind) => outbox.moves.filter((move) => !kind || move.kind === kind);

const waitsForServer = () => outbox.moves.some((move) => move.blocksInput);

keepMovesWith({ draft, send, waiting, waitsForServer });

function send(move) {
  if (othersCanEnd && move.kind === "confirm") move.canComeTooLate = true;
  outbox.add(move); // It is kept in storage from here on.
  nextFrameDrawn().then(() => outbox.sendAll());
  if (isLate) showLate(true);
  events.dispatchEvent(new CustomEvent("send", { detail: { move } }));
}

export function refresh() {
  outbox.addRefresh();
  outbox.sendAll();
}

/**
 * Move on by a row that someone else has confirmed, as a refresh would. `parts` are for htmx.
 * No move may be waiting, since its answer could be from before that row.
 */
export function takeRow(parts) {
  events.dispatchEvent(new Event("beforeSwap"));
  saveDraft(nextRow(savedDraft()));
  htmx.swap(source, parts, { swapStyle: "none" });
  finishSwap();
  report({ move: { kind: "refresh" }, outcome: "taken", isDone: true });
}

/** Send what an earlier page had no time to: it was reloaded, left or closed. */
export function resume() {
  const stored = savedDraft();
  const moves = unsent.adopt(address);
  // This board has another game now, as after switching players. Theirs has an address of its own too.
  for (const other of new Set(moves.map((move) => move.game))) {
    if (other === stored.game) continue;
    const elsewhere = `/board/${other}/`;
    const theirs = moves.filter((move) => move.game === other);
    unsent.keep(elsewhere, [...unsent.adopt(elsewhere), ...theirs]);
  }
  outbox.adopt(moves, stored);
  outbox.sendAll();
  const areForThisGame = boardsWithMoves().includes(`/board/${stored.game}/`);
  if (boardsWithMoves().length) sendLeftBehind().then(() => areForThisGame && refresh());
}

async function request(move) {
  if (!draftForm()) return null;
  const before = savedDraft();
  const isWrite = move.kind !== "refresh";
  const slow = setTimeout(() => showLate(isWrite), SLOW_MS);
  let xhr;
  source.addEventListener("htmx:beforeSend", ({ detail }) => (xhr = detail.xhr), { once: true });
  const headers = { "X-CSRFToken": csrfToken() };
  const options = { source, values: valuesOf(move), headers, swap: "none" };
  // A failure of the network rejects; the status of 0 then says the same.
  await htmx.ajax(isWrite ? "POST" : "GET", move.url, options).catch(() => {});
  clearTimeout(slow);
  if (!draftForm()) return null; // The page is being left, and the next one takes the move over.
  const answer = readAnswer(xhr.status, (name) => xhr.getResponseHeader(name), xhr.responseText);
  if (xhr.getResponseHeader("HX-Refresh")) return null; // Likewise: the page loads again.
  if (answer.stored && xhr.status === STORED_AS_SENT) noteStored(move.draft);
  if (!isSameRow(before, savedDraft())) forgetStandingLine();
  if (answer.stored) finishSwap();
  return answer;
}

const isSameRow = (one, other) => one.game === other.game && progress(one) === progress(other);

/** A move that is tried again after a refresh may be for a board that is no longer shown. */
function noteStored(sent) {
  if (isSameRow(sent, savedDraft())) saveDraft(sent);
}

function finishSwap() {
  keepStandingLine();
  events.dispatchEvent(new Event("afterSwap"));
}

function report({ move, outcome, text, isDone }) {
  if (outcome === "outage") showStatus(text, "outage");
  if (outcome === "stranger" && !isDone) showStatus(word("notReached"), "outage");
  showLate(!isDone);
  if (!isDone) return;

  if (outcome !== "outage") clearPassing(".is-outage, .is-waiting");
  // What the answer says of the row is out of date if the row has changed since.
  if (!ANSWERED_SILENTLY.includes(move.kind) && waiting().some((later) => later.draft)) {
    clearPassing(move.kind === "confirm" ? ".is-refusal" : ".is-about-the-row");
  }
  const cause = move.because ??
    (move.kind === "refresh" && outcome !== "fault" && { outcome, text });
  if (cause.outcome === "signed-out") offerSignIn(cause.text);
  else if (cause.outcome === "fault") showStatus(word("moveDropped"), "refusal");
  else if (cause.text && cause.outcome !== "outage") showStatus(cause.text, "refusal");
  events.dispatchEvent(new CustomEvent("answer", { detail: { move, taken: outcome === "taken" } }));
}

/** While the server is slow or away, the board says what it waits for, and does not look live. */
function showLate(late) {
  isLate = late;
  showUnsaved(late);
  game.classList.toggle("is-held-up", late && waitsForServer());
  const awaited = waiting().filter((move) => move.blocksInput || !move.draft);
  const text = late &&
    awaited.map((move) => waitingWord(move.draft?.phase ?? move.kind)).findLast(Boolean);
  if (text && !game.querySelector(".board-status .is-outage")) showStatus(text, "waiting");
}
