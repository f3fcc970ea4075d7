// Each gesture gets one tip, when it would first be of use, and a row gets one tip at most.

import { nextFrameDrawn } from "./frames.js";
import { draftForm, guesses, moveUrl } from "./page.js";
import { draft, send, waiting } from "./keeper.js";
import { word } from "./status.js";
import { tipsFor } from "./tip-rules.js";

const known = new Set(); // shown on this page, or done without being told
let shownIn;

export const needsNoTip = (name) => known.add(name);

export async function offerTip(before, after) {
  await nextFrameDrawn();
  const bubble = document.getElementById("tip");
  const row = `${after.game} ${after.row}`;
  // A hint that is on its way would take the tip's place before it is read.
  if (!bubble || row === shownIn || waiting("confirm").length) return;
  if (row !== `${draft().game} ${draft().row}`) return;
  const { tipsSeen } = draftForm().dataset;
  const isNews = (name) => !known.has(name) && !tipsSeen.split(" ").includes(name);
  const tip = tipsFor(before, after, guesses()).find(isNews);
  if (!tip) return;
  const line = Object.assign(document.createElement("p"), { textContent: word(`tip-${tip}`) });
  bubble.replaceChildren(line);
  // With too few free rows it is not in view, and is kept for another game.
  const { visibility, display } = getComputedStyle(bubble);
  if (visibility === "hidden" || display === "none") return clearTip();
  shownIn = row;
  known.add(tip);
  send({ kind: "tip", game: after.game, url: moveUrl("tip"), fields: { tip } });
}

export const clearTip = () => document.getElementById("tip")?.replaceChildren();
