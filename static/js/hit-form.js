// Makes the GM's hit form quick: a card picks its character, and one click sets the amount.
(() => {
  const form = () => document.getElementById("hit");
  const boxes = () => [...(form()?.querySelectorAll("[type=checkbox][name=targets]") ?? [])];
  const presets = new Map();
  // The last hit's targets stay ticked, to be hit again, until somebody else is picked.
  let areSpent = false;

  function markCards() {
    for (const { value, checked } of boxes()) {
      document.getElementById(`character-${value}`)?.toggleAttribute("data-targeted", checked && !areSpent);
    }
  }

  // A morph leaves alone a field that the GM has touched, but a new turn should still set it.
  function applyPresets() {
    for (const { id, dataset } of document.querySelectorAll("[data-preset]")) {
      if (presets.get(id) === dataset.preset) continue;
      presets.set(id, dataset.preset);
      document.getElementById(id).querySelector("select, input").value = dataset.preset;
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
    if (!boxes().includes(target)) return;
    if (areSpent && target.checked) for (const box of boxes()) box.checked = box === target;
    areSpent = false;
    markCards();
  });

  document.addEventListener("submit", ({ target }) => {
    if (target !== form()) return;
    areSpent = true;
    markCards();
  }, { capture: true });

  document.body.addEventListener("table-changed", () => {
    applyPresets();
    markCards();
  }, { capture: true });
  applyPresets();
})();
