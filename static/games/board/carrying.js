// What the server does not know has to be carried across a swap: the chosen colour, the focus,
// and what is unfolded.

import { events } from "./keeper.js";
import { refocus } from "./notes.js";
import { chosenColour, currentHoles, game, savedDraft, spotAt, swatch } from "./page.js";
import { announce } from "./status.js";

const FOLDS = ["#who", ".board-band details"];
const STEP_BUTTONS = ["previous-step", "next-step"];

let before;
let sender; // If its answer is late, the line that says so takes the place of a step's button.

events.addEventListener("send", () => (sender = document.activeElement));

events.addEventListener("beforeSwap", () => {
  const hasGone = sender && !sender.isConnected && document.activeElement === document.body;
  const focus = hasGone ? sender : document.activeElement;
  sender = undefined;
  const unfolded = FOLDS.filter((fold) => document.querySelector(fold)?.open);
  before = { ...savedDraft(), colour: chosenColour(), focus, spot: spotAt(focus), unfolded };
});

events.addEventListener("afterSwap", () => {
  // Only within one phase: the colour that the codemaker chose last is part of the secret.
  const saved = savedDraft();
  const samePhase = saved.game === before.game && saved.phase === before.phase;
  if (!samePhase) announce("");
  else if (swatch(before.colour)) swatch(before.colour).firstElementChild.checked = true;
  for (const fold of samePhase ? before.unfolded : []) {
    document.querySelector(fold)?.toggleAttribute("open", true);
  }
  if (!before.focus.isConnected && document.activeElement === document.body) {
    game.focus({ preventScroll: true });
    refocus(before.spot);
    if (STEP_BUTTONS.includes(before.focus.id)) document.getElementById(before.focus.id)?.focus();
    if (samePhase && saved.row === before.row && before.spot?.inCurrentRow) {
      currentHoles()[before.spot.hole]?.firstElementChild.focus({ preventScroll: true });
    }
  }
});
