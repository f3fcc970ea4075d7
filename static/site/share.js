// Sharing text: by the share sheet, else the clipboard, else by selecting it.
// Plain http has neither of the first two, and WebKit copies only during the tap itself.

addEventListener("click", ({ target }) => {
  const button = target.closest("[data-share]");
  if (button && !button.form) share(button);
});

// By now the form has opened the dialog. Text in a closed one cannot be selected.
addEventListener("submit", ({ submitter }) => submitter?.dataset.share && share(submitter));

async function share(button) {
  const source = document.getElementById(button.dataset.share);
  const note = document.getElementById("share-note");
  const text = source.value ?? source.textContent;
  note.textContent = "";
  if (!("copy" in button.dataset) && await shownInSheet(text)) return;
  note.textContent = await copied(text, source) ? note.dataset.copied : note.dataset.selected;
}

async function shownInSheet(text) {
  try {
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error.name === "AbortError"; // The player closed it.
  }
}

async function copied(text, source) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}
