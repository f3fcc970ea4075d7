// The status line. All wording comes from the server, already translated.

import { nextFrameDrawn } from "./frames.js";

const words = JSON.parse(document.getElementById("words").textContent);
const message = document.getElementById("message");
const spoken = document.getElementById("spoken");
const unsaved = document.getElementById("unsaved");

export const word = (name, values = {}) =>
  words[name].replace(/%\((\w+)\)s/g, (_, key) => values[key]);

/** What the board says while it waits for a move of this kind, if anything. */
export const waitingWord = (kind) => words.waitingFor[kind];

// Lines that hold only for a while, and then give way to the one whose place they took.
const PASSING = ".is-refusal, .is-outage, .is-waiting, .is-about-the-row, .is-step";

let standing = message.firstElementChild;

export function showStatus(text, tone = "plain") {
  const repeats = tone === "outage" || tone === "waiting"; // Each retry would be announced.
  if (repeats && message.textContent === text) return;
  const line = document.createElement("span");
  line.className = `is-${tone}`;
  line.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  message.replaceChildren(line);
}

export function offerSignIn(text) {
  showStatus(text, "signed-out");
  const link = Object.assign(document.createElement("a"), { href: words.signInAddress });
  link.textContent = words.signIn;
  message.firstElementChild.append(" ", link);
}

/** For screen readers alone: what the board shows plainly enough. */
export async function announce(text) {
  await nextFrameDrawn(); // New text in the board has all its rows styled again.
  spoken.textContent = text;
}

/** By default, the lines that a change to the row makes untrue. */
export function clearPassing(selector = ".is-refusal, .is-about-the-row, .is-step") {
  if (!message.querySelector(selector)) return;
  message.replaceChildren(!standing || standing.matches(PASSING) ? "" : standing);
}

/** For when the server has just written the line. */
export function keepStandingLine() {
  standing = message.querySelector(`:scope > :not(${PASSING})`) ?? standing;
}

/** For when the board has moved on, and the line is about an earlier row or game. */
export function forgetStandingLine() {
  standing = undefined;
}

/** Brings the line into view. A step in a game goes over the rows ahead if they have room for it. */
export function revealStatus() {
  const card = message.querySelector(".is-step");
  card?.classList.add("is-raised");
  const isCovered = (row) => row.getBoundingClientRect().top < card.getBoundingClientRect().bottom;
  if (card && [...document.querySelectorAll(".board-row:not(.is-ahead)")].some(isCovered)) {
    card.classList.remove("is-raised");
  }
  (card ?? message.parentElement).scrollIntoView({ block: "nearest" });
}

message.addEventListener("click", ({ target }) => {
  if (target.id !== "close-step") return;
  clearPassing();
  document.getElementById("game").focus({ preventScroll: true });
});

export function showUnsaved(shown) {
  if (shown !== Boolean(unsaved.textContent)) unsaved.textContent = shown ? word("notSaved") : "";
}
