// Makes the GM's hit form quick: one click sets the amount, and the type and attacker are kept.
(() => {
  const form = () => document.getElementById("hit");
  // By field: the value that the server last gave it.
  const given = new Map();
  // By field: what the GM has set it to since they last sent a hit.
  const chosen = new Map();
  // The targets of a hit that is on its way. They are unpicked once it lands, and stay if it is refused.
  let sent = [];

  function unpickSent() {
    if (sent.length) Picked.set(sent, false);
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
    spareTheTargets();
  }

  // Nobody is their own attacker, unless the GM says so.
  function spareTheTargets() {
    const [field, usual] = [form()?.elements.attacker, given.get("attacker")];
    if (field && !chosen.has("attacker")) field.value = Picked.ids().includes(usual) ? "" : usual;
  }

  document.addEventListener("click", ({ target }) => {
    if (!target.matches(".amounts button")) return;
    form().elements.amount.value = target.textContent;
    form().elements.amount.dispatchEvent(new Event("input", { bubbles: true }));
  });

  document.addEventListener("input", ({ target }) => {
    if (form() && target.form === form()) chosen.set(target.name, target.value);
    if (target === form()) spareTheTargets();
  }, { capture: true });

  // Picking somebody begins the next hit. Unpicking somebody mends this one.
  document.addEventListener("picking", ({ detail: { isPicked } }) => {
    if (isPicked) unpickSent();
    sent = [];
  });

  document.addEventListener("submit", ({ target }) => {
    if (target.querySelector("[name=action][value=damage]")) chosen.clear();
    if (target === form()) sent = Picked.ids();
  }, { capture: true });

  document.addEventListener("applied", ({ target }) => {
    // A hit that had to be confirmed may be applied from its notice.
    if (target.querySelector(":scope > [name=action][value=damage]")) unpickSent();
  });

  document.body.addEventListener("table-changed", applyGiven, { capture: true });
  applyGiven();
})();
