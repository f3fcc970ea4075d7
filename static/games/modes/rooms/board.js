// A board in a race: the usual board, under a strip of rivals.

import "./emoji-sky.js";
import { followTheRound } from "./in-a-round.js";
import { room } from "./live.js";

const toggle = document.getElementById("all-rivals");
const place = document.getElementById("place");

followTheRound({
  onAnswer() {
    const rivals = [...document.getElementById("room-boards").children];
    const own = rivals.findIndex((rival) => rival.matches(".own")) + 1;
    const isRace = own && rivals.length > 1 && rivals[own - 1].dataset.played !== "0";
    const text = place.dataset.words.replace("#1", own).replace("#2", rivals.length);
    place.textContent = isRace ? text : "";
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
