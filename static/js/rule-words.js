// Explains a rule word beside itself. Without scripts the word is a link to the help page.
(() => {
  const MARGIN = 8;
  const note = document.getElementById("explanation");
  let glossary;

  async function fetchGlossary() {
    const response = await fetch("help");
    if (!response.ok) throw new Error(response.statusText);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  function placeBeside(word) {
    const { left, top, bottom } = word.getBoundingClientRect();
    const { offsetWidth, offsetHeight } = note;
    const fitsBelow = bottom + offsetHeight + MARGIN < innerHeight;
    note.style.inset = "auto";
    note.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - offsetWidth - MARGIN))}px`;
    note.style.top = `${fitsBelow ? bottom + MARGIN : top - offsetHeight - MARGIN}px`;
  }

  document.addEventListener("click", async (event) => {
    const word = event.target.closest('a[href^="help#"]');
    if (!word) return;
    event.preventDefault();
    glossary ??= await fetchGlossary().catch(() => null);
    const term = glossary?.getElementById(word.hash.slice(1));
    note.replaceChildren(
      Object.assign(document.createElement("b"), { textContent: (term ?? word).textContent }),
      term?.nextElementSibling.textContent ?? "The explanation cannot be fetched just now.",
    );
    // Everything outside a modal dialog is inert.
    (word.closest("dialog") ?? document.body).append(note);
    note.showPopover();
    placeBeside(word);
    // A screen reader reads it on focus, and closing a popover hands the focus back.
    note.focus({ preventScroll: true });
  });

  note.addEventListener("keydown", ({ key }) => key === "Tab" && note.hidePopover());
  addEventListener("scroll", () => note.offsetWidth && note.hidePopover(), { capture: true });
})();
