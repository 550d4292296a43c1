// Opens links marked `data-dialog` in the dialog. Without scripts they are ordinary pages.
(() => {
  const dialog = document.getElementById("dialog");
  const body = document.getElementById("dialog-body");
  const notices = document.getElementById("notices");
  const status = document.querySelectorAll("#connection");

  document.addEventListener("click", async (event) => {
    const link = event.target.closest("a[data-dialog]");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    body.dataset.label = link.getAttribute("aria-label") ?? link.textContent.trim();
    await htmx.ajax("GET", link.href, { source: body, swap: "none" });
    if (!body.childElementCount) return;
    document.dispatchEvent(new Event("dialog-filled"));
    if (!dialog.open) {
      // Everything outside a modal dialog is inert, so notices and "Offline" come inside.
      dialog.append(notices, ...status);
      dialog.showModal();
    }
    body.querySelector("input:not([type=hidden]), select, textarea, button:not([type=reset]), a")?.focus();
  });

  dialog.addEventListener("close", () => {
    if (dialog.open) return;
    document.body.append(notices, ...status);
    body.replaceChildren();
  });

  document.addEventListener("applied", ({ target, detail: { isFromThisPage } }) => {
    if (dialog.contains(target)) dialog.close();
    // A page without live updates shows the result by loading again.
    if (isFromThisPage && !document.getElementById("cursor")) location.assign("./");
  });
})();
