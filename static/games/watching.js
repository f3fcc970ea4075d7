// Following other people's boards: it asks for news, and fills the parts of the page that changed.
//
// News is a list of elements. Each fills the one with its id, or is added to the one that its
// `data-into` names. The items of a `data-sorted` list are kept in the order of their `data-rank`.
//
// An answer may bring a ticket. The next request then goes at once, and waits at the server until
// there is news. Without a ticket, the page asks at intervals.

import { leavePlace, takePlace } from "./places-to-wait.js";

const LONGEST_WAIT_MS = 25000;
const HIDDEN_MS = 15000;
const TIMEOUT_MS = 4000;
const LOST_AFTER_FAILURES = 3;

const filledWith = new WeakMap();
let leftAt = -Infinity;

// A page that is still here after a while has stayed after all.
const isLeaving = (withinMs = TIMEOUT_MS) => performance.now() - leftAt < withinMs;

/**
 * `source` has the address in `data-news`, and in `data-seen` what the page shows. If what it follows
 * is deleted, the page goes to `data-if-gone`, or else loads again.
 * `onAnswer(headers)` follows each answer, and `onGo(address)` one that names another page.
 * Returns a function that asks at once.
 */
export function watch(source, { everyMs = 1000, onAnswer = () => {}, onGo = goTo } = {}) {
  let seen = source.dataset.seen ?? "";
  let timer;
  let latestRequest;
  let failures = 0;

  const ask = () => askWith(null);

  function dropRequest() {
    clearTimeout(timer);
    latestRequest?.abort();
    latestRequest = undefined;
  }

  function rest() {
    dropRequest();
    leavePlace();
    timer = setTimeout(ask, HIDDEN_MS);
  }

  async function askWith(ticket) {
    dropRequest();
    const request = latestRequest = new AbortController();
    const askedAt = performance.now();
    const timeout = setTimeout(() => request.abort(), TIMEOUT_MS + (ticket ? LONGEST_WAIT_MS : 0));
    const answer = await fetchNews(source.dataset.news, seen, ticket, request.signal)
      .catch(() => null);
    clearTimeout(timeout);
    if (request !== latestRequest) return;
    const wait = (document.hidden ? HIDDEN_MS : everyMs) - (performance.now() - askedAt);
    timer = setTimeout(ask, wait);

    const headers = answer?.headers;
    const isGone = answer?.status === 404 && headers.has("Mastermind-Error");
    if (isGone) return giveUp(source.dataset.ifGone);
    if (headers?.has("HX-Refresh")) return giveUp();
    const isOurs = headers?.has("Mastermind-Seen");
    failures = isOurs ? 0 : failures + 1;
    showLost(failures >= LOST_AFTER_FAILURES);
    if (!isOurs) return;
    if (headers.has("Mastermind-Go")) return onGo(headers.get("Mastermind-Go"));
    if (isLeaving()) return; // Nothing may move under the second half of a double tap.
    seen = headers.get("Mastermind-Seen");
    if (answer.text) show(answer.text);
    onAnswer(headers);
    const nextTicket = request === latestRequest && headers.get("Mastermind-Wait");
    if (nextTicket && !document.hidden && takePlace()) askWith(nextTicket);
  }

  document.addEventListener("visibilitychange", () => (document.hidden ? rest() : ask()));
  addEventListener("pagehide", rest);
  addEventListener("online", ask);
  addEventListener("offline", ask);
  addEventListener("pageshow", ({ persisted }) => persisted && ask());
  ask();
  return ask;
}

/** Only after an answer, so that no device is left on its browser's error page. */
export function goTo(address) {
  if (isLeaving()) return;
  leftAt = performance.now();
  location.replace(address);
}

/** No more news will come, so a form's own answer is given all the time that it may need. */
function giveUp(address) {
  if (isLeaving(LONGEST_WAIT_MS)) return;
  if (address) location.replace(address);
  else location.reload();
}

// News of what a form did may come before the form's own answer, and must not cut that short.
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (!defaultPrevented && target.method === "post") leftAt = performance.now();
});

async function fetchNews(address, seen, ticket, signal) {
  const url = new URL(address, location.href);
  url.searchParams.set("seen", seen);
  const version = JSON.parse(document.body.getAttribute("hx-headers"));
  const headers = { "HX-Request": "true", "HX-Current-URL": location.pathname, ...version };
  if (ticket) headers["Mastermind-Wait"] = ticket;
  // Through the cache, a request would queue behind another window's for the same address.
  const response = await fetch(url, { headers, signal, cache: "no-store" });
  return { status: response.status, headers: response.headers, text: await response.text() };
}

function show(news) {
  const focus = document.activeElement;
  const parts = Object.assign(document.createElement("template"), { innerHTML: news });
  for (const part of [...parts.content.children]) {
    const shown = document.getElementById(part.id);
    if (shown) fill(shown, part);
    else document.getElementById(part.dataset.into)?.append(part);
  }
  for (const list of document.querySelectorAll("[data-sorted]")) sort(list);
  if (focus === document.activeElement) return;
  (focus.isConnected ? focus : document.getElementById(focus.id))?.focus({ preventScroll: true });
}

/** The element itself stays, so that a live region speaks and what is open stays open. */
function fill(shown, part) {
  const markup = part.outerHTML;
  if (markup === (filledWith.get(shown) ?? shown.outerHTML)) return;
  filledWith.set(shown, markup);
  const opened = [...shown.querySelectorAll("details[open][id]")].map(({ id }) => id);
  for (const { name } of [...shown.attributes]) {
    if (name.startsWith("data-") && !part.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of part.attributes) shown.setAttribute(name, value);
  shown.replaceChildren(...part.childNodes);
  for (const id of opened) document.getElementById(id)?.setAttribute("open", "");
}

function sort(list) {
  [...list.children].sort((one, other) =>
    (one.dataset.rank > other.dataset.rank) - (one.dataset.rank < other.dataset.rank)
  )
    .forEach((item, place) => list.children[place] === item || list.children[place].before(item));
}

function showLost(isLost) {
  const shown = document.getElementById("lost");
  if (!isLost) return shown?.remove();
  if (shown) return;
  const { lost } = document.getElementById("notices").dataset;
  const notice = Object.assign(document.createElement("p"), { id: "lost", textContent: lost });
  notice.setAttribute("role", "alert");
  document.querySelector("main").append(notice);
}
