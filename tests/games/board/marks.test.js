import { deepStrictEqual, ok, strictEqual } from "node:assert";
import { markOf, nextNote, withWaiting } from "../../../static/games/board/marks.js";

function marksAfterTaps(spot, taps) {
  let notes = {};
  return Array.from({ length: taps }, () => {
    notes = withWaiting(notes, [nextNote(notes, spot)]);
    return markOf(notes, spot);
  });
}

Deno.test("taps mark a colour out, in and not at all, however quick they are", () => {
  deepStrictEqual(marksAfterTaps("3", 4), ["out", "in", "", "out"]);
  deepStrictEqual(marksAfterTaps("-", 1), ["out"]);
});

Deno.test("taps mark a played peg right, wrong and not at all", () => {
  deepStrictEqual(marksAfterTaps("10:2", 4), ["right", "wrong", "", "right"]);
});

Deno.test("a note's stamp grows even if the clock has gone back", () => {
  const ahead = Date.now() + 1e6;
  strictEqual(nextNote({ 3: ["out", ahead] }, "3").stamp, ahead + 1);
  ok(nextNote({}, "3").stamp > 1e12);
});

Deno.test("a waiting note shows only if it is newer than the stored one of its spot", () => {
  const stored = { 1: ["out", 5], 2: ["out", 5] };
  const waiting = [
    { spot: "1", mark: "in", stamp: 6 },
    { spot: "2", mark: "in", stamp: 5 },
    { spot: "1:1", mark: "right", stamp: 1 },
  ];
  const shown = { 1: ["in", 6], 2: ["out", 5], "1:1": ["right", 1] };
  deepStrictEqual(withWaiting(stored, waiting), shown);
  deepStrictEqual(stored, { 1: ["out", 5], 2: ["out", 5] });
});
