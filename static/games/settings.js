// The settings page shows each choice at once. htmx saves it.

const RETRY_MS = 1000;

const form = document.getElementById("preferences");
const note = document.getElementById("saved");

form.addEventListener("change", () => {
  const { theme, marks, shapes } = form.elements;
  document.documentElement.dataset.theme = theme.value;
  document.body.dataset.marks = marks.value;
  document.body.dataset.shapes = shapes.checked ? "on" : "off";
});

form.addEventListener("htmx:afterRequest", ({ detail }) => {
  note.textContent = detail.successful ? "" : note.dataset.failed;
  const worthRetrying = detail.xhr.status === 0 || detail.xhr.status >= 500;
  if (worthRetrying) setTimeout(() => htmx.trigger(form, "change"), RETRY_MS);
});
