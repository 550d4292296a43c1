// Keeps an import's progress bar current, and moves on when the import ends.
(() => {
  const EVERY_MS = 1000;
  const PATIENCE_MS = 10_000;

  // The page as it is now, or null if the server gave no answer.
  async function fetchPage() {
    try {
      const options = { redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) };
      const response = await fetch(location.href, options);
      if (response.status >= 500) return null;
      return new DOMParser().parseFromString(await response.text(), "text/html");
    } catch {
      return null;
    }
  }

  async function refresh() {
    const page = await fetchPage();
    document.getElementById("unreachable").hidden = Boolean(page);
    if (page) {
      const bar = page.querySelector("progress");
      if (!bar) return location.reload();
      document.querySelector("progress").value = bar.value;
      document.getElementById("progress").textContent = page.getElementById("progress").textContent;
    }
    setTimeout(refresh, EVERY_MS);
  }

  setTimeout(refresh, EVERY_MS);
})();
