// What every page has: dialogs, the menu, the time zone and sharing. All can do without it.

import "./second-press.js";
import "./leaving.js";
import "./share.js";
import "./waking.js";
import { cookie } from "./cookies.js";

for (const dialog of document.querySelectorAll("dialog[open]")) {
  dialog.close();
  dialog.showModal();
}

const menu = document.querySelector(".menu");
document.addEventListener("pointerdown", ({ target }) => {
  if (!menu.contains(target)) menu.open = false;
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") menu.open = false;
});

for (const link of document.querySelectorAll(".masthead nav a")) {
  if (link.pathname === location.pathname) link.setAttribute("aria-current", "page");
}

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && cookie("mastermind_zone") !== zone) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `mastermind_zone=${zone}; path=/; max-age=31536000; samesite=lax${secure}`;
  // A page that depends on the date says in which zone it was made.
  const madeIn = document.querySelector("[data-zone]")?.dataset.zone ?? zone;
  if (madeIn !== zone && cookie("mastermind_zone") === zone) location.replace(location.pathname);
}
