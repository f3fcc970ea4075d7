import { deepStrictEqual, ok, strictEqual } from "node:assert";
import * as drafts from "../../../static/games/board/draft.js";

const draft = { phase: "guessing", row: 2, pegs: "12..", locked: "....", stamp: 0 };

Deno.test("a peg is put, and swapped with a peg or an open hole", () => {
  strictEqual(drafts.put(draft, 3, "6").pegs, "12.6");
  strictEqual(drafts.swap(draft, 0, 1).pegs, "21..");
  strictEqual(drafts.swap(draft, 0, 3).pegs, ".2.1");
  strictEqual(draft.pegs, "12..");
});

Deno.test("a locked colour opens the next row, until it is unlocked", () => {
  const locked = drafts.toggleLock(draft, 2, "5");
  deepStrictEqual(drafts.nextRow(locked), { ...locked, row: 3, pegs: "..5." });
  deepStrictEqual(drafts.toggleLock(locked, 2, "5"), draft);
});

Deno.test("unlocking leaves another colour in that hole alone", () => {
  const covered = drafts.put(drafts.toggleLock(draft, 2, "5"), 2, "6");
  strictEqual(drafts.toggleLock(covered, 2, "5").pegs, "126.");
});

Deno.test("a stamp grows even if the clock has gone back", () => {
  const ahead = Date.now() + 1e6;
  strictEqual(drafts.stamped({ ...draft, stamp: ahead }).stamp, ahead + 1);
  ok(drafts.stamped(draft).stamp > 1e12);
});

Deno.test("a row looks ready once it is touched and full, or its open holes count", () => {
  const ready = (pegs, stamp, empty) => drafts.looksReady({ ...draft, pegs, stamp }, empty);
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
  const values = steps.map(([phase, row]) => drafts.progress({ phase, row }));
  ok(values.every((value, index) => index === 0 || value > values[index - 1]));
});

Deno.test("a locked peg that is taken out or moved leaves no lock behind", () => {
  const locked = { ...draft, pegs: "1231", locked: "12.." };
  deepStrictEqual(drafts.takeOut(locked, 0), { ...locked, pegs: ".231", locked: ".2.." });
  deepStrictEqual(drafts.swap(locked, 2, 1), { ...locked, pegs: "1321", locked: "1..." });
  deepStrictEqual(drafts.swap(locked, 0, 3), locked);
  strictEqual(drafts.takeOut(drafts.put(locked, 0, "6"), 0).locked, "12..");
});

Deno.test("a guess is found among those played, with open holes as empty ones", () => {
  const playedIn = (pegs) => drafts.playedIn({ ...draft, pegs }, ["1234", "12--", "3..."]);
  deepStrictEqual(["1234", "12..", "3-.-", "123."].map(playedIn), [1, 2, 3, 0]);
});
