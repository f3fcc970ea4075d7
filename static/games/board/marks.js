// Notes as a value: {spot: [mark, stamp]}. A spot is the sign of a colour, a played peg as in
// "2:1", or a colour in one hole as in "3@2". Nothing here knows the page.

const NEXT_FOR_A_COLOUR = { "": "out", out: "in", in: "" };
const NEXT_FOR_A_PEG = { "": "right", right: "wrong", wrong: "" };

export const markOf = (notes, spot) => notes[spot]?.[0] ?? "";

export const noteFor = (notes, spot, mark) => ({
  spot,
  mark,
  stamp: Math.max((notes[spot]?.[1] ?? 0) + 1, Date.now()),
});

/** What a tap on that spot sends. */
export function nextNote(notes, spot) {
  const next = spot.includes(":") ? NEXT_FOR_A_PEG : NEXT_FOR_A_COLOUR;
  return noteFor(notes, spot, next[markOf(notes, spot)]);
}

/** What is stored, under those of the notes on their way that the server will take. */
export function withWaiting(stored, waiting) {
  const notes = { ...stored };
  for (const { spot, mark, stamp } of waiting) {
    if (stamp > (notes[spot]?.[1] ?? 0)) notes[spot] = [mark, stamp];
  }
  return notes;
}
