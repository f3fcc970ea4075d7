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
import { draftForm, game, preferences } from "./page.js";
import { coverSecret } from "./secret.js";
import { refresh, resume } from "./sending.js";
import { play } from "./sound.js";
import { revealStatus } from "./status.js";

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
