// A second press would cancel the page that the first is loading, and lose the cookie that comes
// with it. After "Replace my link", that cookie is the GM's only way in.
(() => {
  const PATIENCE_MS = 10_000;
  const release = (form) => form.removeAttribute("aria-busy");

  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
    if (form.hasAttribute("aria-busy")) return event.preventDefault();
    form.setAttribute("aria-busy", "true");
    setTimeout(release, PATIENCE_MS, form);
  });
  addEventListener("pageshow", ({ persisted }) => persisted && [...document.forms].forEach(release));
})();
