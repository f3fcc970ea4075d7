// Stepping through a finished game. The page holds every row's analysis, so none is fetched.

import "../site/site.js";

const SWIPE_PX = 50;
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };
const STEPS_ON_THE_BOARD = { ArrowDown: -1, ArrowUp: 1 };

const main = document.querySelector("main");
const links = () => [...main.querySelectorAll(".board-marker a")];
const chosen = () => links().findIndex((link) => link.hasAttribute("aria-current")) + 1;
const rowIn = (address) => Number(new URL(address).searchParams.get("row"));

function choose(row) {
  const all = links();
  if (!all[row - 1]) return;
  const followsTheFocus = all.includes(document.activeElement);
  all[chosen() - 1].removeAttribute("aria-current");
  all[row - 1].setAttribute("aria-current", "true");
  if (followsTheFocus) all[row - 1].focus({ preventScroll: true });
  for (const cards of main.querySelectorAll("[data-about]")) {
    cards.hidden = Number(cards.dataset.about) !== row;
  }
  leadTo("previous", row - 1 || all.length);
  leadTo("next", row % all.length + 1);
  tell(row);
  history.replaceState(null, "", `?row=${row}`);
}

function leadTo(id, row) {
  const link = document.getElementById(id);
  if (!link) return;
  link.href = `?row=${row}`;
  link.querySelector("b").textContent = row;
}

function tell(row, before = "") {
  const label = main.querySelector(`[data-row="${row}"]`).getAttribute("aria-label");
  const said = main.querySelectorAll(`[data-about="${row}"] .review-row > :is(h2, p)`);
  const parts = [before, label, ...[...said].map(({ textContent }) => textContent.trim())];
  document.getElementById("told").textContent = parts.filter(Boolean).join(". ");
}

// Before the site's own listener, which would hold a link back with no connection.
main.addEventListener("click", (event) => {
  const link = event.target.closest(".review-board a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  choose(rowIn(link.href));
});

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("dialog")) return;
  const isOnTheBoard = event.target.closest(".review-board");
  const step = STEPS[event.key] ?? (isOnTheBoard && STEPS_ON_THE_BOARD[event.key]);
  if (!step) return;
  event.preventDefault();
  choose(chosen() + step);
});

let touchedAt;

main.addEventListener("touchstart", ({ touches }) => {
  touchedAt = touches.length === 1 && { x: touches[0].clientX, y: touches[0].clientY };
}, { passive: true });

/** How far a touch has gone to the side, or 0 if it goes up or down. */
function across({ clientX, clientY }) {
  if (!touchedAt || visualViewport.scale > 1) return 0;
  const distance = clientX - touchedAt.x;
  return Math.abs(distance) > 2 * Math.abs(clientY - touchedAt.y) ? distance : 0;
}

// Chromium would take a swipe for a fling, and use up the next tap on stopping that.
main.addEventListener("touchmove", (event) => {
  if (event.cancelable && across(event.touches[0])) event.preventDefault();
}, { passive: false });

main.addEventListener("touchend", ({ changedTouches: [touch] }) => {
  if (Math.abs(across(touch)) > SWIPE_PX) choose(chosen() - Math.sign(across(touch)));
});

// The marks come with the worst row chosen, unless the player has chosen one meanwhile.
main.addEventListener("htmx:afterSettle", () => {
  choose(rowIn(location.href));
  tell(chosen(), main.querySelector(".review-verdict h2").textContent);
});
