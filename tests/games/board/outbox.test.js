import { deepStrictEqual, strictEqual } from "node:assert";
import { nextRow } from "../../../static/games/board/draft.js";
import { Outbox, readAnswer, valuesOf } from "../../../static/games/board/outbox.js";
import * as unsent from "../../../static/games/board/unsent.js";

const draft = (row, pegs) => ({
  game: "g",
  phase: "guessing",
  row,
  pegs,
  locked: "....",
  stamp: 1,
});
const place = (row, pegs) => ({
  kind: "place",
  game: "g",
  draft: draft(row, pegs),
  after: draft(row, pegs),
});
const confirm = (row, pegs) => ({
  ...place(row, pegs),
  kind: "confirm",
  after: nextRow(draft(row, pegs)),
});

const answer = (status, headers = {}, text = "") =>
  readAnswer(status, (name) => headers[name], text);
const taken = (row, phase = "guessing") =>
  answer(200, { "Mastermind-Stored": `g ${phase} ${row}` });
const refused = (status, error = "other") => answer(status, { "Mastermind-Error": error }, "No.");

/** Sends the moves to a server that gives these answers in turn. */
async function run(moves, answers, options) {
  const seen = { sent: [], reports: [], kept: [] };
  const outbox = new Outbox({
    address: "/",
    request: (move) => {
      seen.sent.push(`${move.kind} ${move.draft?.pegs ?? ""}`.trim());
      return Promise.resolve(answers.shift());
    },
    keep: (kept) => (seen.kept = kept),
    report: (report) => seen.reports.push(report),
    pause: () => Promise.resolve(),
  });
  for (const move of moves) outbox.add(move);
  await outbox.sendAll(options);
  strictEqual(answers.length, 0);
  return seen;
}

Deno.test("only a header of ours says that a move was taken or refused", () => {
  const plain = { "Content-Type": "text/plain" };
  deepStrictEqual(
    [
      taken(1),
      answer(200),
      answer(404, plain),
      refused(404),
      answer(503, plain),
      answer(503),
      answer(0),
    ]
      .map(({ outcome }) => outcome),
    ["taken", "stranger", "stranger", "rejected", "outage", "stranger", "offline"],
  );
});

Deno.test("a newer placement, or a confirm that should pass, replaces one that waits", async () => {
  const moves = [
    place(1, "1..."),
    place(1, "112."),
    confirm(1, "1122"),
    place(2, "3..."),
    place(2, "34.."),
  ];
  const { sent, kept } = await run(moves, [taken(2), taken(2)]);
  deepStrictEqual([sent, kept], [["confirm 1122", "place 34.."], []]);
});

Deno.test("a move is tried until the site itself answers", async () => {
  const { sent } = await run([confirm(1, "1122")], [
    answer(0),
    answer(200),
    answer(502),
    answer(404),
    taken(2),
  ]);
  strictEqual(sent.length, 5);
});

Deno.test("without patience it stops there, and keeps the moves", async () => {
  const moves = [confirm(1, "1122"), place(2, "3...")];
  deepStrictEqual((await run(moves, [answer(0)], { patient: false })).kept, moves);
});

Deno.test("rows typed for a board that never came are dropped", async () => {
  const moves = [confirm(1, "1234"), confirm(2, "5555")];
  deepStrictEqual((await run(moves, [taken(2, "over")])).sent, ["confirm 1234"]);
  deepStrictEqual((await run(moves, [taken(1)])).sent, ["confirm 1234"]);
});

Deno.test("after four faults a confirm goes, with all that rests on it", async () => {
  const faults = Array(4).fill(answer(500));
  const { sent, reports } = await run([confirm(1, "1122"), place(2, "3...")], [
    ...faults,
    taken(1),
  ]);
  deepStrictEqual(sent.slice(3), ["confirm 1122", "refresh"]);
  strictEqual(reports.at(-1).move.because.outcome, "fault");
});

Deno.test("a 403 fetches a new token, once", async () => {
  const { sent } = await run([place(1, "1...")], [refused(403), taken(1), refused(403), taken(1)]);
  deepStrictEqual(sent, ["place 1...", "refresh", "place 1...", "refresh"]);
});

Deno.test("the moves of someone who was signed out are kept for their return", async () => {
  const moves = [confirm(1, "1122")];
  deepStrictEqual((await run(moves, [refused(404, "signed-out"), taken(1)])).kept, moves);
  deepStrictEqual((await run(moves, [refused(404), taken(1)])).kept, []);
});

Deno.test("opening the shield is never kept for a later page", async () => {
  const moves = [{ kind: "open-shield", game: "g" }, { kind: "give-up", game: "g" }];
  deepStrictEqual((await run(moves, [answer(0)], { patient: false })).kept, moves.slice(1));
});

Deno.test("moves are read and kept in the shape that the last release left in browsers", () => {
  const row = { game: "g", phase: "guessing", row: 1, pegs: "1122", pinned: "1...", stamp: 1 };
  const left = [
    { kind: "place", game: "g", id: 0.1, madeAt: 1, hand: row, after: row },
    { kind: "give-up", game: "g", id: 0.2, madeAt: 2, blocksInput: true },
  ];
  localStorage.clear();
  localStorage.setItem("mastermind-unsent:/:1700000000000-0.5", JSON.stringify(left));
  deepStrictEqual(unsent.addresses(), ["/"]);
  const moves = unsent.adopt("/");
  deepStrictEqual(unsent.addresses(), []);
  deepStrictEqual(moves[0].after.locked, "1...");
  deepStrictEqual(moves.map(valuesOf), [{ row: 1, pegs: "1122", pinned: "1...", stamp: 1 }, {}]);
  unsent.keep("/", moves);
  deepStrictEqual(JSON.parse(localStorage.getItem(localStorage.key(0))), left);
});

Deno.test("moves wait a day for a sign-in", async () => {
  let kept;
  const outbox = new Outbox({
    request: () => Promise.resolve(refused(404, "signed-out")),
    keep: (moves) => (kept = moves),
  });
  const [old, recent] = [1, Date.now()].map((madeAt) => ({ ...confirm(1, "1122"), madeAt }));
  outbox.adopt([old, recent]);
  await outbox.sendAll();
  deepStrictEqual(kept, [recent]);
});

Deno.test("a row that others made too late is still sent, and the rows after it are not", async () => {
  const late = (row, pegs) => ({ ...confirm(row, pegs), canComeTooLate: true });
  const over = () => taken(2, "over");
  const { reports } = await run([late(1, "1111"), late(2, "2222"), late(3, "3333")], [
    over(),
    over(),
  ]);
  deepStrictEqual(reports.map(({ move }) => valuesOf(move).pegs), ["1111", "2222"]);
  const { sent } = await run([confirm(1, "1111"), confirm(2, "2222")], [over()]);
  deepStrictEqual(sent, ["confirm 1111"]);
});
