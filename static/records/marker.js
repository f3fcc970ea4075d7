// Deleting a record with no question asked: drag its marker out of its place, or press Delete.

import { hand, send } from "../games/outbox.js";
import { onPress } from "../games/press.js";

const deleteRecord = (marker) =>
  send({ kind: "command", game: hand().game, url: marker.dataset.delete });

onPress((target) => {
  const element = target.closest("#marker");
  return element && {
    element,
    ghost() {
      element.classList.add("lifted");
      return element.firstElementChild.cloneNode(true);
    },
    drop: (under) => under?.closest("#marker") || deleteRecord(element),
  };
});

document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Delete" && target.id === "marker") deleteRecord(target);
});
