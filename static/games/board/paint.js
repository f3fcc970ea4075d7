// Showing the player's input at once, over whatever the server last rendered.

import { holdsPegs, isCodeRow, OPEN } from "./hand.js";
import { currentHoles, game, holesOf, preferences, swatch } from "./page.js";
import { word } from "./status.js";

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const pegName = (peg) => (peg === OPEN ? word("empty") : swatch(peg).dataset.name);

export const holeName = (hand, hole) =>
  word(isCodeRow(hand) ? "secretHole" : "hole", {
    row: hand.row,
    hole: hole + 1,
    peg: pegName(hand.pegs[hole]),
  });

/** `sent` holds the rows that are confirmed and not yet answered. */
export function paint(hand, sent) {
  if (hand.phase === "scoring") paintTray(hand);
  if (!holdsPegs(hand)) return;
  const free = game.querySelector(".board-free");
  if (free) free.dataset.free = Math.max(0, free.closest("[data-rows]").dataset.rows - hand.row);
  for (const row of game.querySelectorAll("[data-row]:not(.is-scored, .is-unscored)")) {
    const number = Number(row.dataset.row);
    const confirmed = sent.findLast((other) => other.row === number && number < hand.row);
    const isCurrent = number === hand.row;
    row.classList.toggle("is-waiting", Boolean(confirmed));
    row.classList.toggle("is-current", isCurrent);
    row.classList.toggle("is-ahead", !confirmed && !isCurrent);

    const pegs = isCurrent ? hand.pegs : confirmed?.pegs ?? hand.pinned;
    holesOf(row).forEach((element, hole) => {
      element.dataset.peg = pegs[hole];
      element.classList.toggle("is-next", isCurrent && hole === pegs.indexOf(OPEN));
      const isLocked = isCurrent && pegs[hole] !== OPEN && pegs[hole] === hand.pinned[hole];
      element.classList.toggle("is-locked", isLocked);
      if (isCurrent) paintButton(element, hand, hole, isLocked);
      else element.replaceChildren();
    });
  }
}

/** A row that is not answered yet may win, and a question must not say otherwise. */
export function paintQuestions(aRowWaits) {
  for (const text of document.querySelectorAll("[data-if-a-row-waits]")) {
    text.dataset.otherwise ??= text.textContent;
    const wanted = aRowWaits ? text.dataset.ifARowWaits : text.dataset.otherwise;
    if (text.textContent !== wanted) text.textContent = wanted;
  }
}

function paintButton(element, hand, hole, isLocked) {
  const button = element.firstElementChild ?? element.appendChild(document.createElement("button"));
  button.setAttribute("aria-label", holeName(hand, hole));
  if (isLocked) button.setAttribute("aria-describedby", "is-locked");
  else button.removeAttribute("aria-describedby");
}

function paintTray({ pins }) {
  game.querySelectorAll(".board-pin-tray button").forEach((button, hole) => {
    const pin = pins[hole];
    if (button.matches(".is-by-hole *")) {
      button.firstElementChild.dataset.pin = pin ?? OPEN;
      return button.setAttribute("aria-label", word(`inHole${pin ?? OPEN}`, { hole: hole + 1 }));
    }
    if (!pin && button === document.activeElement) game.focus({ preventScroll: true });
    button.firstElementChild.dataset.pin = pin ?? OPEN;
    button.disabled = !pin;
    button.setAttribute("aria-hidden", !pin);
    button.setAttribute("aria-label", pin ? word(pin === "b" ? "blackPin" : "whitePin") : "");
  });
}

/** Pegs that were not there before drop into their holes. */
export function dropPegs(before, after) {
  if (stillness.matches) return;
  currentHoles().forEach((element, hole) => {
    if (after.pegs[hole] === before.pegs[hole] || after.pegs[hole] === OPEN) return;
    for (const pseudoElement of ["::before", "::after"]) {
      element.animate({ scale: [1.25, 1] }, { duration: 120, easing: "ease-in", pseudoElement });
    }
  });
}

/** The same for every colour, so it says nothing about the secret. */
export function flashShield() {
  if (preferences.flash !== "on" || stillness.matches) return;
  game.querySelector(".board-shield").animate({ filter: ["brightness(1.7)", "none"] }, 350);
}
