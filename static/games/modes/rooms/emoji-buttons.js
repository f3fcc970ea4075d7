// Sending an emoji, without leaving the page. One that cannot be sent now is not sent later.

import { showNotice } from "../../../site/notice.js";

// So a double tap sends one, and no tapping meets the server's limit.
const REST_MS = 1000;
const TIMEOUT_MS = 4000;

const form = document.getElementById("in-room");
let isResting = false;

addEventListener("click", async (event) => {
  const button = event.target.closest(".emoji-buttons button");
  if (!button) return;
  event.preventDefault();
  if (isResting) return;
  isResting = true;
  const buttons = button.parentElement;
  buttons.classList.add("is-resting");
  const refusal = await send(button).catch(() => null) ??
    document.getElementById("notices").dataset.offline;
  if (refusal) showNotice(refusal);
  setTimeout(() => {
    isResting = false;
    buttons.classList.remove("is-resting");
  }, REST_MS);
});

/** Returns the reason for a refusal, and null for an answer that is not the site's. */
async function send({ formAction, name, value }) {
  const body = new URLSearchParams([...new FormData(form), [name, value]]);
  const request = new AbortController();
  setTimeout(() => request.abort(), TIMEOUT_MS);
  const headers = { "HX-Request": "true" };
  const answer = await fetch(formAction, { method: "POST", body, headers, signal: request.signal });
  if (answer.ok) return "";
  return answer.headers.has("Mastermind-Error") ? answer.text() : null;
}
