// Says beside its field that a file is too large, before a slow connection has sent it all.
(() => {
  const MB = 1024 * 1024;

  document.addEventListener("change", ({ target: input }) => {
    if (!input.matches("input[data-most-mb]")) return;
    const most = Number(input.dataset.mostMb);
    const size = (input.files[0]?.size ?? 0) / MB;
    const shown = Math.ceil(size * 10) / 10;
    const message = size > most ? `This file is ${shown} MB, which is over the limit of ${most} MB.` : "";
    input.setCustomValidity(message);
    input.setAttribute("aria-invalid", Boolean(message));
    Object.assign(document.getElementById(`${input.id}-error`), { textContent: message, hidden: !message });
  });

  const showSending = (form, isSending) =>
    form.querySelector("[data-sending]")?.toggleAttribute("hidden", !isSending);
  document.addEventListener("submit", ({ target }) => showSending(target, true));
  addEventListener("pageshow", () => [...document.forms].forEach((form) => showSending(form, false)));
})();
