// What a tap, a long press or a drag does to a peg.

import * as actions from "./actions.js";
import { OPEN } from "./hand.js";
import { isNoting, mark } from "./notes.js";
import { game, preferences, spotAt } from "./page.js";
import { flashShield } from "./paint.js";
import { onPress } from "./press.js";
import { hand } from "./sending.js";
import { needsNoTip } from "./tips.js";

onPress((target) => {
  const spot = spotAt(target);
  if (!spot || !actions.takesPegs()) return null;
  const hasPeg = spot.peg !== OPEN;
  // The board may have moved on between the press and the release.
  const { game: gameId, row } = hand();
  const stillThere = () => !spot.inHand || (hand().game === gameId && hand().row === row);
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
  else if (spot.inHand) actions.tapHole(spot.hole);
  else if (spot.peg !== OPEN) actions.choose(spot.peg);
}

const lock = ({ hole, peg }) => actions.lock(hole, peg);

function ghost({ element, peg, inHand }) {
  element.classList.toggle("is-lifted", inHand);
  flashShield();
  const copy = document.createElement("span");
  copy.className = "hole";
  copy.dataset.peg = peg;
  return copy;
}

function over(from, under, ghost) {
  ghost.classList.toggle("is-leaving", from.inHand && !under?.closest(".is-current"));
  game.querySelector(".is-target")?.classList.remove("is-target");
  const to = spotAt(under);
  if (to?.inHand) to.element.classList.add("is-target");
}

function drop(from, under) {
  if (from.inHand) needsNoTip("drag");
  const to = spotAt(under);
  if (!to?.inHand) {
    if (from.inHand && !under?.closest(".is-current")) actions.remove(from.hole);
  } else if (!from.inHand || preferences.dragging === "copies") {
    actions.place(to.hole, from.peg);
  } else if (to.hole !== from.hole) {
    actions.move(from.hole, to.hole);
  }
}
