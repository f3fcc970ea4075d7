// The settings page shows each choice at once. htmx saves it.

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
});
