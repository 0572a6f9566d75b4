// The pad. Its strokes are in units of the grid, not of the screen, so a rotation keeps them.

function makePad(canvas, onChange, onTooManyStrokes) {
  const PEN_WIDTH = LIMITS.grid / 20;
  const LEAST_STEP = 3;
  const pen = canvas.getContext("2d");
  let strokes = [];
  let pointer = null; // the id of the finger that is drawing
  let isPaintDue = false;

  function paint() {
    isPaintDue = false;
    const scale = canvas.width / LIMITS.grid;
    pen.setTransform(scale, 0, 0, scale, 0, 0);
    pen.clearRect(0, 0, LIMITS.grid, LIMITS.grid);
    pen.strokeStyle = pen.fillStyle = getComputedStyle(canvas).color;
    pen.lineWidth = PEN_WIDTH;
    pen.lineCap = pen.lineJoin = "round";
    strokes.forEach((points) => {
      pen.beginPath();
      if (points.length === 1) {
        pen.arc(points[0][0], points[0][1], PEN_WIDTH / 2, 0, 2 * Math.PI);
        pen.fill();
      } else {
        points.forEach((point) => pen.lineTo(point[0], point[1]));
        pen.stroke();
      }
    });
  }

  function paintSoon() {
    if (!isPaintDue) requestAnimationFrame(paint);
    isPaintDue = true;
  }

  function fit() {
    const side = Math.min(canvas.parentNode.clientWidth, canvas.parentNode.clientHeight);
    if (!side) return; // it is hidden
    const pixels = Math.round(side * (window.devicePixelRatio || 1));
    canvas.style.width = canvas.style.height = side + "px";
    if (canvas.width !== pixels || canvas.height !== pixels) canvas.width = canvas.height = pixels;
    paint();
  }

  function addPoint(event) {
    const box = canvas.getBoundingClientRect();
    const onGrid = (share) => Math.round(Math.min(1, Math.max(0, share)) * LIMITS.grid);
    const x = onGrid((event.clientX - box.left) / box.width);
    const y = onGrid((event.clientY - box.top) / box.height);
    const points = strokes[strokes.length - 1];
    const last = points[points.length - 1];
    if (!last || Math.hypot(x - last[0], y - last[1]) >= LEAST_STEP) points.push([x, y]);
    paintSoon();
  }

  canvas.addEventListener("pointerdown", (event) => {
    // A primary pointer means that no other is down, even if its end was never reported.
    if (event.button || (pointer !== null && !event.isPrimary)) return;
    if (strokes.length >= LIMITS.strokes) return onTooManyStrokes();
    pointer = event.pointerId;
    strokes.push([]);
    addPoint(event);
  });

  window.addEventListener("pointermove", (event) => {
    if (event.pointerId !== pointer) return;
    const between = event.getCoalescedEvents ? event.getCoalescedEvents() : [];
    (between.length ? between : [event]).forEach(addPoint);
  });

  ["pointerup", "pointercancel"].forEach((type) => window.addEventListener(type, (event) => {
    if (event.pointerId !== pointer) return;
    if (type === "pointerup") addPoint(event);
    pointer = null;
    onChange();
  }));

  // Safari would scroll, zoom or show its magnifier, whatever the style sheet says.
  ["touchstart", "touchmove", "contextmenu"].forEach((type) => {
    canvas.addEventListener(type, (event) => event.preventDefault(), { passive: false });
  });

  window.addEventListener("resize", fit);
  if (window.ResizeObserver) new ResizeObserver(fit).observe(canvas.parentNode);
  matchMedia("(prefers-color-scheme: dark)").addListener(paintSoon);

  function show(others) {
    strokes = others;
    pointer = null;
    paintSoon();
  }

  // Every stroke keeps its two ends, and as many points between them as the limit allows.
  function thinned() {
    const count = strokes.reduce((sum, points) => sum + points.length, 0);
    const step = Math.ceil(count / (LIMITS.points - 2 * LIMITS.strokes));
    return strokes.map((points) =>
      points.filter((point, place) => place % step === 0 || place === points.length - 1));
  }

  return {
    fit,
    show,
    thinned,
    isBlank: () => !strokes.length,
    undo() {
      show(strokes.slice(0, -1));
      onChange();
    },
    clear() {
      show([]);
      onChange();
    },
  };
}
