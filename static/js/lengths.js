// Says when a field marked `data-most-characters` has too many. The server refuses it, and the text
// stays to be shortened. `maxlength` would cut a paste without a word.
(() => {
  const notices = new WeakMap();

  document.addEventListener("input", ({ target: field }) => {
    const most = Number(field.dataset.mostCharacters);
    // An emoji counts once, as it does on the server.
    const isTooLong = () => field.isConnected && [...field.value].length > most;
    if (!most || !isTooLong() || notices.get(field)?.isConnected) return;
    const message = `That is over the limit of ${most.toLocaleString("en")} characters. Nothing was cut, so shorten it.`;
    notices.set(field, Notices.showWhile(isTooLong, message));
  });
})();
