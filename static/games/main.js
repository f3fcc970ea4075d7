// The board's entry point: it loads the inputs, and keeps the page in step with the server.

import "./buttons.js";
import "./keyboard.js";
import "./pointer.js";
import { repaint } from "./actions.js";
import { events, refresh, resume } from "./outbox.js";
import { chosenColour, game, handForm, savedHand, swatch } from "./page.js";
import { play } from "./sound.js";

let before;

// What the server does not know has to be carried across a swap: the chosen colour and the focus.
document.addEventListener("htmx:beforeSwap", () => {
  before = { game: savedHand().game, colour: chosenColour(), focus: document.activeElement };
});

document.addEventListener("htmx:afterSwap", () => {
  const saved = savedHand();
  const over = saved.phase === "over";
  const chosen = saved.game === before.game && !over && swatch(before.colour);
  if (chosen) chosen.firstElementChild.checked = true;
  if (!before.focus.isConnected && document.activeElement === document.body) {
    game.focus({ preventScroll: true });
  }
});

events.addEventListener("answer", ({ detail }) => {
  repaint();
  if (detail.answered) play(handForm().dataset.event);
});

// Another tab may have played on, and Back may bring a page from before a change of preferences.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

resume();
repaint();
