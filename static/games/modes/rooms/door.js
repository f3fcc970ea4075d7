// The page of someone who waits for the host. It leads on as soon as the host has answered.

import { watch } from "../../watching.js";

watch(document.querySelector("[data-news]"), { everyMs: 2000 });
