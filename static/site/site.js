// What every page has: dialogs, the menu, the time zone and sharing. All can do without it.

import "./share.js";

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
const cookie = `mastermind_zone=${zone}`;
if (zone && !document.cookie.replaceAll('"', "").split("; ").includes(cookie)) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `${cookie}; path=/; max-age=31536000; samesite=lax${secure}`;
  // A page that depends on the date says in which zone it was made.
  const madeIn = document.querySelector("[data-zone]")?.dataset.zone ?? zone;
  if (madeIn !== zone && document.cookie.includes(cookie)) location.replace(location.pathname);
}
