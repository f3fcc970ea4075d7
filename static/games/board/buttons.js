// The board's buttons are plain form buttons. Here they go through the outbox instead.

import * as actions from "./actions.js";
import { draft, send, waiting } from "./keeper.js";
import { draftForm, game } from "./page.js";

// After these, only the server can say what the board holds.
const BLOCKS_INPUT = ["next", "ready", "suggest", "give-up", "take-back", "change-code", "resume"];

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.id !== "ask" && form.id !== "draft") return;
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
    if (actions.takesPegs()) actions.copyRow(button.value);
    game.focus({ preventScroll: true });
  } else if (button.dataset.move === "score") {
    if (!actions.takesPins()) return;
    const noPins = { ...draft(), pins: "" };
    send({
      kind: "confirm",
      game: noPins.game,
      url,
      draft: noPins,
      blocksInput: true,
      covers: true,
    });
  } else if (url === draftForm().dataset.confirm) {
    actions.confirm({ again: button.name === "again" });
  } else if (url && waiting().at(-1)?.url !== url) {
    const kind = button.dataset.move;
    const fields = button.name ? { [button.name]: button.value } : undefined;
    const covers = kind === "close-shield";
    send({
      kind,
      game: draft().game,
      url,
      fields,
      blocksInput: BLOCKS_INPUT.includes(kind),
      covers,
    });
  }
}
