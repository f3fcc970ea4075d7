// Notes: while they are on, taps and keys mark colours and played pegs instead of placing.

import { pegFor } from "./keymap.js";
import { markOf, nextNote, withWaiting } from "./marks.js";
import { draftForm, game, holesOf, moveUrl, playedRows, spotAt, swatch, symbols } from "./page.js";
import { pegName } from "./paint.js";
import { draft, send, waiting } from "./keeper.js";
import { play } from "./sound.js";
import { clearPassing, showStatus, word } from "./status.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [1, 0], ArrowDown: [-1, 0] };

let notingIn; // the game and row in which notes were switched on
let isPainted = false;

const present = () =>
  ["guessing", "solving"].includes(draft().phase) && `${draft().game} ${draft().row}`;

export const isNoting = () => notingIn === present();

export function notes() {
  const own = waiting("note").filter((move) => move.game === draft().game);
  return withWaiting(JSON.parse(draftForm().dataset.notes || "{}"), own.map((move) => move.fields));
}

function toggle() {
  notingIn = isNoting() ? undefined : present() || undefined;
  if (isNoting()) showStatus(word("notesOn"), "about-the-row");
  else clearPassing();
  if (!isNoting() && spotAt(document.activeElement)?.playedRow) game.focus({ preventScroll: true });
  paintNotes();
}

/** Takes what `spotAt` gives. */
export function mark({ peg, hole, inPalette, playedRow }) {
  if (!inPalette && !playedRow) return showStatus(word("notesAreOn"), "about-the-row");
  const fields = nextNote(notes(), inPalette ? peg : `${playedRow}:${hole + 1}`);
  send({ kind: "note", game: draft().game, url: moveUrl("note"), fields });
  const name = inPalette ? pegName(peg) : playedName(playedRow, hole, peg);
  showStatus(`${name}, ${word(`note-${fields.mark}`)}`, "about-the-row");
  paintNotes();
  play("note");
}

/** What a key does for the notes, if anything. */
export function notesAction({ key, repeat, target }) {
  const hasNotes = present() && document.getElementById("notes");
  const colour = swatch(pegFor(key, symbols));
  if (key.toLowerCase() === "n" && hasNotes && !colour) return () => repeat || toggle();
  if (!isNoting()) return null;
  if (key === "Escape") return toggle;
  if (colour) return () => mark(spotAt(colour));
  const spot = spotAt(target);
  if (key === " " || key === "Enter") return spot && (() => repeat || mark(spot));
  return STEPS[key] && !spot?.inPalette && playedRows().length
    ? () => step(spot, STEPS[key])
    : null;
}

function step(from, [up, right]) {
  const rows = playedRows();
  const to = from?.playedRow ? rows[from.playedRow - 1 + up] : rows.at(-1);
  if (to) holesOf(to)[from?.playedRow ? from.hole + right : 0]?.focus();
}

/** For when the row of the peg that had the focus has been swapped. Takes what `spotAt` gave. */
export function refocus(spot) {
  if (!spot?.playedRow || !isNoting()) return;
  paintNotes();
  step(spot, [0, 0]);
}

const playedName = (row, hole, peg) =>
  word("playedPeg", { row, hole: hole + 1, peg: pegName(peg) });

export function paintNotes() {
  const marks = draft().phase === "over" ? {} : notes();
  const noting = isNoting();
  const isNeeded = noting || Object.keys(marks).length > 0;
  if (!isNeeded && !isPainted) return;
  isPainted = isNeeded;

  game.classList.toggle("is-noting", noting);
  document.getElementById("notes")?.setAttribute("aria-pressed", noting);
  for (const hole of game.querySelectorAll(".board-rows .hole, .board-palette .hole")) {
    set(hole, "data-note", markOf(marks, hole.dataset.peg));
  }
  for (const radio of game.querySelectorAll(".board-palette input")) {
    const colourMark = markOf(marks, radio.value);
    set(radio, "aria-describedby", colourMark && `is-${colourMark}`);
  }
  playedRows().forEach((row, index, rows) => {
    holesOf(row).forEach((element, hole) => {
      const pegMark = markOf(marks, `${index + 1}:${hole + 1}`);
      const name = playedName(index + 1, hole, element.dataset.peg);
      const isTabStop = index === rows.length - 1 && hole === 0;
      set(element, "role", noting ? "button" : pegMark && "img");
      set(element, "tabindex", noting && (isTabStop ? "0" : "-1"));
      set(element, "aria-label", pegMark ? `${name}, ${word(`note-${pegMark}`)}` : noting && name);
      element.querySelector(".board-note")?.remove();
      if (pegMark) {
        element.insertAdjacentHTML("beforeend", `<b class="board-note is-${pegMark}"></b>`);
      }
    });
  });
}

function set(element, name, value) {
  if (!value) element.removeAttribute(name);
  else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

game.addEventListener("click", (event) => {
  if (event.target.closest("#notes")) toggle();
  // A colour that is marked is not chosen as well.
  else if (isNoting() && event.target.closest(".board-palette")) event.preventDefault();
});
