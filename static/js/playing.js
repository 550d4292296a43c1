// What the table's markup cannot do alone: announcements, arrow keys on a die, presets.
(() => {
  const announcer = document.getElementById("announcer");
  const waiting = () => [...document.querySelectorAll("[data-announce]")];
  let announced = new Set(waiting().map(({ id }) => id));
  const presets = new Map();

  function announce(entries) {
    const mine = entries.filter((entry) => "mine" in entry.dataset).reverse();
    const asked = waiting().filter(({ id }) => !announced.has(id));
    announced = new Set(waiting().map(({ id }) => id));
    const text = [
      ...mine.map((entry) => entry.querySelector("p").textContent.trim()),
      ...asked.map((prompt) => prompt.dataset.announce),
    ].join(" ");
    if (text) announcer.replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  }

  // A morph leaves alone a field that the GM has touched, but a new turn should still set it.
  function applyPresets() {
    for (const { id, dataset } of document.querySelectorAll("[data-preset]")) {
      if (presets.get(id) === dataset.preset) continue;
      presets.set(id, dataset.preset);
      document.getElementById(id).querySelector("select, input").value = dataset.preset;
    }
  }

  document.body.addEventListener("table-changed", ({ detail: { entries } }) => {
    announce(entries);
    applyPresets();
  });
  applyPresets();

  const STEPS = { ArrowUp: 1, ArrowDown: -1 };
  document.addEventListener("keydown", (event) => {
    const by = STEPS[event.key];
    const step = event.target.closest?.(".die")?.closest(".track")?.querySelector(`[name=by][value="${by}"]`);
    if (!step) return;
    event.preventDefault();
    step.click();
  });

  document.addEventListener("submit", ({ submitter }) => submitter?.closest("[popover]")?.hidePopover());
})();
