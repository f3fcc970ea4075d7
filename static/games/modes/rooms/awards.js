// The server runs nothing in the background, so a page has it work on the awards, bit by bit.

const AGAIN_MS = 200;
const AFTER_A_FAILURE_MS = 5000;

let wanted;

/** Until that `stage` of the match is over. There is no `address` when there is nothing to do. */
export async function askForAwards(address, stage) {
  if (!address) wanted = undefined;
  if (!address || wanted === stage) return;
  wanted = stage;
  while (wanted === stage) {
    const answer = await fetch(address, { cache: "no-store" }).catch(() => null);
    if (answer?.status === 204) return;
    await new Promise((resume) => setTimeout(resume, answer?.ok ? AGAIN_MS : AFTER_A_FAILURE_MS));
  }
}
