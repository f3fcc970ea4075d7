// The big screen.

import { preferences } from "../../board/page.js";
import { play } from "../../board/sound.js";
import { keepAwake } from "./awake.js";
import { call, clearCalls } from "./calls.js";
import "./emoji-sky.js";
import { showLanes } from "./lanes.js";
import { room } from "./live.js";
import { followTheStage } from "./stage.js";

const LAST_CALL_WEIGHT = 6;

// A browser is silent until it is pressed, so the button starts off whatever the preference is.
const button = document.getElementById("sound");
preferences.sound = "off";
button.addEventListener("click", () => {
  preferences.sound = preferences.sound === "on" ? "off" : "on";
  button.setAttribute("aria-pressed", preferences.sound === "on");
  play("joined");
});

followTheStage({
  onShow(_stage, isNew) {
    keepAwake(true);
    if (isNew) clearCalls();
    showLanes(isNew);
  },
  onNews(text) {
    const { lastCall } = room.dataset;
    if (text.endsWith(lastCall)) queueMicrotask(() => call(lastCall, LAST_CALL_WEIGHT));
  },
});
