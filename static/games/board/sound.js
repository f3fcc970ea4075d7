// Sounds, made on the spot with Web Audio, so that there is no file to fetch.

import { nextFrameDrawn } from "./frames.js";
import { preferences } from "./page.js";

// Each note is [hertz, start, length], in seconds.
const TUNES = {
  place: [[520, 0, 0.07]],
  remove: [[330, 0, 0.07]],
  lock: [[660, 0, 0.06], [880, 0.06, 0.09]],
  note: [[740, 0, 0.04]],
  confirm: [[392, 0, 0.08], [523, 0.07, 0.12]],
  won: [[523, 0, 0.16], [659, 0.12, 0.16], [784, 0.24, 0.16], [1047, 0.36, 0.6]],
  solved: [[523, 0, 0.3]],
  joined: [[587, 0, 0.08], [784, 0.08, 0.14]],
  tick: [[440, 0, 0.09]],
  go: [[880, 0, 0.35]],
  rival: [[784, 0, 0.07], [659, 0.08, 0.16]],
  reveal: [[392, 0, 0.12], [494, 0.14, 0.12], [587, 0.28, 0.12], [784, 0.42, 0.4]],
  podium: [[523, 0, 0.14], [523, 0.16, 0.14], [659, 0.32, 0.2], [784, 0.56, 0.2], [1047, 0.8, 0.8]],
  lost: [[330, 0, 0.22], [277, 0.2, 0.22], [220, 0.4, 0.55]],
};
const TICK_HERTZ = { b: 1568, w: 1175 };
const VOLUME = 0.2;

let context;

export const play = (name) => playNotes(TUNES[name]);

/** For each [pin, start]. */
export const tick = (pins) => playNotes(pins.map(([pin, start]) => [TICK_HERTZ[pin], start, 0.04]));

function playNotes(notes) {
  if (preferences.sound !== "on" || !notes || !globalThis.AudioContext) return;
  // On an iPhone, "ambient" lets the player's music go on.
  if (!context && navigator.audioSession) navigator.audioSession.type = "ambient";
  context ??= new AudioContext();
  if (context.state !== "running") context.resume();
  // Until the page has been touched nothing sounds, and it would all be played then, at once.
  if (context.state !== "running" && navigator.userActivation?.hasBeenActive === false) return;
  nextFrameDrawn().then(() => sound(notes));
}

function sound(notes) {
  for (const [frequency, start, length] of notes) {
    const from = context.currentTime + start;
    const tone = new OscillatorNode(context, { type: "triangle", frequency });
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(VOLUME, from);
    level.gain.exponentialRampToValueAtTime(0.001, from + length);
    tone.connect(level).connect(context.destination);
    tone.start(from);
    tone.stop(from + length);
  }
}

// Safari lets sound start only at the end of a touch, which comes after the end of a drag.
addEventListener("touchend", () => context?.resume());
