// Shows the picture that Python drew, and tells Python what the pointer does on it.
function render({ model, el }) {
  const image = Object.assign(document.createElement("img"), { draggable: false });
  const caption = document.createElement("div");
  image.style.maxWidth = "100%";
  caption.role = "status";
  // A new picture or caption must not make the browser lay out the whole notebook again.
  el.style.contain = "content";
  el.classList.add("live-figure");
  el.append(image, caption);

  function update() {
    const old = image.src;
    image.src = URL.createObjectURL(new Blob([model.get("frame")], { type: "image/jpeg" }));
    image.alt = model.get("alt");
    caption.textContent = model.get("caption");
    URL.revokeObjectURL(old);
  }
  model.on("change:frame change:caption", update);
  update();
  if (!model.get("touchable")) return;

  // One event is with Python at a time, and only the latest move waits, so a drag never lags.
  const waiting = [];
  let busy = false;
  let pressedAt = null;
  let dragged = false;

  function sendNext() {
    busy = waiting.length > 0;
    if (busy) model.send(waiting.shift());
  }
  function report(kind, event) {
    const box = image.getBoundingClientRect();
    const at = [(event.clientX - box.left) / box.width, (box.bottom - event.clientY) / box.height];
    if (kind === "move" && waiting.at(-1)?.kind === "move") waiting.pop();
    waiting.push({ kind, at });
    if (!busy) sendNext();
  }
  model.on("msg:custom", sendNext);

  Object.assign(image.style, { cursor: "crosshair", touchAction: "none" });
  image.onpointerdown = (event) => {
    if (event.button !== 0) return;
    image.setPointerCapture(event.pointerId);
    [pressedAt, dragged] = [event, false];
    report("press", event);
  };
  image.onpointermove = (event) => {
    if (!pressedAt) return;
    // A hand that shakes during a click is not dragging.
    dragged ||= Math.hypot(event.clientX - pressedAt.clientX, event.clientY - pressedAt.clientY) > 3;
    if (dragged) report("move", event);
  };
  image.onpointerup = (event) => {
    if (pressedAt && !dragged) report("click", event);
    pressedAt = null;
  };
  image.onpointercancel = () => (pressedAt = null);
}

export default { render };
