// The page of someone who was removed. It leads into the room as soon as the host lets them back.

import { watch } from "../../watching.js";

watch(document.getElementById("door"), { everyMs: 2000 });
