// A browser has six connections to a site for all its windows, and a request that waits for news
// holds one. So only four windows wait, and moves and pages always get through.
//
// The places are in localStorage, because Web Locks need https, which a home site does not have.

const PLACES = [1, 2, 3, 4].map((number) => `mastermind-waiting:${number}`);
const KEPT_MS = 35000; // for a window that has crashed

const thisWindow = String(Math.random());

function holderOf(place) {
  const [holder, since] = (localStorage.getItem(place) ?? "").split(" ");
  return Math.abs(Date.now() - since) < KEPT_MS ? holder : undefined;
}

const placeOf = (holder) => PLACES.find((place) => holderOf(place) === holder);

/** Returns whether this window has one. Without storage it cannot know of others, and has. */
export function takePlace() {
  try {
    const place = placeOf(thisWindow) ?? placeOf(undefined);
    if (place) localStorage.setItem(place, `${thisWindow} ${Date.now()}`);
    return Boolean(place);
  } catch {
    return true;
  }
}

export function leavePlace() {
  try {
    const place = placeOf(thisWindow);
    if (place) localStorage.removeItem(place);
  } catch {
    // Without storage it has taken none.
  }
}
