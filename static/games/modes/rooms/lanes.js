// The race on the big screen: faces run along their lanes, and those in the crowd stir.

import { play } from "../../board/sound.js";
import { call, line } from "./calls.js";
import { animate } from "./stage.js";

const LANES_WITH_A_CROWD = 5;
const LANES_FOR_THE_FIRST_HOME = 2;
const LEAD_WEIGHT = 5;
const RUN = { duration: 900, easing: "cubic-bezier(0.3, 1.25, 0.5, 1)" };
const HOP = { translate: ["0 0", "0 -28%", "0 0", "0 -12%", "0 0"] };

let known = new Map(); // each runner as last shown
let leaders = [];
let first;

export function showLanes(isNew) {
  const runners = [...document.querySelectorAll(".lane > .rival")].map(read);
  if (isNew) [known, leaders, first] = [new Map(), [], undefined];
  if (!runners.length) return;
  const inOrder = [...runners].sort((one, other) => (one.rank < other.rank ? -1 : 1));
  if (document.querySelector(".has-a-crowd")) giveLanes(inOrder);
  const moved = runners.filter(({ id, played }) => played > (known.get(id)?.played ?? 0));
  if (!isNew) moved.forEach(run);
  callTheRace(moved, inOrder);
  if (!isNew && moved.length) play(moved.some(hasAdvanced) ? "lock" : "place");
  known = new Map(runners.map((runner) => [runner.id, runner]));
}

function read(element) {
  const { rank, call, look, reach, played, weight } = element.dataset;
  const counts = { reach: Number(reach), played: Number(played), weight: Number(weight) };
  return { element, id: element.id, rank, call, look, ...counts };
}

const hasAdvanced = ({ id, reach }) => reach > (known.get(id)?.reach ?? 0);

/** A leader keeps the same lane. */
function giveLanes(inOrder) {
  const best = leadersOf(inOrder).slice(0, LANES_WITH_A_CROWD).map(({ id }) => id);
  const newcomers = best.filter((id) => !leaders.includes(id));
  const waiting = [...newcomers];
  leaders = best.map((_id, lane) => best.includes(leaders[lane]) ? leaders[lane] : waiting.shift());
  for (const { id, element: { parentElement: lane } } of inOrder) {
    const number = String(leaders.indexOf(id) + 1);
    if (lane.dataset.lane !== number) lane.dataset.lane = number;
    if (newcomers.includes(id)) animate(lane, { opacity: [0, 1] }, 400);
  }
}

/**
 * Nobody loses a lane to one who has only drawn level. While many still play, few lanes stay with
 * those who are home, or the race would stand still. The last few are left in the crowd.
 */
function leadersOf(inOrder) {
  const hasLane = ({ id }) => leaders.includes(id);
  const [home, playing, failed] = ["solved", "playing", "failed"]
    .map((look) => inOrder.filter((runner) => runner.look === look));
  playing.sort((one, other) => other.reach - one.reach || hasLane(other) - hasLane(one));
  const kept = playing.length > LANES_WITH_A_CROWD ? LANES_FOR_THE_FIRST_HOME : home.length;
  const isArriving = (runner) => hasLane(runner) && known.get(runner.id)?.look === "playing";
  const staying = home.filter((runner, place) => place < kept || isArriving(runner));
  return [...staying, ...playing, ...failed];
}

function run({ id, element, reach }) {
  animate(element.querySelector(".screen-face"), HOP, 700);
  if (element.parentElement.dataset.lane === "0") return;
  const steps = reach - (known.get(id)?.reach ?? 0);
  const transform = [`translateX(calc(${-steps} * var(--step)))`, "none"];
  if (steps) animate(element.querySelector(".lane-run"), { transform }, RUN);
}

function callTheRace(moved, [ahead, second]) {
  const leader = second && ahead.reach > second.reach ? ahead : undefined;
  const [best] = moved.filter((one) => one.call).sort((one, other) => other.weight - one.weight);
  const hasTakenOver = first && moved.includes(leader) && leader.id !== first;
  if (hasTakenOver && !(best?.weight > LEAD_WEIGHT)) {
    const name = leader.element.querySelector("bdi").textContent;
    call(line.dataset.lead.replace("#1", () => name), LEAD_WEIGHT);
  } else if (best) {
    call(best.call, best.weight);
  } else if (!line.textContent) {
    call(line.dataset.start, 0);
  }
  first = leader?.id ?? first;
}
