// What is typed into a form marked `data-draft` comes back with the form, until it has been applied.
// A draft holds `values` and `from`: for each field that was touched, what it says and what it said.
const Drafts = (() => {
  const storage = seatStorage("sessionStorage");
  const restored = new WeakSet();
  const idOf = (form) => form.getAttribute("id");
  const controls = (form, name) => [...form.elements].filter((each) => each.name === name);

  function note(form, name, draft) {
    const fields = new FormData(form);
    draft.values[name] = fields.getAll(name);
    draft.from[name] ??= fields.getAll(`from.${name}`);
    return draft;
  }

  function writeValues(form, { values }) {
    for (const [name, texts] of Object.entries(values)) {
      for (const control of controls(form, name)) {
        if (control.matches("[type=checkbox], [type=radio]")) control.checked = texts.includes(control.value);
        else if (control.type !== "hidden" && control.value !== texts.at(-1)) control.value = texts.at(-1);
      }
    }
  }

  // The old `from` goes back too, or the draft would silently replace what others have written since.
  function writeFrom(form, { from }) {
    for (const [field, texts] of Object.entries(from)) {
      const name = `from.${field}`;
      for (const control of controls(form, name)) control.remove();
      form.append(...texts.map((value) => Object.assign(document.createElement("input"), { type: "hidden", name, value })));
    }
  }

  // The server trims text and changes its line breaks.
  const wordsOf = (texts) => texts.join(" ").trim().split(/\s+/).join(" ");

  function restore(form) {
    const [draft, drawn] = [storage.get(idOf(form)), new FormData(form)];
    if (!draft) return;
    // It may have arrived though its answer did not.
    if (Object.entries(draft.values).every(([name, texts]) => wordsOf(texts) === wordsOf(drawn.getAll(name)))) {
      storage.set(idOf(form), null);
      return;
    }
    const from = Object.fromEntries(Object.keys(draft.from).map((name) => [name, drawn.getAll(`from.${name}`)]));
    const remark = form.querySelector(".restored");
    writeValues(form, draft);
    writeFrom(form, draft);
    remark?.toggleAttribute("hidden", false);
    form.onreset = () => {
      storage.set(idOf(form), null);
      writeFrom(form, { from });
      remark?.toggleAttribute("hidden", true);
      setTimeout(() => changed(form));
    };
    changed(form);
  }

  function restoreAll() {
    for (const form of document.querySelectorAll("form[data-draft]")) {
      // A form that the server has sent back with a refusal has what was typed in it.
      if (!restored.has(form) && !("refused" in form.dataset)) restore(form);
      restored.add(form);
    }
  }

  // A form that is no command leaves the page as it is sent, and is redirected once it is stored.
  function forgetArrived() {
    const sent = storage.get("submitted");
    const isRedirected = performance.getEntriesByType("navigation")[0]?.redirectCount;
    if (sent && isRedirected && document.referrer === sent.page) storage.set(sent.id, null);
    storage.set("submitted", null);
  }

  // Previews listen for this.
  const changed = (form) => form.dispatchEvent(new Event("input", { bubbles: true }));

  document.addEventListener("input", ({ target: { form, name } }) => {
    if (!form?.matches?.("form[data-draft]") || !name) return;
    const draft = note(form, name, storage.get(idOf(form)) ?? { values: {}, from: {} });
    storage.set(idOf(form), { ...draft, isSent: false });
  });
  document.addEventListener("submit", ({ target }) => {
    const isPlain = target.matches("[data-draft]:not([hx-post])");
    storage.set("submitted", isPlain && { id: idOf(target), page: location.href.split("#")[0] });
  });
  document.addEventListener("pressed", ({ target }) => {
    const draft = target.matches("[data-draft]") && storage.get(idOf(target));
    if (draft) storage.set(idOf(target), { ...draft, isSent: true });
  });
  document.addEventListener("applied", ({ detail: { formId, isFromThisPage } }) => {
    // What has been typed since the press is the start of the next one.
    if (!storage.get(formId)?.isSent) return;
    storage.set(formId, null);
    // Or the text would come back looking unsent.
    if (!isFromThisPage) document.getElementById(formId)?.reset();
  });
  // A link marked `data-keeps` opens another version of its form, and takes that field along, or all.
  let carried = null;
  document.addEventListener("opening", ({ target }) => {
    const [form, { keeps }] = [target.closest("form"), target.dataset];
    const draft = keeps && storage.get(idOf(form));
    carried = draft && Object.entries(draft.values).filter(([name]) => [name, "*"].includes(keeps));
    if (draft) storage.set(idOf(form), null);
  });
  document.addEventListener("dialog-filled", () => {
    const form = carried && document.querySelector("#dialog-body form[data-draft]");
    if (form) storage.set(idOf(form), { values: Object.fromEntries(carried), from: {} });
    restoreAll();
    form?.querySelector(".restored")?.toggleAttribute("hidden", true);
    carried = null;
  });
  document.addEventListener("DOMContentLoaded", restoreAll);
  forgetArrived();

  return { note, writeValues, writeFrom };
})();
