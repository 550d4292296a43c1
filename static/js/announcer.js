// Tells a screen reader of each change once, and of how one stands when asked.
// Fires `asked` on the body when something new waits for this seat's answer.
(() => {
  const announcer = document.getElementById("announcer");
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  let announced = new Set(all("[data-announce]").map(({ id }) => id));

  // Each is a new node, so that the same words are spoken again and none cuts off the one before.
  function say(sentences) {
    const textContent = sentences.join(" ").replace(/\s+/g, " ").trim();
    if (!textContent) return;
    const spoken = Object.assign(document.createElement("p"), { textContent });
    announcer.append(spoken);
    setTimeout(() => spoken.remove(), 20_000);
  }

  document.body.addEventListener("table-changed", ({ detail: { entries } }) => {
    const heard = entries.filter((entry) => preferences.hearAll || "mine" in entry.dataset).reverse();
    const waiting = all("[data-announce]");
    const asked = waiting.filter(({ id }) => !announced.has(id));
    announced = new Set(waiting.map(({ id }) => id));
    say([
      ...heard.map((entry) => entry.querySelector("p").textContent),
      ...asked.map((prompt) => prompt.dataset.announce),
    ]);
    if (asked.length) document.body.dispatchEvent(new CustomEvent("asked", { detail: asked[0] }));
  });

  // A game marks what else belongs in a character's status with `data-reads`.
  const STATUS = "header h2, header b, :not(.faces) > .die[aria-label], [data-reads], .injuries b";
  document.body.addEventListener("read-status", () => {
    const sheets = all(".sheet");
    const parts = (sheets.length ? sheets : all(".card")).flatMap((each) => all(STATUS, each));
    say([
      ...parts.map((part) => `${(part.dataset.reads || part.getAttribute("aria-label") || part.textContent).trim()}.`),
      ...all("[data-announce]").map((prompt) => prompt.dataset.announce),
    ]);
  });
})();
