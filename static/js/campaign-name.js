// When the campaign is renamed, says so, and changes the name in the top bar and on the tab.
(() => {
  const shown = document.querySelector(".top .campaign bdi");

  // Before the listeners that add to the tab's title.
  document.body.addEventListener("table-changed", () => {
    const name = document.getElementById("campaign-name").textContent;
    if (name === shown.textContent) return;
    shown.textContent = name;
    document.title = `${name} · TWE Table`;
    Notices.show(`The campaign is now called “\u2068${name}\u2069”.`).classList.add("news");
  }, { capture: true });
})();
