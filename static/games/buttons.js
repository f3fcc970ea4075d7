// The board's buttons are plain form buttons. Here they go through the outbox instead.

import * as actions from "./actions.js";
import { hand, send } from "./outbox.js";
import { game, handForm } from "./page.js";

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.id !== "ask" && form.id !== "hand") return;
  event.preventDefault();
  const dialog = button.closest("dialog");
  dialog?.close();
  if (form.id === "ask") return document.getElementById(`ask-${button.value}`).showModal();
  if (dialog) game.focus({ preventScroll: true }); // so that Enter confirms a suggested row
  press(button);
});

function press(button) {
  const url = button.getAttribute("formaction");
  if (button.name === "pegs") {
    if (actions.canPlay()) actions.copyRow(button.value);
    game.focus({ preventScroll: true });
  } else if (button.dataset.move === "score") {
    send({ kind: "confirm", game: hand().game, url, hand: { ...hand(), pins: "" }, turns: true });
  } else if (url === handForm().dataset.confirm) {
    actions.confirm();
  } else if (url) {
    const kind = button.dataset.move ?? "command";
    send({ kind, game: hand().game, url, turns: ["next", "ready", "suggest"].includes(kind) });
  }
}
