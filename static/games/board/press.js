// Turns mouse, touch and pen into taps, long presses and drags, without knowing what is pressed.
//
// A recogniser looks at an element and returns null, or what can be done to it:
//   element         the thing itself
//   tap()           optional; without it, the browser's own click is left to act
//   hold()          optional; returns a function that undoes it
//   ghost()         optional; returns the element that follows the pointer in a drag
//   over(under, ghost), drop(under, distance)    get the element under the pointer

import { game } from "./page.js";

const DRAG_PX = 8;
const LONG_PRESS_MS = 450;
const CLICK_FOLLOWS_MS = 500;

const recognisers = [];
const presses = new Map(); // by pointer: two thumbs overlap

// `click` and, in some browsers, `contextmenu` come after a release, and must not act again.
let releasedAt = -Infinity;
let wasPressed = false;
const justReleased = ({ timeStamp }) => timeStamp - releasedAt < CLICK_FOLLOWS_MS;

export const onPress = (recogniser) => recognisers.push(recogniser);

const recognise = (target) => recognisers.map((recogniser) => recogniser(target)).find(Boolean);

game.addEventListener("pointerdown", (event) => {
  forgetRelease();
  end(event.pointerId);
  const thing = event.button === 0 && recognise(event.target);
  if (!thing) return;
  const press = { thing, x: event.clientX, y: event.clientY, width: innerWidth };
  press.timer = setTimeout(() => hold(press), LONG_PRESS_MS);
  presses.set(event.pointerId, press);
  game.focus({ preventScroll: true, focusVisible: false }); // The ring is for the keyboard.
});

// The focus stays on the board, or what is typed next would go to the hole that was clicked.
game.addEventListener("mousedown", (event) => {
  if (justReleased(event) || presses.size) event.preventDefault();
});

addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
  const press = presses.get(pointerId);
  if (!press?.thing.ghost) return;
  if (!press.ghost && Math.hypot(x - press.x, y - press.y) <= DRAG_PX) return;
  press.ghost ??= lift(press.thing);
  press.ghost.style.translate = `${x}px ${y}px`;

  const under = document.elementFromPoint(x, y);
  if (!press.strayed && !press.thing.element.contains(under)) {
    press.strayed = true;
    press.undoHold?.(); // It was only a pause before the drag.
  }
  press.thing.over?.(under, press.ghost);
});

// Chromium would take a quick drag for a fling, and use up the next tap on stopping that.
game.addEventListener("touchmove", (event) => {
  if (event.cancelable && [...presses.values()].some(({ ghost }) => ghost)) event.preventDefault();
}, { passive: false });

addEventListener("pointerup", ({ pointerId, clientX: x, clientY: y }) => {
  const press = end(pointerId);
  if (!press) return;
  releasedAt = performance.now();
  wasPressed = true;
  if (press.width !== innerWidth) return; // The phone was turned, and the board has moved.
  const distance = Math.hypot(x - press.x, y - press.y);
  // A finger that wobbles without leaving its peg meant a tap.
  const wobbled = press.ghost || distance <= 3 * DRAG_PX;
  if (press.strayed) press.thing.drop(document.elementFromPoint(x, y), distance);
  else if (wobbled && !press.undoHold) press.thing.tap?.();
  releasedAt = performance.now(); // Again, since on a slow phone the first sound takes long.
});

// The click that would follow has nothing left to do, and holds up the frame that shows the peg.
game.addEventListener("touchend", (event) => {
  const isHandled = justReleased(event) && recognise(event.target)?.tap;
  if (event.cancelable && isHandled) event.preventDefault();
});

addEventListener("resize", () => {
  for (const [pointerId, press] of presses) if (press.width !== innerWidth) end(pointerId);
});

addEventListener("pointercancel", ({ pointerId }) => end(pointerId));

game.addEventListener("contextmenu", (event) => {
  const thing = recognise(event.target);
  if (!thing && !presses.size) return;
  event.preventDefault();
  if (presses.size) presses.forEach(hold);
  else if (!wasPressed) thing.hold?.();
});

// A click with no press before it comes from a key or a screen reader.
game.addEventListener("click", (event) => {
  if (!justReleased(event)) recognise(event.target)?.tap?.();
  releasedAt = -Infinity;
});

addEventListener("keydown", forgetRelease);

function forgetRelease() {
  releasedAt = -Infinity;
  wasPressed = false;
}

function hold(press) {
  if (!press.strayed) press.undoHold ??= press.thing.hold?.();
}

function lift(thing) {
  const ghost = document.body.appendChild(thing.ghost());
  ghost.classList.add("is-dragged");
  game.classList.add("is-dragging");
  return ghost;
}

function end(pointerId) {
  const press = presses.get(pointerId);
  presses.delete(pointerId);
  clearTimeout(press?.timer);
  if (press?.ghost) {
    press.ghost.remove();
    game.classList.remove("is-dragging");
    for (const marked of game.querySelectorAll(".is-target, .is-lifted")) {
      marked.classList.remove("is-target", "is-lifted");
    }
  }
  return press;
}
