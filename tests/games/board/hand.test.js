import { deepStrictEqual, ok, strictEqual } from "node:assert";
import * as hands from "../../../static/games/board/hand.js";

const hand = { phase: "guessing", row: 2, pegs: "12..", pinned: "....", stamp: 0 };

Deno.test("a peg is put, and swapped with a peg or an open hole", () => {
  strictEqual(hands.put(hand, 3, "6").pegs, "12.6");
  strictEqual(hands.swap(hand, 0, 1).pegs, "21..");
  strictEqual(hands.swap(hand, 0, 3).pegs, ".2.1");
  strictEqual(hand.pegs, "12..");
});

Deno.test("a locked colour opens the next row, until it is unlocked", () => {
  const locked = hands.toggleLock(hand, 2, "5");
  deepStrictEqual(hands.nextRow(locked), { ...locked, row: 3, pegs: "..5." });
  deepStrictEqual(hands.toggleLock(locked, 2, "5"), hand);
});

Deno.test("unlocking leaves another colour in that hole alone", () => {
  const covered = hands.put(hands.toggleLock(hand, 2, "5"), 2, "6");
  strictEqual(hands.toggleLock(covered, 2, "5").pegs, "126.");
});

Deno.test("a stamp grows even if the clock has gone back", () => {
  const ahead = Date.now() + 1e6;
  strictEqual(hands.stamped({ ...hand, stamp: ahead }).stamp, ahead + 1);
  ok(hands.stamped(hand).stamp > 1e12);
});

Deno.test("a row looks ready once it is touched and full, or its open holes count", () => {
  const ready = (pegs, stamp, empty) => hands.looksReady({ ...hand, pegs, stamp }, empty);
  deepStrictEqual(
    [
      ready("1234", 1, false),
      ready("1234", 0, false),
      ready("1...", 1, false),
      ready("1...", 1, true),
    ],
    [true, false, false, true],
  );
});

Deno.test("progress grows through a game", () => {
  const steps = [["placing", 0], ["guessing", 1], ["scoring", 1], ["guessing", 2], ["over", 2]];
  const values = steps.map(([phase, row]) => hands.progress({ phase, row }));
  ok(values.every((value, index) => index === 0 || value > values[index - 1]));
});

Deno.test("a locked peg that is taken out or moved leaves no lock behind", () => {
  const locked = { ...hand, pegs: "1231", pinned: "12.." };
  deepStrictEqual(hands.takeOut(locked, 0), { ...locked, pegs: ".231", pinned: ".2.." });
  deepStrictEqual(hands.swap(locked, 2, 1), { ...locked, pegs: "1321", pinned: "1..." });
  deepStrictEqual(hands.swap(locked, 0, 3), locked);
  strictEqual(hands.takeOut(hands.put(locked, 0, "6"), 0).pinned, "12..");
});

Deno.test("a guess is found among those played, with open holes as empty ones", () => {
  const playedIn = (pegs) => hands.playedIn({ ...hand, pegs }, ["1234", "12--", "3..."]);
  deepStrictEqual(["1234", "12..", "3-.-", "123."].map(playedIn), [1, 2, 3, 0]);
});
