// Offers endings for the last word of the GM's typed line. The server reads the line.
(() => {
  const MOST = 6;
  const line = () => document.getElementById("line");
  const offers = () => document.getElementById("completions");
  const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  let sent;

  // What may come after the text that is kept. A command's word only begins a line.
  function phrases(kept) {
    const names = [...document.querySelectorAll("[form=hit][name=targets]")].map(({ dataset }) => dataset.name);
    if (/\bfrom\s+$/i.test(kept)) return names;
    const barred = kept.trim() ? line().dataset.commands.split(",") : [];
    const own = [...document.getElementById("own-words").options].map(({ value }) => value);
    return [...names, ...own, ...line().dataset.words.split(",").filter((word) => !barred.includes(word))];
  }

  // Each way to finish the line: [what is kept of it, the phrase that follows].
  function endings(text) {
    const starts = [...text.matchAll(/[^\s,]+/g)].map(({ index }) => index);
    if (/[\s,]$/.test(text)) return [];
    // The earliest start that fits wins, so that "dune o" ends as one name.
    for (const start of starts) {
      const [kept, typed] = [text.slice(0, start), fold(text.slice(start))];
      if (/^\d+$/.test(typed)) break;
      const found = phrases(kept).filter((each) => ` ${fold(each)}`.includes(` ${typed}`));
      if (found.length) return found.filter((each) => fold(each) !== typed).map((each) => [kept, each]);
    }
    return [];
  }

  function write(text) {
    line().value = text;
    line().dispatchEvent(new Event("input", { bubbles: true }));
  }

  document.addEventListener("input", ({ target }) => {
    if (target !== line()) return;
    if (target.value === "?") {
      write("");
      document.querySelector("a.help").click();
    }
    const buttons = endings(target.value).slice(0, MOST).map(([kept, phrase]) =>
      Object.assign(document.createElement("button"), {
        type: "button",
        tabIndex: -1,
        textContent: phrase,
        onclick() {
          write(`${kept}${phrase} `);
          line().focus();
        },
      }),
    );
    offers().replaceChildren(...buttons);
  });

  document.addEventListener("keydown", (event) => {
    const first = event.target === line() && offers().firstElementChild;
    if (!first || event.key !== "Tab" || event.shiftKey) return;
    event.preventDefault();
    first.click();
  });

  document.addEventListener("submit", ({ target }) => target.id === "typed" && (sent = line().value), { capture: true });
  // The next hit is typed over one that is on its way. One that is refused is left to be mended.
  document.addEventListener("pressed", async ({ target, detail: { answer } }) => {
    if (target.id !== "typed") return;
    const text = line().value;
    line().setSelectionRange(0, text.length);
    const { event, isUncertain } = await answer;
    if (!event && !isUncertain && line()?.value === text) line().setSelectionRange(text.length, text.length);
  });
  document.addEventListener("applied", ({ target }) => {
    // A hit that had to be confirmed is applied from its notice.
    const isTheLine = target.id === "typed" || target.querySelector(":scope > [name=_line]");
    if (isTheLine && line()?.value === sent) write("");
  });
  document.body.addEventListener("table-changed", () => {
    if (line()?.value) htmx.trigger("#typed-preview", "refresh");
  });
})();
