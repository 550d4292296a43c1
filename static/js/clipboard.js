// Buttons with `data-copy` put that text on the clipboard.
document.addEventListener("click", async ({ target }) => {
  const button = target.closest("[data-copy]");
  if (!button) return;
  const field = button.parentElement.querySelector("input, textarea");
  field?.select();
  // The clipboard API needs https or localhost, which a table on a home network has not.
  if (navigator.clipboard) await navigator.clipboard.writeText(button.dataset.copy);
  else if (!field || !document.execCommand("copy")) return;
  const label = (button.dataset.label ??= button.textContent);
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), 1500);
});
