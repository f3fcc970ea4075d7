// Deleting a record with no question asked: drag its marker out of its place, or press Delete.

import { draft, send } from "./keeper.js";
import { onPress } from "./press.js";

// The marker is small, and a finger that slips off it has not asked for anything.
const SURE_PX = 32;

const deleteRecord = (marker) =>
  send({ kind: "delete-record", game: draft().game, url: marker.dataset.delete });

onPress((target) => {
  const element = target.closest("#marker");
  return element && {
    element,
    ghost() {
      element.classList.add("is-lifted");
      return element.firstElementChild.cloneNode(true);
    },
    drop(under, distance) {
      if (distance >= SURE_PX && !element.contains(under)) deleteRecord(element);
    },
  };
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Delete" && target.id === "marker") deleteRecord(target);
});
