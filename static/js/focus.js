// When an update takes away the control that had the focus, puts the focus somewhere near.
(() => {
  const CONTROL = "button:enabled, .button, a";
  const isUsable = (element) =>
    element?.isConnected && !element.disabled && element.checkVisibility({ visibilityProperty: true });
  let last;
  let around = [];

  document.addEventListener("focusin", ({ target }) => {
    if (target.closest("dialog, #explanation, #notices")) return;
    last = target;
    around = [".track", ".character", ".entry", ".prompts", ".sheets"]
      .map((selector) => target.closest(selector)?.id)
      .filter(Boolean);
  });
  // Someone who clicks away has let go of it.
  document.addEventListener("pointerdown", () => (last = null));

  function candidates() {
    const find = (selector, within = document) => [...(within?.querySelectorAll(selector) ?? [])];
    const near = around.map((id) => document.getElementById(id));
    return [
      ...near.flatMap((box) => find(".die", box)),
      ...(around.some((id) => id.endsWith("prompts")) ? find(".prompt[data-announce] button:enabled") : []),
      ...near.flatMap((box) => find(CONTROL, box)),
      ...(around[0]?.startsWith("event-") ? find("#log button") : []),
      ...[".sheet .die", ".sheet h2 a", "#line", "main h1"].flatMap((selector) => find(selector)),
    ];
  }

  function recover() {
    const holder = document.activeElement;
    if (!last || (holder !== document.body && isUsable(holder))) return;
    const same = last.id ? document.getElementById(last.id) : last;
    [same, ...candidates()].find(isUsable)?.focus({ preventScroll: true });
  }
  document.body.addEventListener("table-changed", recover);
  document.getElementById("dialog").addEventListener("close", recover);
  // A form that is saved in place is replaced by the answer.
  document.addEventListener("htmx:finally:request", recover);

  // A choice for a player is brought into view, unless they are writing.
  document.body.addEventListener("asked", ({ detail: prompt }) => {
    const isWriting = document.activeElement.matches("input, textarea, select");
    if (!isWriting && prompt.closest(".player")) prompt.scrollIntoView({ block: "nearest" });
  });
})();
