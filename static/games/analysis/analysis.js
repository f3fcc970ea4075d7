// The analysis board: the usual gestures and keys, and buttons that load a position in place.

import "../../site/site.js";
import "../board/carrying.js";
import "../board/gestures.js";
import "../board/keyboard.js";
import * as actions from "../board/actions.js";
import { events } from "../board/keeper.js";
import { game } from "../board/page.js";
import { addressWith, load } from "./address.js";

let pressed; // the id of the button under the findings that had the focus

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.id !== "ask" && form.id !== "draft") return;
  event.preventDefault();
  if (button.name === "ask") return document.getElementById("ask-paste").showModal();
  if (form.id === "ask") {
    pressed = button.id;
    return load(addressWith(button.name ? { [button.name]: button.value } : {}));
  }
  if (button.hasAttribute("formaction")) return actions.confirm();
  if (button.name !== "pegs" || !actions.takesPegs()) return;
  actions.copyRow(button.value);
  game.focus({ preventScroll: true });
  game.querySelector(".is-current").scrollIntoView({ block: "nearest" });
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-stays]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  load(link.href);
});

events.addEventListener("answer", () => {
  actions.repaint();
  if (pressed) {
    const buttons = [pressed, "explain", "show-codes"].map((id) => document.getElementById(id));
    buttons.find(Boolean)?.focus({ preventScroll: true });
  }
  pressed = undefined;
});

actions.repaint();
