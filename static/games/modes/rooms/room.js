// The room's own page, and the big screen.

import { play } from "../../board/sound.js";
import { keepAwake } from "./awake.js";
import { follow } from "./live.js";

const TUNES = { reveal: "reveal", podium: "podium", open: "go" };
const IN_A_ROUND = ["placing", "countdown", "open"];

const top = document.getElementById("room-top");
const isBigScreen = Boolean(top.closest(".screen"));
let step;
let seats = countSeats();

function countSeats() {
  return document.querySelectorAll(".room-seats li, .screen-seats li").length;
}

follow({
  showNews: (text) => (document.getElementById("room-status").textContent = text),
  onAnswer() {
    const { stage } = top.dataset;
    keepAwake(isBigScreen || IN_A_ROUND.includes(stage));
    const present = `${top.dataset.step} ${stage}`;
    if (present !== step) {
      play(TUNES[stage]);
      if (step) scrollTo(0, 0);
    } else if (stage === "lobby" && countSeats() > seats) {
      play("joined");
    }
    [step, seats] = [present, countSeats()];
  },
});
