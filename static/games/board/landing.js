// A new hint's pins land one after another. They are in the page from the start, so nothing waits.

import { preferences } from "./page.js";
import { tick } from "./sound.js";

const BETWEEN_MS = 50;
const FALL_MS = 140; // With six pins, the last is down after 390 ms.
const WIN_BUZZ_MS = [60, 50, 60, 50, 180];

const wantsCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Blacks first, and those of a kind as they lie, so the order tells no more than the row shows. */
export function landPins(row) {
  const pins = [..."bw"].flatMap((pin) => [...row.querySelectorAll(`[data-pin=${pin}]`)]);
  tick(pins.map((pin, nth) => [pin.dataset.pin, (nth * BETWEEN_MS) / 1000]));
  if (wantsCalm()) return;
  pins.forEach((pin, nth) => {
    const timing = { delay: nth * BETWEEN_MS, duration: FALL_MS, fill: "backwards" };
    pin.animate({ opacity: [0, 1], scale: [2.2, 1] }, timing);
  });
}

export function buzz() {
  const mayBuzz = preferences.sound === "on" && navigator.userActivation?.hasBeenActive;
  if (mayBuzz && !wantsCalm()) navigator.vibrate?.(WIN_BUZZ_MS);
}
