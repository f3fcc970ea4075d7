// The team's board: a row is proposed or backed, and rows that others confirm appear on it.

import { followTheRound } from "../in-a-round.js";
import * as actions from "../../../board/actions.js";
import { draft, events, send, waiting } from "../../../board/keeper.js";
import { game, moveUrl, savedDraft } from "../../../board/page.js";
import { refresh, takeRow } from "../../../board/sending.js";
import { play } from "../../../board/sound.js";

const TAP_PX = 12;

const turnIn = (id) => Number(document.getElementById(id)?.dataset.turn);
const isChooser = () => Boolean(document.getElementById("confirm"));
const ending = () => game.querySelector(".board-ending");

let wasChooser = isChooser();
let wasProposed;
let hadEnded = Boolean(ending());
let pressed; // {pegs, x, y}: news may redraw or move a proposal under the finger

function propose() {
  if (!actions.takesPegs()) return;
  const sent = draft();
  if (waiting("propose").at(-1)?.draft.pegs === sent.pegs) return;
  send({ kind: "propose", game: sent.game, url: moveUrl("propose"), draft: sent, after: sent });
  play("confirm");
}

function back(pegs) {
  if (!actions.takesPegs()) return;
  actions.copyRow(pegs);
  propose();
}

function markOwnProposal() {
  const { proposed } = document.getElementById("own-proposal").dataset;
  for (const proposal of game.querySelectorAll(".proposal")) {
    proposal.setAttribute("aria-pressed", proposal.value === proposed);
  }
  const own = document.getElementById(`proposal-${proposed}`);
  if (own && proposed !== wasProposed) bringIntoSight(own);
  wasProposed = proposed;
}

/** One that can be seen at all stays where it is, since a second tap may be coming. */
function bringIntoSight(proposal) {
  const list = proposal.parentElement;
  const [own, shown] = [proposal, list].map((element) => element.getBoundingClientRect());
  if (own.top >= shown.bottom || own.bottom <= shown.top) list.scrollTop += own.top - shown.top;
}

function catchUp() {
  const { phase, row } = savedDraft();
  const rowsUsed = Number(document.getElementById("team-news")?.dataset.rowsUsed);
  // The answer to a note moves the draft on, and brings no rows.
  const rowsShown = game.querySelectorAll("#board .is-scored").length;
  const isBehind = rowsUsed > rowsShown || turnIn("team-news") > turnIn("actions");
  if (phase !== "guessing" || !isBehind) return;
  const latest = document.querySelector("#team-row template");
  const isNext = rowsUsed === row && rowsShown === row - 1;
  if (!latest || !isNext || waiting().length) return refresh();
  const board = document.getElementById("board");
  board.className = board.className.replace(/shows-\d+/, `shows-${latest.dataset.rowsShown}`);
  takeRow(latest.innerHTML);
}

game.addEventListener("pointerdown", ({ target, clientX: x, clientY: y }) => {
  const pegs = target.closest(".proposal")?.value;
  pressed = pegs && { pegs, x, y };
});

game.addEventListener("pointerup", ({ clientX: x, clientY: y }) => {
  if (pressed && Math.hypot(x - pressed.x, y - pressed.y) <= TAP_PX) back(pressed.pegs);
  pressed = undefined;
});

game.addEventListener("click", ({ target, detail }) => {
  const proposal = target.closest(".proposal");
  if (target.id === "propose") propose();
  else if (proposal && !detail) back(proposal.value); // by a key or a screen reader
});

// For all but the chooser, Enter proposes.
addEventListener("keydown", (event) => {
  const isOnAControl = event.target.closest("a, button:not(.hole *), summary, dialog");
  if (event.key !== "Enter" || isChooser() || isOnAControl || game.matches(".is-noting")) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat && !document.getElementById("countdown")) propose();
}, true);

// The server names the event only to the one who confirmed the last row, but it is the whole team's.
events.addEventListener("afterSwap", () => {
  if (hadEnded || !ending()) return;
  hadEnded = true;
  document.getElementById("board").dataset.event = ending().matches(".is-won") ? "won" : "lost";
});

events.addEventListener("answer", ({ detail }) => {
  if (isChooser() && !wasChooser) play("joined");
  wasChooser = isChooser();
  if (detail.taken) catchUp();
});

followTheRound({
  onAnswer() {
    markOwnProposal();
    catchUp();
  },
});
