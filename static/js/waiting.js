// On a page that waits for something: keeps what is marked `data-waiting` current, and moves on when
// the server draws none. A reload would end on the browser's error page if the network were down.
(() => {
  const EVERY_MS = 1000;
  const PATIENCE_MS = 5000;
  const SLOW_DOWN = 429;
  const marked = (page) => [...page.querySelectorAll("[data-waiting]")];

  // What is marked now, or null if the server gave no answer.
  async function fetchMarked() {
    try {
      const options = { headers: { "HX-Request": "true" }, redirect: "manual", signal: AbortSignal.timeout(PATIENCE_MS) };
      const response = await fetch(location.href, options);
      if (response.type === "opaqueredirect") return [];
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      // A proxy's error page can come with any status.
      return response.status < SLOW_DOWN && page.getElementById("notices") ? marked(page) : null;
    } catch {
      return null;
    }
  }

  async function refresh() {
    const drawn = await fetchMarked();
    document.getElementById("unreachable").hidden = Boolean(drawn);
    if (drawn?.length === 0) return location.reload();
    marked(document).forEach((each, place) => drawn && !each.isEqualNode(drawn[place]) && each.replaceWith(drawn[place]));
    setTimeout(refresh, EVERY_MS);
  }

  setTimeout(refresh, EVERY_MS);
})();
