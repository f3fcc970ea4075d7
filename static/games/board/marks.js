// Notes as a value: {spot: [mark, stamp]}. A spot is the sign of a colour, or a played peg as in
// "2:1". Nothing here knows the page.

const NEXT_FOR_A_COLOUR = { "": "out", out: "in", in: "" };
const NEXT_FOR_A_PEG = { "": "right", right: "wrong", wrong: "" };

export const markOf = (notes, spot) => notes[spot]?.[0] ?? "";

/** What a tap on that spot sends. */
export function nextNote(notes, spot) {
  const next = spot.includes(":") ? NEXT_FOR_A_PEG : NEXT_FOR_A_COLOUR;
  const stamp = Math.max((notes[spot]?.[1] ?? 0) + 1, Date.now());
  return { spot, mark: next[markOf(notes, spot)], stamp };
}

/** What is stored, under those of the notes on their way that the server will take. */
export function withWaiting(stored, waiting) {
  const notes = { ...stored };
  for (const { spot, mark, stamp } of waiting) {
    if (stamp > (notes[spot]?.[1] ?? 0)) notes[spot] = [mark, stamp];
  }
  return notes;
}
