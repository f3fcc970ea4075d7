// Keeps the screen on. Plain http has no Wake Lock, so there a blank video plays unseen.
//
// Each engine has its own terms for that video. Chromium wants it to cover the page, and Firefox
// wants a sound track. WebKit wants that track unmuted, which takes a touch, and no `loop`.

const REWIND_AFTER_SECONDS = 2; // of its 4

const video = document.getElementById("awake");
const isWebKit = navigator.vendor.startsWith("Apple");

let isWanted = false;
let lock;

export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  update();
}

// A refusal, as on a low battery, leaves the screen to go dark as it always did.
function update() {
  const isOn = isWanted && !document.hidden;
  if (navigator.wakeLock) {
    lock?.then((held) => held?.release());
    lock = isOn ? navigator.wakeLock.request("screen").catch(() => null) : null;
  } else {
    video.hidden = !isOn;
    if (isOn) video.play().catch(() => {});
    else video.pause();
  }
}

function onTouch() {
  if (!isWanted) return;
  if (isWebKit && !navigator.wakeLock) {
    if (navigator.audioSession) navigator.audioSession.type = "ambient"; // Music plays on.
    video.muted = false;
  }
  if (navigator.wakeLock) lock?.then((held) => (!held || held.released) && update());
  else update();
}

video.addEventListener("timeupdate", () => {
  if (video.currentTime > REWIND_AFTER_SECONDS) video.currentTime = 0;
});
video.addEventListener("ended", update);
document.addEventListener("visibilitychange", update);
for (const name of ["touchend", "click", "keyup"]) addEventListener(name, onTouch, true);
