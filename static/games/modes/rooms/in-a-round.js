// What any board in a room does: it opens with the round, and leaves once that is over.

import "../../board/main.js";
import { waiting } from "../../board/keeper.js";
import { savedDraft } from "../../board/page.js";
import { refresh } from "../../board/sending.js";
import { play } from "../../board/sound.js";
import { clearPassing, showStatus } from "../../board/status.js";
import { goTo } from "../../watching.js";
import { keepAwake } from "./awake.js";
import { follow, room } from "./live.js";

const LAST_LOOK_MS = 2500; // at one's own board, once the round is over

const countdown = document.getElementById("countdown");
let leavesAt;

const holdKeys = (event) => event.stopImmediatePropagation();

/** `onAnswer()` follows each answer to a request for news. */
export function followTheRound({ onAnswer }) {
  if (countdown) {
    addEventListener("keydown", holdKeys, true);
    showStatus(document.getElementById("get-ready").textContent, "waiting");
  }
  keepAwake(true);
  const showNews = (text) => showStatus(text, "about-the-row");
  // The round goes on for those with no clock, but this board's time may be up.
  const onClockStopped = () => savedDraft().phase !== "over" && refresh();
  follow({ showNews, onStart: open, onAnswer, onGo: leave, onClockStopped });
  if (!countdown && savedDraft().row === 1 && !savedDraft().stamp) play("go");
}

function open() {
  if (!countdown?.isConnected) return;
  countdown.remove();
  removeEventListener("keydown", holdKeys, true);
  clearPassing(".is-waiting");
  play("go");
}

function leave(address) {
  const hasNothingToShow = savedDraft().phase === "placing" || countdown?.isConnected;
  if (hasNothingToShow || address.startsWith("/board/")) return goTo(address);
  // The board stays until it has said what came of a row that was still on its way.
  if (leavesAt && waiting().length) leavesAt = performance.now() + LAST_LOOK_MS;
  if (performance.now() >= leavesAt) return goTo(address);
  if (leavesAt) return;
  room.toggleAttribute("data-over", true); // Its clock and places are out of date.
  clearPassing(".is-about-the-row");
  leavesAt = performance.now() + LAST_LOOK_MS;
  if (savedDraft().phase !== "over" || !document.querySelector("#secret .hole")) refresh();
}
