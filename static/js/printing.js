// Shrinks a sheet that would run past one page, which CSS alone cannot do.
{
  const paper = document.getElementById("paper");
  // Inside print.css's margins: A4's width and Letter's height, in CSS pixels.
  const [width, height] = [180, 245].map((millimetres) => (millimetres * 96) / 25.4);

  for (const details of paper.querySelectorAll("details")) details.open = true;
  document.getElementById("print").addEventListener("click", () => print());

  // Print's own layout is in force here, as it is not yet in `beforeprint`.
  matchMedia("print").addEventListener("change", ({ matches }) => {
    paper.style.zoom = paper.style.width = "";
    for (let zoom = 1; matches && zoom > 0.2; zoom *= 0.95) {
      Object.assign(paper.style, { zoom, width: `${width / zoom}px` });
      if (paper.getBoundingClientRect().height <= height) break;
    }
  });
}
