// The dock on a narrow screen: opens and shuts its log, and tells the page how much it covers.
(() => {
  const opener = document.getElementById("log-opener");
  const log = opener.closest(".log");

  function setOpen(isOpen) {
    log.classList.toggle("open", isOpen);
    opener.setAttribute("aria-label", isOpen ? "Close the log" : "Open the log");
    log.querySelector(".scroller").scrollTop = 0;
  }

  opener.addEventListener("click", (event) => {
    event.preventDefault();
    setOpen(!log.classList.contains("open"));
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false));
  // A choice needs the room.
  document.body.addEventListener("asked", () => setOpen(false));

  // In a long card the newest step comes last. It is kept in view unless the reader has scrolled away.
  const scroller = log.querySelector(".scroller");
  let followed = 0;
  function showNewest() {
    const newest = scroller.querySelector(".exchange:first-child .entry:last-child");
    if (!newest || scroller.scrollTop > followed + 1) return;
    const [{ top, bottom }, box] = [newest.getBoundingClientRect(), scroller.getBoundingClientRect()];
    scroller.scrollTop += Math.min(bottom - box.bottom, top - box.top);
    followed = scroller.scrollTop;
  }
  document.body.addEventListener("table-changed", showNewest);
  new ResizeObserver(showNewest).observe(scroller);

  const dock = log.closest(".dock");
  new ResizeObserver(() => document.documentElement.style.setProperty("--dock-height", `${dock.offsetHeight}px`)).observe(dock);
})();
