// The notices, in the dock or the dialog. They stack, so that none hides another before it is read.
const Notices = (() => {
  const READING_MS = 2000;
  const LINGERING_MS = 5000;
  const CHECK_MS = 250;
  const box = document.getElementById("notices");
  const shownAt = new WeakMap();
  const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // `buttons` gives what each does, by its text.
  function show(message, buttons = { Dismiss() {} }) {
    const notice = element("div", { className: "notice" });
    notice.append(element("p", { textContent: message }));
    for (const [textContent, act] of Object.entries(buttons)) {
      const button = element("button", { type: "button", textContent, onclick: act });
      button.classList.toggle("quiet", textContent === "Dismiss");
      button.dataset.dismiss = "";
      notice.append(button);
    }
    return box.appendChild(notice);
  }

  // A notice that goes when its cause does.
  function showWhile(holds, message, buttons) {
    const notice = show(message, buttons);
    const timer = setInterval(() => {
      if (!holds()) notice.remove();
      if (!notice.isConnected) clearInterval(timer);
    }, CHECK_MS);
    return notice;
  }

  // Somebody who plays on is done with the notices that they have had time to read.
  function clearRead() {
    for (const notice of box.querySelectorAll(".notice:not([data-stays])")) {
      if (performance.now() - shownAt.get(notice) > READING_MS) notice.remove();
    }
  }

  // A refusal is of the table as it stood. Once that has changed, it stays only to be read.
  document.body.addEventListener("table-changed", () => {
    for (const notice of box.querySelectorAll(".notice.refusal")) {
      setTimeout(() => notice.remove(), shownAt.get(notice) + LINGERING_MS - performance.now());
    }
  });

  // It goes at once for somebody who mends what was refused.
  document.addEventListener("input", ({ isTrusted }) => {
    if (!isTrusted) return;
    for (const notice of box.querySelectorAll(".notice.refusal")) notice.remove();
  });

  // The server adds notices too.
  new MutationObserver(() => {
    const texts = new Set();
    for (const notice of [...box.children].reverse()) {
      if (!shownAt.has(notice)) shownAt.set(notice, performance.now());
      if (texts.has(notice.textContent)) notice.remove();
      texts.add(notice.textContent);
    }
  }).observe(box, { childList: true });

  box.addEventListener("click", ({ target }) => target.closest("[data-dismiss]")?.closest(".notice").remove());

  return { show, showWhile, clearRead };
})();
