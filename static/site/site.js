// What every page has: dialogs, the menus, the time zone and sharing. All can do without it.

import "./second-press.js";
import "./leaving.js";
import "./share.js";
import "./waking.js";
import { cookie, csrfToken } from "./cookies.js";

for (const dialog of document.querySelectorAll("dialog[open]")) {
  dialog.close();
  dialog.showModal();
}

// Signing in, perhaps in another tab, changes the token.
function renewToken(fields) {
  const field = "csrfmiddlewaretoken";
  if (fields.has(field) && csrfToken()) fields.set(field, csrfToken());
}

document.addEventListener("formdata", ({ formData }) => renewToken(formData), true);
document.addEventListener("htmx:configRequest", ({ detail }) => renewToken(detail.formData));

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
}

document.addEventListener("pointerdown", ({ target }) => closeMenus(target));
document.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenus(null));

document.addEventListener("click", ({ target }) => {
  document.getElementById(target.closest("[data-opens]")?.dataset.opens)?.showModal();
  const button = target.closest("[data-fills]");
  if (button) document.getElementById(button.dataset.fills).value = button.value;
});

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zone && cookie("mastermind_zone") !== zone) {
  const secure = location.protocol === "https:" ? "; secure" : "";
  document.cookie = `mastermind_zone=${zone}; path=/; max-age=31536000; samesite=lax${secure}`;
  // A page that depends on the date says in which zone it was made.
  const madeIn = document.querySelector("[data-zone]")?.dataset.zone ?? zone;
  if (madeIn !== zone && cookie("mastermind_zone") === zone) {
    location.replace(location.pathname + location.search);
  }
}

// A form that comes back with an error shows it, however short the screen is.
document.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
document.querySelector(".errors")?.scrollIntoView({ block: "center" });
