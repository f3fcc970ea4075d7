// The analysis board keeps its moves in the address. Each position is a step in the history.

import { events, keepMovesWith } from "../board/keeper.js";
import { valuesOf } from "../board/outbox.js";
import { draftForm, savedDraft } from "../board/page.js";
import { showStatus } from "../board/status.js";

const SETTLED_MS = 300; // Safari limits how often the address may change.

const source = document.getElementById("outbox");
const { offline } = document.getElementById("notices").dataset;

let placed; // the draft, if it has changed since the server drew the board
let isLoading = false;
let wanted; // the address that was asked for last, while another was on its way
let timer;

keepMovesWith({
  draft: () => placed ?? savedDraft(),
  waiting: () => [],
  waitsForServer: () => isLoading,
  send(move) {
    if (move.kind === "confirm") return load(withDraft(move.url, move.draft));
    placed = move.after;
    clearTimeout(timer);
    timer = setTimeout(() => replace(withDraft(location.pathname, placed)), SETTLED_MS);
  },
});

source.addEventListener("htmx:beforeSwap", () => events.dispatchEvent(new Event("beforeSwap")));
addEventListener("popstate", () => load(location.href, { isInHistory: true }));

/** The address of the board as it stands, with these fields too. */
export const addressWith = (fields) => withDraft(location.pathname, placed ?? savedDraft(), fields);

function withDraft(path, draft, fields = {}) {
  const { stamp: _stamp, ...values } = valuesOf({ draft, fields });
  const query = new URLSearchParams({
    ...Object.fromEntries(new FormData(draftForm())),
    ...values,
  });
  query.delete("colour");
  return `${path}?${query}`;
}

const replace = (address) => history.replaceState(null, "", address);

export async function load(address, options = {}) {
  if (isLoading) return void (wanted = options.isInHistory ? address : wanted);
  clearTimeout(timer);
  const { position } = draftForm().dataset;
  const status = await ask(address);
  if (status === 200) {
    placed = undefined;
    if (!options.isInHistory && !wanted) note(position, new URL(address, location.href));
    events.dispatchEvent(new Event("afterSwap"));
  } else if (status) {
    return location.assign(address); // The whole page says what is wrong, and keeps the rows.
  } else {
    showStatus(offline, "refusal");
  }
  events.dispatchEvent(new CustomEvent("answer", { detail: { move: {} } }));
  const next = wanted;
  wanted = undefined;
  if (next) load(next, { isInHistory: true });
}

async function ask(address) {
  let xhr;
  source.addEventListener("htmx:beforeSend", ({ detail }) => (xhr = detail.xhr), { once: true });
  isLoading = true;
  // A failure of the network rejects; the status of 0 then says the same.
  await htmx.ajax("GET", address, { source, swap: "none" }).catch(() => {});
  isLoading = false;
  return xhr.status;
}

function note(positionBefore, asked) {
  const { address, position } = draftForm().dataset;
  const step = asked.searchParams.get("step");
  const here = step ? `${address}&step=${step}` : address;
  if (position === positionBefore) return replace(here);
  replace(positionBefore);
  history.pushState(null, "", here);
}
