// What a tap, a long press or a drag does to a peg.

import * as actions from "./actions.js";
import { OPEN } from "./draft.js";
import { isNoting, mark } from "./notes.js";
import { game, preferences, spotAt } from "./page.js";
import { flashShield } from "./paint.js";
import { onPress } from "./press.js";
import { draft } from "./keeper.js";
import { needsNoTip } from "./tips.js";

onPress((target) => {
  const spot = spotAt(target);
  if (!spot || !actions.takesPegs()) return null;
  const hasPeg = spot.peg !== OPEN;
  // The board may have moved on between the press and the release.
  const { game: gameId, row } = draft();
  const stillThere = () => !spot.inCurrentRow || (draft().game === gameId && draft().row === row);
  const ifStillPlaying = (act) => (...rest) =>
    actions.takesPegs() && stillThere() ? act(spot, ...rest) : undefined;
  return {
    element: spot.element,
    tap: ifStillPlaying(tap),
    hold: hasPeg && !spot.inPalette ? ifStillPlaying(lock) : undefined,
    ghost: hasPeg ? () => ghost(spot) : undefined,
    over: ifStillPlaying(over),
    drop: ifStillPlaying(drop),
  };
});

function tap(spot) {
  if (isNoting()) mark(spot);
  else if (spot.inCurrentRow) actions.tapHole(spot.hole);
  else if (spot.peg !== OPEN) actions.choose(spot.peg);
}

const lock = ({ hole, peg }) => actions.lock(hole, peg);

function ghost({ element, peg, inCurrentRow }) {
  element.classList.toggle("is-lifted", inCurrentRow);
  flashShield();
  const copy = document.createElement("span");
  copy.className = "hole";
  copy.dataset.peg = peg;
  return copy;
}

function over(from, under, ghost) {
  ghost.classList.toggle("is-leaving", from.inCurrentRow && !under?.closest(".is-current"));
  game.querySelector(".is-target")?.classList.remove("is-target");
  const to = spotAt(under);
  if (to?.inCurrentRow) to.element.classList.add("is-target");
}

function drop(from, under) {
  if (from.inCurrentRow) needsNoTip("drag");
  const to = spotAt(under);
  if (!to?.inCurrentRow) {
    if (from.inCurrentRow && !under?.closest(".is-current")) actions.remove(from.hole);
  } else if (!from.inCurrentRow || preferences.dragging === "copies") {
    actions.place(to.hole, from.peg);
  } else if (to.hole !== from.hole) {
    actions.move(from.hole, to.hole);
  }
}
