// The roster page. Its preview has one choice for every row, and a visibility that follows its row's kind.
(() => {
  // Back cannot fetch the answer to a post again, so it leads to the form, with the rows that were pasted.
  const rows = document.getElementById("rows");
  rows.value ||= history.state?.rows ?? "";
  history.replaceState({ rows: rows.value }, "", "roster");

  const form = document.querySelector("form.roster");
  if (!form) return;
  form.querySelector("[data-for-all]").hidden = false;

  // The preview holds the text as it was read, whatever is chosen since.
  const encoding = document.getElementById("encoding");
  encoding?.addEventListener("change", () => {
    const isAsRead = encoding.selectedOptions[0].defaultSelected;
    form.querySelector("button.primary").disabled = !isAsRead;
    document.getElementById("unread").hidden = isAsRead;
  });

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
