// The sender's page. If the challenge is gone, or no longer this browser's, the page says so.

document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.xhr.status === 404) location.reload();
});
