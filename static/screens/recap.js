// Copies a folded text box. Plain HTTP has no clipboard API, but the older command works everywhere.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const box = document.getElementById(button.dataset.copy);
  const fold = box.closest("details");
  const wasOpen = fold.open;
  fold.open = true;
  box.focus({ preventScroll: true });
  box.setSelectionRange(0, box.value.length);
  const isCopied = document.execCommand("copy");
  document.getElementById("copied").textContent = isCopied ? "Copied." : "Copy the selected text below.";
  if (!isCopied) return;
  fold.open = wasOpen;
  button.focus();
});
