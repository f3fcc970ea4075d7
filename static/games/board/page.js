// Reading the page that the server rendered. Its parts get swapped, so none is held on to.

const PLAYED = ".board-row:is(.is-scored, .is-unscored, .is-waiting)";

export const game = document.getElementById("game");
export const preferences = document.body.dataset;

export const draftForm = () => document.getElementById("draft");

/** Those that stand for the colours, if the rows were pasted. */
export const symbols = document.querySelector("[data-symbols]")?.dataset.symbols ?? "";

/** All the moves of a game lie side by side. */
export const moveUrl = (name) => new URL(`../${name}/`, draftForm().action).pathname;

/** The current row as the server last reported it. */
export function savedDraft() {
  const form = draftForm();
  const field = (name) => form.querySelector(`[name=${name}]`).value;
  return {
    game: form.dataset.game,
    phase: form.dataset.phase,
    row: Number(field("row")),
    pegs: field("pegs"),
    locked: field("pinned"),
    pins: field("pins"),
    stamp: Number(form.dataset.stamp),
  };
}

/** For a draft that the server is known to have, though it has not sent its form. */
export function saveDraft({ row, pegs, locked, stamp }) {
  const form = draftForm();
  form.querySelector("[name=row]").value = row;
  form.querySelector("[name=pegs]").value = pegs;
  form.querySelector("[name=pinned]").value = locked;
  Object.assign(form.dataset, { stamp, event: "" });
}

export const rowElement = (number) => game.querySelector(`[data-row="${number}"]`);

export const holesOf = (row) => [...row.querySelectorAll(".hole")];

export const currentHoles = () => [...game.querySelectorAll(".is-current .hole")];

/** The palette's peg of this colour, or null if the game has no such colour. */
export const swatch = (peg) => game.querySelector(`.board-palette [data-peg="${peg}"]`);

export const chosenColour = () => game.querySelector(".board-palette :checked")?.value;

/** What lies at an element: a peg or hole, and whether in the palette or which row. */
export function spotAt(target) {
  const element = target?.closest?.("#board .hole:not(.board-panel *)");
  if (!element) return null;
  return {
    element,
    peg: element.dataset.peg,
    hole: [...element.parentElement.children].indexOf(element),
    inPalette: Boolean(element.closest(".board-palette")),
    inCurrentRow: Boolean(element.closest(".is-current")),
    playedRow: Number(element.closest(PLAYED)?.dataset.row ?? 0),
  };
}

/** The rows that are confirmed, answered or not, from row 1 up. */
export const playedRows = () => [...game.querySelectorAll(PLAYED)];

/** Each in the place of its row. */
export function guesses() {
  const all = [];
  for (const row of playedRows()) {
    all[row.dataset.row - 1] = holesOf(row).map((hole) => hole.dataset.peg).join("");
  }
  return all;
}
