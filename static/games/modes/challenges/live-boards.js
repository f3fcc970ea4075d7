// The sender's page. News fills the list in place, so that a board that is open stays open.

// If the challenge is gone, or no longer this browser's, the page says so.
document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 404) location.reload();
});

document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden) event.preventDefault();
});

document.addEventListener("htmx:afterSettle", () => {
  const list = document.getElementById("ranking");
  const focus = document.activeElement;
  const rank = (item) => item.querySelector("[data-rank]").dataset.rank;
  [...list.children].sort((one, other) => rank(one) < rank(other) ? -1 : 1)
    .forEach((item, place) => list.children[place] === item || list.children[place].before(item));
  if (focus !== document.activeElement) focus.focus({ preventScroll: true });
});
