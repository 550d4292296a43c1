// On a narrow screen the log shows only the latest result. This opens it in full, and shuts it.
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
})();
