// A puzzle: the usual board, and a grid in which colours are crossed out of holes.

import "../../board/main.js";
import { markOf, noteFor } from "../../board/marks.js";
import { notes } from "../../board/notes.js";
import { game, moveUrl } from "../../board/page.js";
import { draft, events, send } from "../../board/keeper.js";
import { play } from "../../board/sound.js";
import { revealStatus } from "../../board/status.js";

const cells = () => [...game.querySelectorAll("#grid button")];
const spotOf = ({ dataset }) => `${dataset.peg}@${dataset.hole}`;

const isCrossedOut = (cell, marks) =>
  markOf(marks, spotOf(cell)) === "out" || markOf(marks, cell.dataset.peg) === "out";

let painted = {}; // the notes that the grid shows

/** What a step has crossed out stands out until the next mark or check. */
function paintGrid(move) {
  const marks = notes();
  const isStep = move?.kind === "explain-step";
  for (const cell of cells()) {
    const isOut = isCrossedOut(cell, marks);
    cell.setAttribute("aria-pressed", isOut);
    if (move?.kind === "place") continue;
    cell.classList.toggle("is-fresh", isStep && isOut && !isCrossedOut(cell, painted));
  }
  painted = marks;
}

function toggle(cell) {
  const marks = notes();
  const note = (spot, mark) => {
    const fields = noteFor(marks, spot, mark);
    send({ kind: "note", game: draft().game, url: moveUrl("note"), fields });
  };
  note(spotOf(cell), isCrossedOut(cell, marks) ? "" : "out");
  // A colour that comes back for one hole stays out of the others.
  const { peg } = cell.dataset;
  if (markOf(marks, peg) === "out") {
    const others = cells().filter((other) => other !== cell && other.dataset.peg === peg);
    for (const other of others) note(spotOf(other), "out");
    note(peg, "");
  }
  play("note");
}

game.addEventListener("click", ({ target }) => target.matches("#grid button") && toggle(target));

// The grid is one stop for the Tab key, and the arrows move within it.
game.addEventListener("keydown", (event) => {
  const from = cells().indexOf(event.target);
  const width = draft().pegs.length;
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (from < 0 || !step) return;
  event.preventDefault();
  event.stopPropagation();
  cells()[from + step]?.focus();
});

game.addEventListener("focusin", ({ target }) => {
  if (!target.matches("#grid button")) return;
  for (const cell of cells()) cell.tabIndex = cell === target ? 0 : -1;
});

events.addEventListener("send", ({ detail }) => paintGrid(detail.move));
events.addEventListener("answer", ({ detail }) => {
  paintGrid(detail.move);
  if (detail.move.kind === "confirm") revealStatus();
});
paintGrid();
