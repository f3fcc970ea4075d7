// The sender's page goes on watching for as long as it is open.

import { watch } from "../../watching.js";

watch(document.querySelector("[data-news]"), { everyMs: 2000 });
