// The second half of a double press must not land on a control that the first half brought up,
// on this page or the next. Controls within `data-every-press` count every press.

export const SECOND_PRESS_MS = 500;
const SAME_SPOT_PX = 20;
const CONTROLS = "a, button, input, label, select, summary";
const EVERY_PRESS = ".hole, [data-every-press]";
const STORAGE_KEY = "mastermind-last-press";

let last = recall(); // {time, and key or x and y; on this page also `controls`}
let pressedAt = 0;

/** When the newest press began. */
export const lastPressedAt = () => pressedAt;

// When it happened: a page that is busy hears of it much later.
const timeOf = (event) => Date.now() - (performance.now() - event.timeStamp);

const isOnTheSpot = ({ clientX: x, clientY: y }) =>
  Math.hypot(x - last.x, y - last.y) <= SAME_SPOT_PX;

addEventListener("pointerdown", (event) => {
  pressedAt = timeOf(event);
  if (!isOnTheSpot(event)) last = {}; // No click follows a tap on a peg or a pin.
}, true);

addEventListener("click", (event) => {
  const { target, detail, clientX: x, clientY: y } = event;
  if (!detail) { // from a key or a script
    pressedAt = timeOf(event);
    return;
  }
  const control = target.closest(CONTROLS);
  const isSecond = pressedAt - last.time < SECOND_PRESS_MS && isOnTheSpot(event);
  if (isSecond && control && !control.closest(EVERY_PRESS) && isNew(control)) ignore(event);
  else last = { time: timeOf(event), x, y, controls: controlsInReach() };
}, true);

addEventListener("keydown", (event) => {
  const { key, target } = event;
  pressedAt = timeOf(event);
  const presses = key === "Enter" || (key === " " && !target.closest(".hole"));
  const isSecond = presses && key === last.key && pressedAt - last.time < SECOND_PRESS_MS;
  // On the board, Enter stands for whichever button confirms, wherever the focus is.
  if (isSecond && !target.closest("[data-every-press]") && [...controlsInReach()].some(isNew)) {
    ignore(event);
  } else {
    last = presses ? { time: pressedAt, key, controls: controlsInReach() } : {};
  }
}, true);

addEventListener("pagehide", () => {
  const { controls: _controls, ...press } = last;
  try {
    if (Date.now() - press.time < SECOND_PRESS_MS) {
      sessionStorage[STORAGE_KEY] = JSON.stringify(press);
    }
  } catch {
    // Without storage, the guard ends with the page.
  }
});

function recall() {
  try {
    const press = JSON.parse(sessionStorage[STORAGE_KEY] ?? "{}");
    sessionStorage.removeItem(STORAGE_KEY);
    return press;
  } catch {
    return {};
  }
}

function controlsInReach() {
  const dialog = document.querySelector("dialog[open]");
  const controls = [...(dialog ?? document).querySelectorAll(CONTROLS)];
  const outOfReach = `dialog:not([open]), details:not([open]) > :not(summary), [hidden], .hole`;
  return new Set(controls.filter((control) => !control.closest(outOfReach)));
}

const isNew = (control) => !last.controls?.has(control);

function ignore(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
