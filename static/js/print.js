// Shrinks a sheet that would run past one page, which CSS alone cannot do.
{
  const paper = document.getElementById("paper");
  // Inside print.css's margins: A4's width and Letter's height, in CSS pixels. The height has
  // room to spare, as it is measured in the screen's layout, which differs a little from print's.
  const [width, height] = [180, 230].map((millimetres) => (millimetres * 96) / 25.4);

  for (const details of paper.querySelectorAll("details")) details.open = true;
  document.getElementById("print").addEventListener("click", () => print());

  addEventListener("beforeprint", () => {
    for (let zoom = 1; zoom > 0.2; zoom *= 0.95) {
      Object.assign(paper.style, { zoom, width: `${width / zoom}px` });
      if (paper.getBoundingClientRect().height <= height) break;
    }
  });
  addEventListener("afterprint", () => Object.assign(paper.style, { zoom: "", width: "" }));
}
