// Keeping the secret from whoever gets the device next: at once, and in every window.

import { events, waiting } from "./keeper.js";
import { readAnswer } from "./outbox.js";
import { draftForm, game, savedDraft } from "./page.js";
import { refresh } from "./sending.js";
import { word } from "./status.js";

const LOOK_EVERY_MS = 2000;

const windows = new BroadcastChannel("mastermind-secret");

let isCoveredElsewhere = false;

const showsSecret = () => game.querySelector("#secret .hole") && savedDraft().phase !== "over";

export function coverSecret() {
  const isCovered = isCoveredElsewhere || waiting().some((move) => move.covers);
  game.classList.toggle("is-secret-covered", isCovered);
  if (!waiting("close-shield").length) return;
  const secret = document.getElementById("secret");
  secret.setAttribute("aria-label", word("secretHidden"));
  secret.querySelector(".board-holes").replaceChildren();
  game.querySelector("#message .visually-hidden")?.remove();
}

events.addEventListener("send", ({ detail: { move } }) => {
  if (!move.covers) return;
  coverSecret();
  windows.postMessage({ game: move.game, isStored: false });
});

events.addEventListener("answer", ({ detail: { move, taken } }) => {
  if (taken) isCoveredElsewhere = false;
  coverSecret();
  if (move.covers) windows.postMessage({ game: move.game, isStored: true });
});

windows.addEventListener("message", ({ data }) => {
  if (!showsSecret() || data.game !== savedDraft().game) return;
  isCoveredElsewhere = true;
  coverSecret();
  if (data.isStored) refresh();
});

// An account's other device hears no such message, and so asks.
setInterval(async () => {
  if (document.hidden || !draftForm() || savedDraft().phase !== "placing") return;
  const asked = { method: "HEAD", headers: { "HX-Request": "true" } };
  const response = await fetch(location.pathname, asked).catch(() => null);
  const { stored } = readAnswer(response?.status, (name) => response?.headers.get(name));
  if (!stored || !draftForm()) return;
  if (stored.game !== savedDraft().game || stored.phase !== savedDraft().phase) refresh();
}, LOOK_EVERY_MS);
