// What every page of a room has: its news, its clock, and a word when a rival finishes.

import { play } from "../../board/sound.js";
import { watch } from "../../watching.js";

const TICK_MS = 100;
const HURRY_SECONDS = 10;

export const room = document.getElementById("room");

let endsAt; // by this page's own steady clock, from the time that the server says is left
let lastSecond;
let finished;

/** `showNews(text)` shows a line of news. The rest is as for `watch`. */
export function follow({ showNews, onAnswer, onGo }) {
  setClock(room.dataset.left || null);
  const ask = watch(room, {
    onGo,
    onAnswer(headers) {
      const hadNone = endsAt === undefined;
      setClock(headers.get("Mastermind-Clock"));
      const isLastCall = hadNone && endsAt && finished && document.querySelector("[data-clock]");
      const news = [...newlyFinished(), ...(isLastCall ? [room.dataset.lastCall] : [])];
      if (news.length) {
        showNews(news.join(" "));
        play("rival");
      }
      onAnswer?.();
    },
  });
  setInterval(() => tick(ask), TICK_MS);
}

function setClock(milliseconds) {
  const told = milliseconds === null ? undefined : performance.now() + Number(milliseconds);
  // An answer is a little old when it arrives, so of two that nearly agree the earlier is truer.
  endsAt = Math.abs(told - endsAt) < 500 ? Math.min(told, endsAt) : told;
  paintClock();
}

const secondsLeft = () => endsAt && Math.max(0, Math.ceil((endsAt - performance.now()) / 1000));

function tick(ask) {
  const seconds = secondsLeft();
  if (seconds === lastSecond) return;
  lastSecond = seconds;
  paintClock();
  if (seconds === 0) ask();
  else if (seconds <= HURRY_SECONDS) play("tick");
}

function paintClock() {
  const seconds = secondsLeft();
  const clock = seconds === undefined
    ? ""
    : `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  for (const element of document.querySelectorAll("[data-clock]")) {
    if (element.textContent !== clock) element.textContent = clock;
    element.classList.toggle("hurry", seconds <= HURRY_SECONDS);
  }
  const countdown = document.querySelector("[data-countdown]");
  if (countdown && seconds && countdown.textContent !== String(seconds)) {
    countdown.replaceChildren(
      Object.assign(document.createElement("span"), { textContent: seconds }),
    );
  }
}

/** Those who had finished when the page was loaded, or whom the round's end stopped, are no news. */
function newlyFinished() {
  const before = finished;
  const rivals = [...document.querySelectorAll("[data-finish]")];
  finished = new Set(rivals.map(({ id }) => id));
  const isOver = document.querySelector("[data-stage]:not([data-stage=open])");
  const fresh = before && !isOver ? rivals.filter(({ id }) => !before.has(id)) : [];
  for (const rival of fresh) rival.classList.add("fresh");
  return fresh.map((rival) => rival.dataset.finish);
}
