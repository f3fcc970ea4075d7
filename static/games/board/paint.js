// Showing the player's input at once, over whatever the server last rendered.

import { nextFrameDrawn } from "./frames.js";
import { holdsPegs, isCodeRow, OPEN } from "./draft.js";
import { currentHoles, game, holesOf, preferences, swatch } from "./page.js";
import { word } from "./status.js";

const LOOKS = ["is-current", "is-waiting", "is-ahead"];

const painted = new WeakMap(); // by row
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export const pegName = (peg) => (peg === OPEN ? word("empty") : swatch(peg).dataset.name);

export const holeName = (draft, hole) =>
  word(isCodeRow(draft) ? "secretHole" : "hole", {
    row: draft.row,
    hole: hole + 1,
    peg: pegName(draft.pegs[hole]),
  });

/** `sent` holds the rows that are confirmed and not yet answered. */
export function paint(draft, sent) {
  if (draft.phase === "scoring") paintTray(draft);
  if (!holdsPegs(draft)) return;
  const free = game.querySelector(".board-free");
  if (free) free.dataset.free = Math.max(0, free.closest("[data-rows]").dataset.rows - draft.row);
  for (const row of game.querySelectorAll("[data-row]:not(.is-scored, .is-unscored)")) {
    const number = Number(row.dataset.row);
    const confirmed = sent.findLast((other) => other.row === number && number < draft.row);
    if (number === draft.row) paintRow(row, "is-current", draft.pegs, draft);
    else if (confirmed) paintRow(row, "is-waiting", confirmed.pegs);
    else paintRow(row, "is-ahead", draft.locked);
  }
}

/** `draft` is given for the current row. A row that would look as it does is left alone. */
function paintRow(row, look, pegs, draft) {
  const picture = `${look} ${pegs} ${draft?.locked}`;
  if (painted.get(row) === picture) return;
  painted.set(row, picture);
  for (const name of LOOKS) row.classList.toggle(name, name === look);
  paintLabel(row, look === "is-waiting" && pegs);
  holesOf(row).forEach((element, hole) => {
    const isLocked = pegs[hole] !== OPEN && pegs[hole] === draft?.locked[hole];
    element.dataset.peg = pegs[hole];
    element.classList.toggle("is-next", Boolean(draft) && hole === pegs.indexOf(OPEN));
    element.classList.toggle("is-locked", isLocked);
    if (draft) paintButton(element, draft, hole, isLocked);
    else element.replaceChildren();
  });
}

/** A row that waits for its hint is read out as one. `pegs` is false for any other. */
function paintLabel(row, pegs) {
  if (pegs) {
    const values = { row: row.dataset.row, pegs: [...pegs].map(pegName).join(", ") };
    row.setAttribute("role", "group");
    row.setAttribute("aria-label", word("waitingRow", values));
  } else if (row.matches(".board-row")) {
    row.removeAttribute("role");
    row.removeAttribute("aria-label");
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

function paintButton(element, draft, hole, isLocked) {
  const button = element.firstElementChild ?? element.appendChild(document.createElement("button"));
  button.setAttribute("aria-label", holeName(draft, hole));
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

/** Pegs that were not there before give a bounce, once they are seen. */
export async function bouncePegs(before, after) {
  if (stillness.matches) return;
  const isNew = (_, hole) => ![before.pegs[hole], OPEN].includes(after.pegs[hole]);
  const holes = currentHoles().filter(isNew);
  await nextFrameDrawn();
  for (const element of holes) {
    for (const pseudoElement of ["::before", "::after"]) {
      element.animate({ scale: [1, 1.2, 1] }, { duration: 140, pseudoElement });
    }
  }
}

/** The same for every colour, so it says nothing about the secret. */
export function flashShield() {
  if (preferences.flash !== "on" || stillness.matches) return;
  game.querySelector(".board-shield")?.animate({ filter: ["brightness(1.7)", "none"] }, 350);
}
