// Redraws the game's form and its sample as they are changed. The server decides all that they show.
(() => {
  const PAUSE_MS = 200;
  const form = document.getElementById("builder");
  let isUnsaved = "unsaved" in form.dataset && !location.search;
  let timer;
  let latest = 0;
  // A press that has not been answered goes along with whatever is sent in its place.
  let button = "";

  async function refresh() {
    clearTimeout(timer);
    const own = ++latest;
    const body = new URLSearchParams(new FormData(form));
    body.set("_do", button);
    const { status, text } = await askServer("game", { method: "POST", body, patience: 15_000 });
    // An answer to an older state would wipe what has been typed since.
    if (own !== latest) return;
    const wasPressed = button;
    button = "";
    if (!status) return Notices.show("The server could not be reached. What you have typed is still here.");
    await swapIn(text);
    if (wasPressed) document.getElementById(form.querySelector("[data-focus]").dataset.focus)?.focus();
  }

  form.addEventListener("input", ({ target }) => {
    isUnsaved ||= !target.name.startsWith("_");
    latest += 1;
    clearTimeout(timer);
    timer = setTimeout(refresh, target.matches("select, [type=checkbox]") ? 0 : PAUSE_MS);
  });
  form.addEventListener("submit", (event) => {
    isUnsaved = event.submitter.value !== "save";
    if (!isUnsaved) return;
    event.preventDefault();
    button = event.submitter.value;
    refresh();
  });
  addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());
})();
