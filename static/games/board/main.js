// The board's entry point: it loads the inputs, and keeps the page in step with the server.

import "../../site/site.js";
import { onWaking } from "../../site/waking.js";
import "./buttons.js";
import "./gestures.js";
import "./keyboard.js";
import "./marker.js";
import { repaint } from "./actions.js";
import { events, refresh, resume } from "./sending.js";
import { refocus } from "./notes.js";
import {
  chosenColour,
  currentHoles,
  draftForm,
  game,
  preferences,
  savedDraft,
  spotAt,
  swatch,
} from "./page.js";
import { coverSecret } from "./secret.js";
import { play } from "./sound.js";
import { announce, revealStatus } from "./status.js";

const FOLDS = ["#who", ".board-band details"];
const STEP_BUTTONS = ["previous-step", "next-step"];

let before;

// What the server does not know has to be carried across a swap: the chosen colour, the focus,
// and what is unfolded.
events.addEventListener("beforeSwap", () => {
  const focus = document.activeElement;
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

events.addEventListener("answer", ({ detail }) => {
  const { theme, ...others } = document.getElementById("preferences").dataset;
  Object.assign(preferences, others);
  document.documentElement.dataset.theme = theme;
  repaint();
  const { event, address } = draftForm().dataset;
  if (detail.taken) play(event);
  if (detail.move.kind === "explain-step") revealStatus();
  if (address !== location.pathname) location.replace(address);
});

// A page that Back may bring up again keeps no secret.
addEventListener("pagehide", () => game.replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Another tab may have played on.
onWaking(() => draftForm() && refresh());

resume();
coverSecret();
repaint();
