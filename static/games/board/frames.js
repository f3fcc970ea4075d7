// What the player need not see waits until their peg is on the screen.

const LONGEST_WAIT_MS = 100; // A page that is out of sight draws no frame.

export const nextFrameDrawn = () =>
  new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, LONGEST_WAIT_MS);
  });
