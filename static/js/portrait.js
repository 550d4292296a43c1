// Shows the chosen picture with its square marked. Dragging it moves the form's sliders.
(() => {
  const LONGEST_SIDE = 640;
  const canvas = document.getElementById("picture");
  const { file, across, down, zoom } = canvas.closest("form").elements;
  const pen = canvas.getContext("2d");
  const picture = new Image();
  let grip = null;

  // The same arithmetic as Square.locate, which cuts the portrait out on the server.
  function square() {
    const side = Math.min(canvas.width, canvas.height) / zoom.value;
    const room = { x: canvas.width - side, y: canvas.height - side };
    return { side, room, x: (room.x * across.value) / 100, y: (room.y * down.value) / 100 };
  }

  function draw() {
    if (canvas.hidden) return;
    const { x, y, side } = square();
    pen.clearRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(picture, 0, 0, canvas.width, canvas.height);
    const outside = new Path2D();
    outside.rect(0, 0, canvas.width, canvas.height);
    outside.rect(x, y, side, side);
    Object.assign(pen, { fillStyle: "#000a", strokeStyle: "#fff", lineWidth: 3 });
    pen.fill(outside, "evenodd");
    pen.strokeRect(x, y, side, side);
  }

  function pointAt({ clientX, clientY }) {
    const { left, top, width } = canvas.getBoundingClientRect();
    const scale = canvas.width / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }

  function drag(event) {
    if (!grip) return;
    const [point, { room }] = [pointAt(event), square()];
    if (room.x) across.value = (100 * (point.x - grip.x)) / room.x;
    if (room.y) down.value = (100 * (point.y - grip.y)) / room.y;
    draw();
  }

  canvas.addEventListener("pointerdown", (event) => {
    const [point, { x, y, side }] = [pointAt(event), square()];
    grip = { x: point.x - x, y: point.y - y };
    const isOutside = Math.min(grip.x, grip.y) < 0 || Math.max(grip.x, grip.y) > side;
    if (isOutside) grip = { x: side / 2, y: side / 2 };
    canvas.setPointerCapture(event.pointerId);
    drag(event);
  });
  canvas.addEventListener("pointermove", drag);
  canvas.addEventListener("lostpointercapture", () => (grip = null));
  for (const slider of [across, down, zoom]) slider.addEventListener("input", draw);

  picture.addEventListener("load", () => {
    const scale = LONGEST_SIDE / Math.max(picture.width, picture.height);
    canvas.width = Math.ceil(picture.width * scale);
    canvas.height = Math.ceil(picture.height * scale);
    canvas.hidden = false;
    draw();
  });

  // On the document, so that uploads.js has judged the file's size first.
  document.addEventListener("change", ({ target }) => {
    if (target !== file) return;
    canvas.hidden = true;
    if (!file.validity.valid) return;
    // The content security policy allows data: pictures, and not blob: ones.
    const reader = new FileReader();
    reader.addEventListener("load", () => (picture.src = reader.result));
    reader.readAsDataURL(file.files[0]);
  });
})();
