import { deepStrictEqual } from "node:assert";
import { tipsFor } from "../../../static/games/board/tip-rules.js";

const tips = (before, after, guesses, locked = "....") =>
  tipsFor({ pegs: before, locked }, { pegs: after, locked }, guesses);

Deno.test("the first row gets no tip", () => {
  deepStrictEqual(tips("1234", "1235", []), []);
});

Deno.test("a row with nothing of the last one gets none", () => {
  deepStrictEqual(tips("345.", "3456", ["1122"]), []);
});

Deno.test("copying is of use from the second peg that is placed as in the last row", () => {
  deepStrictEqual(tips("....", "1...", ["1234"]), []);
  deepStrictEqual(tips("1...", "12..", ["1234"]), ["copy"]);
  deepStrictEqual(tips("12..", "125.", ["1234"]), []);
});

Deno.test("locking is of use when a peg goes in its hole for the third row running", () => {
  deepStrictEqual(tips("....", "1...", ["1234", "1555"]), ["lock"]);
  deepStrictEqual(tips("....", "1...", ["1234", "2222", "1555"]), []);
});

Deno.test("a locked peg was not placed again", () => {
  deepStrictEqual(tips("1...", "15..", ["1234", "1555"], "1..."), []);
});

Deno.test("dragging is of use when a full row is changed, or the last one rearranged", () => {
  deepStrictEqual(tips("5566", "5565", ["1234"]), ["drag"]);
  deepStrictEqual(tips("432.", "4321", ["1234"]), ["drag"]);
});

Deno.test("the most useful tip comes first", () => {
  deepStrictEqual(tips("1356", "1256", ["1234", "1244"]), ["lock", "copy", "drag"]);
});
