// A word at the top of the page, about a press that came to nothing.

export function showNotice(text) {
  removeNotice();
  const notice = Object.assign(document.createElement("p"), { id: "notice", textContent: text });
  notice.setAttribute("role", "alert");
  (document.querySelector("dialog[open]") ?? document.querySelector("main")).append(notice);
}

export function removeNotice() {
  document.getElementById("notice")?.remove();
}
