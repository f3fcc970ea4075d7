// Emoji that news has brought float up for a moment.

const SHOWN_MS = 3200;
const MOST = 16;
const PLACES = 8;

const sky = document.getElementById("emoji-sky");
let count = 0;

new MutationObserver((changes) => {
  for (const emoji of changes.flatMap(({ addedNodes }) => [...addedNodes])) {
    emoji.style.setProperty("--place", (count++ * 3 % PLACES) / (PLACES - 1));
    setTimeout(() => emoji.remove(), SHOWN_MS);
  }
  while (sky.children.length > MOST) sky.firstElementChild.remove();
}).observe(sky, { childList: true });
