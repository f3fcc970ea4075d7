// The status line. All wording comes from the server, already translated.

const words = JSON.parse(document.getElementById("words").textContent);
const message = document.getElementById("message");
const unsaved = document.getElementById("unsaved");

export const word = (name, values = {}) =>
  words[name].replace(/%\((\w+)\)s/g, (_, key) => values[key]);

// What a refusal took the place of, to be shown again when the player has acted on it.
let standing = message.firstElementChild;

export function say(text, tone = "plain") {
  if (tone === "outage" && message.textContent === text) return; // Each retry would be announced.
  const line = document.createElement("span");
  line.className = tone;
  line.textContent = text.charAt(0).toUpperCase() + text.slice(1);
  message.replaceChildren(line);
}

/** For screen readers alone: what the board shows plainly enough. */
export function speak(text) {
  document.getElementById("spoken").textContent = text;
}

export function clearRefusal(selector = ".refusal") {
  if (!message.querySelector(selector)) return;
  message.replaceChildren(standing.matches(".refusal") ? "" : standing);
}

document.addEventListener("htmx:afterSwap", () => {
  standing = message.querySelector(":scope > :not(.refusal, .outage)") ?? standing;
});

export function showUnsaved(shown) {
  if (shown !== Boolean(unsaved.textContent)) unsaved.textContent = shown ? word("notSaved") : "";
}
