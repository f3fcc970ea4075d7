// Reading the page that the server rendered. Its parts get swapped, so none is held on to.

export const game = document.getElementById("game");
export const preferences = document.body.dataset;

export const handForm = () => document.getElementById("hand");

/** The row in hand as the server last reported it. */
export function savedHand() {
  const form = handForm();
  const field = (name) => form.querySelector(`[name=${name}]`).value;
  return {
    game: form.dataset.game,
    phase: form.dataset.phase,
    row: Number(field("row")),
    pegs: field("pegs"),
    pinned: field("pinned"),
    pins: field("pins"),
    stamp: Number(form.dataset.stamp),
  };
}

export const rowElement = (number) => game.querySelector(`[data-row="${number}"]`);

export const holesOf = (row) => [...row.querySelectorAll(".hole")];

export const currentHoles = () => [...game.querySelectorAll(".is-current .hole")];

/** The palette's peg of this colour, or null if the game has no such colour. */
export const swatch = (peg) => game.querySelector(`.board-palette [data-peg="${peg}"]`);

export const chosenColour = () => game.querySelector(".board-palette :checked")?.value;

/** What lies at an element: a peg or hole, and whether in the palette or the current row. */
export function spotAt(target) {
  const element = target?.closest?.("#board .hole:not(.board-panel *)");
  if (!element) return null;
  return {
    element,
    peg: element.dataset.peg,
    hole: [...element.parentElement.children].indexOf(element),
    inPalette: Boolean(element.closest(".board-palette")),
    inHand: Boolean(element.closest(".is-current")),
  };
}
