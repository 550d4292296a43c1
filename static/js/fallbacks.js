// Fetches what an older browser lacks. Newer ones download none of it.
if (!("popover" in HTMLElement.prototype)) {
  document.head.append(Object.assign(document.createElement("script"), { src: document.currentScript.dataset.popovers }));
}
