// The board's entry point: it loads the inputs, and keeps the page in step with the server.

import "../../site/site.js";
import { onWaking } from "../../site/waking.js";
import "./buttons.js";
import "./carrying.js";
import "./gestures.js";
import "./keyboard.js";
import "./marker.js";
import { repaint } from "./actions.js";
import { events } from "./keeper.js";
import { buzz, landPins } from "./landing.js";
import { draftForm, game, preferences } from "./page.js";
import { coverSecret } from "./secret.js";
import { refresh, resume } from "./sending.js";
import { play } from "./sound.js";
import { revealStatus } from "./status.js";

const scoredRows = () => [...game.querySelectorAll("#board .is-scored")];
const progress = () => ({ id: draftForm()?.dataset.game, rows: scoredRows().length });
let shown = progress();

// Whoever confirmed the row: it may be another tab, or someone else in a team.
events.addEventListener("afterSwap", () => {
  const before = shown;
  shown = progress();
  if (shown.id !== before.id || shown.rows <= before.rows) return;
  landPins(scoredRows().at(-1));
  if (game.querySelector(".board-ending.is-won")) buzz();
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
