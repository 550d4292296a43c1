// When an update adds or removes something above a player's controls, scrolls by as much, so that
// they stay under the finger. Browsers do not do that at the top of a page, nor Safari anywhere.
(() => {
  const topOf = (element) => element.getBoundingClientRect().top;
  // No finger is on what has slid under the strip of everyone.
  const ceiling = () => document.getElementById("everyone").getBoundingClientRect().bottom;
  const isInView = (element) => element.offsetWidth && topOf(element) >= ceiling() && topOf(element) < innerHeight;
  let held = [];

  document.addEventListener("htmx:before:swap", () => {
    // Forms stand in for their buttons, since a die that tumbles has no steady place.
    const controls = document.querySelectorAll(".sheet :is(form, .button:not(.more))");
    held = [...controls].filter(isInView).map((control) => [control, topOf(control)]);
    // The player may have scrolled by the time of any later change.
    requestAnimationFrame(() => (held = []));
  });

  new MutationObserver(() => {
    const [control, top] = held.find(([each]) => each.offsetWidth) ?? [];
    const moved = control ? Math.round(topOf(control) - top) : 0;
    if (moved) scrollBy(0, moved);
  }).observe(document.querySelector(".table"), { subtree: true, childList: true, attributes: true });
})();
