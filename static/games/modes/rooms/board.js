// A board in a room: the usual board, under a strip of rivals.

import "../../board/main.js";
import { savedDraft } from "../../board/page.js";
import { waiting } from "../../board/keeper.js";
import { refresh } from "../../board/sending.js";
import { play } from "../../board/sound.js";
import { clearPassing, showStatus } from "../../board/status.js";
import { goTo } from "../../watching.js";
import { keepAwake } from "./awake.js";
import { follow, room } from "./live.js";

const LAST_LOOK_MS = 2500; // at one's own board, once the round is over

const toggle = document.getElementById("all-rivals");
const place = document.getElementById("place");
const countdown = document.getElementById("countdown");
let leavesAt;

const holdKeys = (event) => event.stopImmediatePropagation();

if (countdown) {
  addEventListener("keydown", holdKeys, true);
  showStatus(document.getElementById("get-ready").textContent, "waiting");
}
keepAwake(true);

follow({
  showNews: (text) => showStatus(text, "about-the-row"),
  onStart() {
    if (!countdown?.isConnected) return;
    countdown.remove();
    removeEventListener("keydown", holdKeys, true);
    clearPassing(".is-waiting");
    play("go");
  },
  onAnswer() {
    const rivals = [...document.getElementById("room-boards").children];
    const own = rivals.findIndex((rival) => rival.matches(".own")) + 1;
    const isRace = own && rivals.length > 1 && document.querySelector("#game .is-scored");
    const text = place.dataset.words.replace("#1", own).replace("#2", rivals.length);
    place.textContent = isRace ? text : "";
  },
  onGo(address) {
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
  },
});

room.addEventListener("click", ({ target }) => {
  if (!target.closest("dialog")) {
    toggle.setAttribute("aria-expanded", toggle.matches("[aria-expanded=false]"));
  }
});

addEventListener("pointerdown", ({ target }) => {
  if (!room.contains(target)) toggle.setAttribute("aria-expanded", false);
});

addEventListener(
  "keydown",
  ({ key }) => key === "Escape" && toggle.setAttribute("aria-expanded", false),
);

if (!countdown && savedDraft().row === 1 && !savedDraft().stamp) play("go");
