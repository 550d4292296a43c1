// Makes the GM's hit form quick: a card picks its character, and one click sets the amount.
(() => {
  const form = () => document.getElementById("hit");
  const boxes = () => [...(form()?.querySelectorAll("[type=checkbox][name=targets]") ?? [])];
  // By field: the value that the server last gave it.
  const given = new Map();
  // By field: what the GM has set it to since they last sent a hit.
  const chosen = new Map();
  // The targets of a hit that is on its way. They are unpicked once it lands, and stay if it is refused.
  let sent = [];

  function markCards() {
    for (const { value, checked } of boxes()) {
      document.getElementById(`character-${value}`)?.toggleAttribute("data-targeted", checked);
    }
  }

  function unpickSent() {
    for (const box of boxes()) if (sent.includes(box.value)) box.checked = false;
    sent = [];
  }

  // A morph changes a field's default, which a browser may or may not show. A new turn's preset
  // always applies, and what is remembered of the last hit unless the GM has begun the next.
  function applyGiven() {
    for (const { dataset } of document.querySelectorAll("#hit [data-given]")) {
      const { name, given: value } = dataset;
      if (given.get(name) === value) continue;
      given.set(name, value);
      if ("preset" in dataset) chosen.delete(name);
      form().elements[name].value = chosen.get(name) ?? value;
    }
  }

  document.addEventListener("click", ({ target, pointerType }) => {
    const amount = form()?.elements.amount;
    if (target.matches(".amounts button")) {
      amount.value = target.textContent;
      amount.dispatchEvent(new Event("input", { bubbles: true }));
      return;
    }
    const card = target.closest("a, button, input, select, summary, label, [popover]") ? null : target.closest(".card");
    const box = boxes().find((each) => each === target || card?.id === `character-${each.value}`);
    if (box && card) box.click();
    if (box?.checked && pointerType === "mouse") amount.select();
  });

  document.addEventListener("input", ({ target }) => {
    if (!form() || target.form !== form()) return;
    chosen.set(target.name, target.value);
    if (!boxes().includes(target)) return;
    // Picking somebody begins the next hit. Unpicking somebody mends this one.
    if (target.checked) unpickSent();
    sent = [];
    markCards();
  }, { capture: true });

  document.addEventListener("submit", ({ target }) => {
    if (target.querySelector("[name=action][value=damage]")) chosen.clear();
    if (target === form()) sent = boxes().filter(({ checked }) => checked).map(({ value }) => value);
  }, { capture: true });

  document.addEventListener("applied", ({ target }) => {
    // A hit that had to be confirmed may be applied from its notice.
    if (!sent.length || !target.querySelector(":scope > [name=action][value=damage]")) return;
    unpickSent();
    markCards();
    form().dispatchEvent(new Event("input"));
  });

  document.body.addEventListener("table-changed", () => {
    applyGiven();
    markCards();
  }, { capture: true });
  applyGiven();
})();
