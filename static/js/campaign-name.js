// When the campaign is renamed, says so, and changes the name in the top bar and on the tab.
(() => {
  const WATCHED_MS = 15_000;
  const shown = document.querySelector(".top .campaign bdi");

  // Before the listeners that add to the tab's title.
  document.body.addEventListener("table-changed", () => {
    const name = document.getElementById("campaign-name").textContent;
    if (name === shown.textContent) return;
    shown.textContent = name;
    document.title = `${name} · TWE Table`;
    const notice = Notices.show(`The campaign is now called “\u2068${name}\u2069”.`);
    notice.classList.add("news");
    // Nobody sits at a shared screen or a stream to dismiss it.
    if (document.querySelector("main.watcher")) setTimeout(() => notice.remove(), WATCHED_MS);
  }, { capture: true });
})();
