// The hint panel, in which the codemaker places pins by tap, drag or key.

import { edit, takesPins } from "./actions.js";
import { OPEN } from "./draft.js";
import { draft } from "./keeper.js";
import { game } from "./page.js";
import { onPress } from "./press.js";
import { announce, showStatus, word } from "./status.js";

const NEXT_PIN = { [OPEN]: "b", b: "w", w: OPEN };

export function addPin(pin) {
  const { pins, pegs } = draft();
  if (pins.length < pegs.length) setPins(pins + pin, "place");
  else if (pins.includes(OPEN)) setPins(pins.replace(OPEN, pin), "place");
  else showStatus(word("trayFull"), "refusal");
}

export function removePin(hole = draft().pins.length - 1) {
  const { pins } = draft();
  if (pins[hole]) setPins(pins.slice(0, hole) + pins.slice(hole + 1), "remove");
}

/** With aligned hints, each hole of the tray belongs to the peg above it. */
function cyclePin(hole) {
  const pins = [...draft().pins.padEnd(hole + 1, OPEN)];
  pins[hole] = NEXT_PIN[pins[hole]];
  setPins(pins.join(""), "place");
  announce(word(`inHole${pins[hole]}`, { hole: hole + 1 }));
}

function setPins(pins, sound) {
  if (!takesPins()) return;
  edit({ ...draft(), pins }, sound);
  const count = (pin) => [...pins].filter((other) => other === pin).length;
  showStatus(word("pinsPlaced", { black: count("b"), white: count("w") }));
}

onPress((target) => {
  const element = target.closest(".board-add-pin, .board-pin-tray button");
  if (!element) return null;
  const pin = element.querySelector("[data-pin]");
  const inTray = Boolean(element.closest(".board-pin-tray"));
  const hole = [...element.parentElement.children].indexOf(element);
  if (element.closest(".is-by-hole")) return { element, tap: () => cyclePin(hole) };
  const act = inTray ? () => removePin(hole) : () => addPin(pin.dataset.pin);
  const overTray = (under) => Boolean(under?.closest(".board-pin-tray"));
  return {
    element,
    tap: act,
    ghost: () => pin.cloneNode(),
    over: (under) =>
      game.querySelector(".board-pin-tray")?.classList.toggle("is-target", overTray(under)),
    drop: (under) => overTray(under) !== inTray && act(),
  };
});
