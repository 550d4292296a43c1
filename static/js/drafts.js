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

  function restore() {
    for (const form of document.querySelectorAll("form[data-draft]")) {
      // A form that the server has sent back with a refusal has what was typed in it.
      const draft = !restored.has(form) && !("refused" in form.dataset) && storage.get(idOf(form));
      restored.add(form);
      if (!draft) continue;
      const fresh = { from: {} };
      for (const name in draft.from) fresh.from[name] = new FormData(form).getAll(`from.${name}`);
      writeValues(form, draft);
      writeFrom(form, draft);
      form.querySelector(".restored")?.removeAttribute("hidden");
      form.onreset = () => {
        storage.set(idOf(form), null);
        writeFrom(form, fresh);
        form.querySelector(".restored").hidden = true;
        setTimeout(() => changed(form));
      };
      changed(form);
    }
  }

  // Previews listen for this.
  const changed = (form) => form.dispatchEvent(new Event("input", { bubbles: true }));

  document.addEventListener("input", ({ target: { form, name } }) => {
    if (!form?.matches?.("form[data-draft]") || !name) return;
    storage.set(idOf(form), note(form, name, storage.get(idOf(form)) ?? { values: {}, from: {} }));
  });
  document.addEventListener("applied", ({ detail: { formId } }) => storage.set(formId, null));
  // A form that is no command leaves the page as it is sent.
  document.addEventListener("submit", ({ target, defaultPrevented }) => defaultPrevented || storage.set(idOf(target), null));
  document.addEventListener("dialog-filled", restore);
  document.addEventListener("DOMContentLoaded", restore);

  return { note, writeValues, writeFrom };
})();
