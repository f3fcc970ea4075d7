// What every page of a room has: its news, its clock, and a word when a rival finishes.

import { play } from "../../board/sound.js";
import { watch } from "../../watching.js";

const TICK_MS = 100;
const HURRY_SECONDS = 10;
const LONGEST_DELAY_MS = 4000;

export const room = document.getElementById("room");

// By this page's own steady clock, from the times that the server says are left.
let startsAt;
let endsAt;
let startTimer;
let lastSecond;
let finished;
let awaitsLastCall;

/**
 * `showNews(text)` shows a line of news. `onStart()` comes as the countdown ends, without waiting
 * for the server. The rest is as for `watch`.
 */
export function follow({ showNews, onStart, onAnswer, onGo, onClockStopped }) {
  function setTimes(startsIn, endsIn, toldAt) {
    const wasCountingDown = startsAt !== undefined;
    startsAt = truer(startsAt, startsIn, toldAt);
    endsAt = truer(endsAt, endsIn, toldAt);
    clearTimeout(startTimer);
    if (startsAt) startTimer = setTimeout(start, Math.ceil(startsAt - performance.now()));
    else if (wasCountingDown) onStart?.();
    paintClock();
  }

  function start() {
    startsAt = undefined;
    paintClock();
    (onStart ?? ask)();
  }

  const loadedAt = performance.getEntriesByType("navigation")[0]?.responseStart;
  setTimes(room.dataset.startsIn, room.dataset.endsIn, loadedAt || performance.now());
  const ask = watch(room, {
    onGo,
    onAnswer(headers) {
      const hadAClock = endsAt !== undefined;
      const left = [headers.get("Mastermind-Countdown"), headers.get("Mastermind-Clock")];
      setTimes(...left, performance.now());
      if (hadAClock && endsAt === undefined) onClockStopped?.();
      const news = [...newlyFinished(), ...(isLastCallNew() ? [room.dataset.lastCall] : [])];
      if (news.length) {
        showNews(news.join(" "));
        play("rival");
      }
      onAnswer?.();
    },
  });
  setInterval(() => tick(ask), TICK_MS);
}

/** An answer is a little old when it arrives, so of two that nearly agree the earlier is truer. */
function truer(known, milliseconds, toldAt) {
  const told = milliseconds ? toldAt + Number(milliseconds) : undefined;
  return Math.abs(told - known) < LONGEST_DELAY_MS ? Math.min(told, known) : told;
}

function secondsLeft() {
  const until = startsAt ?? endsAt;
  return until && Math.max(0, Math.ceil((until - performance.now()) / 1000));
}

function tick(ask) {
  const seconds = secondsLeft();
  if (seconds === lastSecond) return;
  lastSecond = seconds;
  paintClock();
  if (seconds === 0 && !startsAt) ask();
  else if (seconds && seconds <= HURRY_SECONDS) play("tick");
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
  const countdown = startsAt && document.querySelector("[data-countdown]");
  if (countdown && seconds && countdown.textContent !== String(seconds)) {
    countdown.replaceChildren(
      Object.assign(document.createElement("span"), { textContent: seconds }),
    );
  }
}

/** A round has one at most, though its clock may stop, and start again for a latecomer. */
function isLastCallNew() {
  const isNew = awaitsLastCall && endsAt;
  const clock = document.querySelector("[data-awaits-last-call]");
  if (endsAt) clock?.removeAttribute("data-awaits-last-call");
  awaitsLastCall = clock && !endsAt;
  return isNew;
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
