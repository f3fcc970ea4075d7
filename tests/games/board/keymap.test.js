import { deepStrictEqual, strictEqual } from "node:assert";
import { keyOf, pegFor } from "../../../static/games/board/keymap.js";

const pegs = (...presses) => presses.map(([key, code]) => pegFor(keyOf({ key, code })));

Deno.test("the digit row goes by place", () => {
  deepStrictEqual(pegs(["&", "Digit1"], ["-", "Digit6"], ["Dead", "Digit0"]), ["1", "6", "0"]);
});

Deno.test("a Latin letter goes by its character, in either case", () => {
  deepStrictEqual(pegs(["a", "KeyQ"], ["J", "KeyC"], ["q", "KeyA"], ["æ", "KeyA"]), [
    "1",
    "0",
    undefined,
    undefined,
  ]);
});

Deno.test("a letter of another script goes by place", () => {
  deepStrictEqual(pegs(["ф", "KeyA"], ["Β", "KeyB"], ["ש", "KeyA"]), ["1", "2", "1"]);
});

Deno.test("the Empty peg is the minus, or the key after a French digit row", () => {
  deepStrictEqual(pegs(["-", "Slash"], [")", "Minus"], ["+", "Minus"]), ["-", "-", undefined]);
});

Deno.test("the question mark and keys with names stay what they are", () => {
  strictEqual(keyOf({ key: "?", code: "Digit7" }), "?");
  strictEqual(keyOf({ key: "Enter", code: "NumpadEnter" }), "Enter");
  deepStrictEqual(pegs(["End", "Numpad1"], ["3", undefined]), [undefined, "3"]);
});

Deno.test("full-width characters are the plain ones", () => {
  const presses = [["１", "Numpad1"], ["２", ""], ["ｃ", "KeyC"], ["－", "Minus"], ["ー", "Minus"]];
  deepStrictEqual(pegs(...presses), ["1", "2", "3", "-", "-"]);
  strictEqual(keyOf({ key: "？", code: "Slash" }), "?");
});
