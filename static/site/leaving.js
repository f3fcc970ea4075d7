// Before a form or a link leaves the page: moves that wait go first, and with no connection the
// page stays, with all that was typed into it.

import { boardsWithMoves, sendLeftBehind } from "../games/board/left-behind.js";
import { removeNotice, showNotice } from "./notice.js";

const { offline, movesWait } = document.getElementById("notices").dataset;

let isLetThrough = false;
let isChecking = false;

addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method === "dialog" || (navigator.onLine && !boardsWithMoves().length)) return;
  holdBack(event, () => form.requestSubmit(submitter), "afterMoves" in form.dataset);
});

addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (link && !navigator.onLine) holdBack(event, () => link.click());
});

document.addEventListener("htmx:sendError", ({ detail: { requestConfig } }) => {
  if (requestConfig.boosted || requestConfig.triggeringEvent?.type === "submit") {
    showNotice(offline);
  }
});

for (const name of ["pointerdown", "keydown", "online"]) addEventListener(name, removeNotice);

/** `afterMoves` is for a form that would cost the player those moves, and so must wait for them. */
async function holdBack(event, goOn, afterMoves = false) {
  if (isLetThrough || event.defaultPrevented) return;
  event.preventDefault();
  if (isChecking) return;
  isChecking = true;
  // A browser with no network at all still reaches a site on its own computer.
  const isReached = navigator.onLine || await fetch("/healthz").then(() => true, () => false);
  const areSent = isReached && await sendLeftBehind();
  // A form cannot be sent again from within its own submit event.
  await new Promise((resolve) => setTimeout(resolve));
  isChecking = false;
  if (!isReached) return showNotice(offline);
  if (afterMoves && !areSent) return showNotice(movesWait);
  isLetThrough = true;
  goOn();
  isLetThrough = false;
}
