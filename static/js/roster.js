// In a roster's preview: one choice for every row, and a visibility that follows its row's kind.
(() => {
  const form = document.querySelector("form.roster");
  if (!form) return;
  form.querySelector("[data-for-all]").hidden = false;

  function follow(select) {
    const visibility = select.closest("tr").querySelector("[name^='visibility-']");
    if (select === visibility) visibility.dataset.chosen = "";
    else if (!("chosen" in visibility.dataset)) visibility.value = select.selectedOptions[0].dataset.usual;
  }

  form.addEventListener("change", ({ target }) => {
    if (target.matches("tbody select")) follow(target);
    if (!target.dataset.sets || !target.value) return;
    for (const select of form.querySelectorAll(`[name^='${target.dataset.sets}-']`)) {
      select.value = target.value;
      follow(select);
    }
  });
})();
