// What a key means, on any keyboard layout. Nothing here knows the page.

import { EMPTY } from "./draft.js";

const DIGITS = "1234567890";
const LETTERS = "abcdefghij";
const NOT_LATIN = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u;

/** The key as on an English keyboard. The digit row goes by place, and so do other scripts. */
export function keyOf({ key: typed, code = "" }) {
  const key = typed.normalize("NFKC"); // A Japanese keyboard types full-width characters.
  if (key === "?") return key; // Some layouts have it in the digit row.
  if (code.startsWith("Digit")) return code.at(-1);
  if (code.startsWith("Key") && NOT_LATIN.test(typed)) return code.at(-1).toLowerCase();
  // A French keyboard has its "-" in the digit row, and so the key after that row stands in.
  // A Japanese one has its long vowel mark there.
  return code === "Minus" && [")", "ー"].includes(key) ? EMPTY : key;
}

/** `symbols` are those that stand for the colours in rows that were pasted. */
export function pegFor(key, symbols = "") {
  if (key.length !== 1) return undefined;
  if (symbols && key !== EMPTY) return DIGITS[[...symbols].indexOf(key.toUpperCase())];
  return key === EMPTY || DIGITS.includes(key) ? key : DIGITS[LETTERS.indexOf(key.toLowerCase())];
}
