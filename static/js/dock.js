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

  const dock = log.closest(".dock");
  new ResizeObserver(() => document.documentElement.style.setProperty("--dock-height", `${dock.offsetHeight}px`)).observe(dock);
})();
