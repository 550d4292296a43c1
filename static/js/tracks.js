// A die on a track: arrow keys step it, and it moves as soon as it is pressed.
// That move is a guess. Once the server has answered, the die shows what is stored.
(() => {
  // By the id of a `.place`: the guess, how many presses are unanswered, and the event awaited.
  const guesses = new Map();
  const latestEvent = () => Number(document.getElementById("cursor").dataset.event);

  function stored(place) {
    const read = (name) => Number(place.querySelector(`[name="from.${name}"]`)?.value);
    return { left: read("tiers_left"), face: read("value") };
  }

  function show(place, { left, face }) {
    if (!left) return;
    place.dataset.left = left;
    place.querySelector(".die").dataset.face = face;
  }

  function guess(track, from, { name, value }) {
    if (name === "tiers_left") return { ...from, left: Number(value) };
    if (name === "value") return { ...from, face: Number(value) };
    const most = Number(track.querySelector(".rating").lastChild.textContent);
    const tiers = track.querySelectorAll(".tier, .rungs i").length;
    const points = (from.left - 1) * most + from.face + Number(value);
    if (points < 1 || points > tiers * most) return from;
    return { left: Math.ceil(points / most), face: ((points - 1) % most) + 1 };
  }

  function settle() {
    for (const [id, { at, unanswered, event }] of guesses) {
      const place = document.getElementById(id);
      const isSettled = !unanswered && latestEvent() >= event;
      if (place) show(place, isSettled ? stored(place) : at);
      if (isSettled) guesses.delete(id);
    }
  }

  document.addEventListener("submit", ({ submitter }) => {
    submitter?.closest("[popover]")?.hidePopover();
    const place = submitter?.closest(".track")?.querySelector(".place[data-left]");
    if (!place) return;
    const before = guesses.get(place.id) ?? { at: stored(place), unanswered: 0, event: 0 };
    guesses.set(place.id, { ...before, at: guess(place.closest(".track"), before.at, submitter) });
    show(place, guesses.get(place.id).at);
  }, { capture: true });

  const pending = (ctx) => guesses.get((ctx.place ??= ctx.sourceElement.closest(".track")?.querySelector(".place")?.id));
  document.addEventListener("htmx:before:request", ({ detail: { ctx } }) => {
    if (!pending(ctx)) return;
    pending(ctx).unanswered += 1;
    ctx.wasGuessed = true;
  });
  document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
    if (!ctx.wasGuessed || !pending(ctx)) return;
    pending(ctx).unanswered -= 1;
    pending(ctx).event = Number(ctx.response?.headers.get("TWE-Event") ?? 0);
    settle();
  });
  document.body.addEventListener("table-changed", settle);

  const STEPS = { ArrowUp: 1, ArrowDown: -1 };
  document.addEventListener("keydown", (event) => {
    const track = event.target.closest?.(".place .die")?.closest(".track");
    const step = track?.querySelector(`[name=by][value="${STEPS[event.key]}"]`);
    if (!step) return;
    event.preventDefault();
    step.click();
  });
})();
