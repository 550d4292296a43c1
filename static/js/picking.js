// The GM picks characters by their cards, for a hit or for any tool marked `data-for-picked`.
const Picked = (() => {
  const CONTROLS = "a, button, input, select, summary, label, [popover]";
  const boxes = (within = document) => [...within.querySelectorAll("[form=hit][name=targets]")];
  const panel = () => document.getElementById("picked");
  // An update may draw a card afresh, and its box with it.
  const ids = new Set();

  function show() {
    for (const box of boxes()) {
      box.checked = ids.has(box.value);
      for (const part of ["character", "token"]) {
        document.getElementById(`${part}-${box.value}`)?.toggleAttribute("data-targeted", box.checked);
      }
    }
    for (const all of document.querySelectorAll("[data-picks-all]")) {
      const picks = boxes(all.closest(".copies")).map(({ checked }) => checked);
      all.checked = picks.every(Boolean);
      all.indeterminate = !all.checked && picks.some(Boolean);
    }
    const names = boxes().filter(({ checked }) => checked).map(({ dataset }) => dataset.name);
    const label = document.getElementById("picked-names");
    if (label) label.textContent = names.length > 3 ? `${names.length} picked` : names.join(", ") || "Pick who by their cards";
  }

  function set(characters, isPicked) {
    for (const id of characters) ids[isPicked ? "add" : "delete"](id);
    show();
    if (!panel()) return;
    panel().open = ids.size > 0;
    document.getElementById("hit").dispatchEvent(new Event("input"));
  }

  function pick(characters, isPicked) {
    document.dispatchEvent(new CustomEvent("picking", { detail: { isPicked } }));
    set(characters, isPicked);
  }

  document.addEventListener("input", ({ target }) => {
    if ("picksAll" in target.dataset) pick(boxes(target.closest(".copies")).map(({ value }) => value), target.checked);
    else if (boxes().includes(target)) pick([target.value], target.checked);
  });

  document.addEventListener("click", ({ target, pointerType }) => {
    if (target.id === "unpick") set([...ids], false);
    const card = target.closest(CONTROLS) ? null : target.closest(".card");
    const box = boxes().find((each) => each === target || card?.id === `character-${each.value}`);
    if (box && card) box.click();
    if (!box?.checked || pointerType !== "mouse") return;
    // At once, for a key that is already waiting would come before any timer.
    panel().open = true;
    document.getElementById("hit").elements.amount.select();
  });

  document.addEventListener("opening", ({ target, detail: { url } }) => {
    if ("forPicked" in target.dataset) for (const id of ids) url.searchParams.append("_targets", id);
  });
  document.addEventListener("applied", ({ target }) => {
    const query = target.elements?._form?.value;
    if (new URLSearchParams(query).has("_targets")) set([...ids], false);
  });

  document.body.addEventListener("table-changed", () => {
    const present = boxes().map(({ value }) => value);
    const gone = [...ids].filter((id) => !present.includes(id));
    if (gone.length) set(gone, false);
    else show();
  }, { capture: true });
  // A browser may bring ticks back with a page.
  addEventListener("pageshow", () => set(boxes().filter(({ checked }) => checked).map(({ value }) => value), true));

  return { ids: () => [...ids], set };
})();
