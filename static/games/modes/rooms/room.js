// The room's own page.

import { keepAwake } from "./awake.js";
import "./emoji-buttons.js";
import "./emoji-sky.js";
import { followTheStage } from "./stage.js";

const IN_A_ROUND = ["placing", "countdown", "open"];

followTheStage({ onShow: (stage) => keepAwake(IN_A_ROUND.includes(stage)) });
