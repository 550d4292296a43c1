// Makes every press count exactly once, and says so when one does not get through.
(() => {
  const RETRY_MS = 400;
  const notices = document.getElementById("notices");
  // Per form, the press that has had no answer yet. Sending it again must reuse its id.
  const unanswered = new WeakMap();

  const isCommand = (ctx) => ctx.request.action === "do";
  const mint = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

  function notify(message, retry) {
    const notice = Object.assign(document.createElement("div"), { className: "notice" });
    const button = (textContent, className) =>
      Object.assign(document.createElement("button"), { type: "button", textContent, className });
    notice.append(Object.assign(document.createElement("p"), { textContent: message }));
    if (retry) notice.append(Object.assign(button("Try again", ""), { onclick: retry }));
    notice.append(Object.assign(button("Dismiss", "quiet"), { onclick: () => notice.remove() }));
    notices.replaceChildren(notice);
  }

  function resend(ctx) {
    notices.replaceChildren();
    const { body } = ctx.request;
    htmx.ajax("POST", "do", { source: document.body, swap: "none", resent: body });
  }

  async function fetchTwice(url, request) {
    try {
      return await fetch(url, request);
    } catch {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      return fetch(url, request);
    }
  }

  // The second half of a double click is no new decision, except on a step button.
  document.addEventListener("click", (event) => {
    const form = event.target.closest("button[name], button:not([type])")?.form;
    if (event.detail > 1 && form && !("repeats" in form.dataset)) event.preventDefault();
    if (event.target.closest("[data-dismiss]")) notices.replaceChildren();
  });

  document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
    ctx.request.headers["X-CSRFToken"] = document.body.dataset.csrf;
    ctx.request.body.delete("csrfmiddlewaretoken");
    if (!isCommand(ctx)) return;
    ctx.fetch = fetchTwice;
    if (ctx.resent) {
      ctx.request.body = ctx.resent;
      return;
    }
    const form = ctx.sourceElement;
    const body = new URLSearchParams(ctx.request.body).toString();
    const earlier = unanswered.get(form);
    const press = earlier?.body === body && !("repeats" in form.dataset) ? earlier.press : mint();
    unanswered.set(form, { body, press });
    ctx.request.body.set("_press", press);
  });

  document.addEventListener("htmx:after:request", (event) => {
    const { ctx } = event.detail;
    if (ctx.response.status >= 400 && !ctx.text.includes("<hx-partial")) {
      // Not one of our notices: a proxy answered, or the body was too large to be read.
      event.preventDefault();
      const retry = isCommand(ctx) && ctx.response.status >= 500 ? () => resend(ctx) : null;
      notify(`The server did not accept that (HTTP ${ctx.response.status}).`, retry);
    } else if (isCommand(ctx) && ctx.response.status < 500) {
      unanswered.delete(ctx.sourceElement);
      if (!ctx.response.headers.has("TWE-Event")) return;
      const source = ctx.sourceElement.isConnected ? ctx.sourceElement : document.body;
      source.dispatchEvent(new CustomEvent("applied", { bubbles: true }));
      notices.replaceChildren();
    }
  });

  document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
    if (ctx?.request.action === "preview") return;
    const retry = ctx && isCommand(ctx) ? () => resend(ctx) : null;
    notify("The server cannot be reached, so that may not have gone through.", retry);
  });

  // A live update would refresh the hidden "what I saw" under unsaved text, and hide a conflict.
  document.addEventListener("input", ({ target }) => {
    target.closest("form[data-draft]")?.setAttribute("hx-morph-skip", "");
  });
})();
