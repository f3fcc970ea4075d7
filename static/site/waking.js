// A page that was left open catches up when it is looked at again, and at midnight.

import { boardsWithMoves, sendLeftBehind } from "../games/board/left-behind.js";
import { cookie } from "./cookies.js";

const MINUTE_MS = 60000;

export function onWaking(catchUp) {
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  addEventListener("online", catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
}

const main = document.querySelector("main");
const asLoaded = main.matches("[data-keep-current]") && contentOf(main);
const playerAsLoaded = cookie("mastermind_player");

async function catchUp() {
  await sendLeftBehind();
  // Someone else plays now. A page with something typed into it is still taken for its own player.
  const hasSwitched = cookie("mastermind_player") !== playerAsLoaded;
  if (hasSwitched && navigator.onLine && main.querySelector("#draft")) return location.reload();
  if (!asLoaded) return;
  const response = await fetch(location.href).catch(() => null);
  if (!response?.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const present = page.querySelector("main");
  if (present && contentOf(present) !== asLoaded) {
    location.replace(location.pathname + location.search);
  }
}

/** Less what differs each time that the page is made. */
function contentOf(element) {
  const copy = element.cloneNode(true);
  const passing = "noscript, [role=alert], [name=csrfmiddlewaretoken], [name=showing]";
  for (const part of copy.querySelectorAll(passing)) part.remove();
  return copy.innerHTML.replace(/\s+/g, " ");
}

onWaking(catchUp);
if (boardsWithMoves().length) catchUp();

let today = new Date().getDate();
setInterval(() => {
  if (today === new Date().getDate()) return;
  today = new Date().getDate();
  catchUp();
}, MINUTE_MS);
