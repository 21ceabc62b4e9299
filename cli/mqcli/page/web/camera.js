// Which part of the map is in sight. Left alone, it shows all of it, or follows the play once that
// would be too small to read.

const camera = (() => {
  const [SMALLEST, READABLE, COMFORTABLE, LARGEST] = [0.02, 0.3, 0.95, 2];
  const DRAG_PIXELS = 5;
  const map = byId("map");
  let size = byId("viewport").getBoundingClientRect();
  let bounds = { left: 0, right: 0, top: 0, bottom: 0 };
  let focus = { x: 0, y: 0 };
  let centre = { x: 0, y: 0 };
  let chosen = null; // A scale, "whole", or null to let the page decide.
  let dragged = false;

  const fitting = () =>
    Math.min(size.width / (bounds.right - bounds.left), size.height / (bounds.bottom - bounds.top), COMFORTABLE);
  const scale = () => (chosen === "whole" ? fitting() : (chosen ?? Math.max(fitting(), READABLE)));

  /** Along one axis: the middle if all of it fits, and otherwise near `wanted` but not past an edge. */
  const within = (wanted, low, high, reach) =>
    high - low <= 2 * reach ? (low + high) / 2 : clamp(wanted, low + reach, high - reach);

  function aim({ follow, glide }) {
    const zoom = scale();
    const reach = { x: size.width / 2 / zoom, y: size.height / 2 / zoom };
    for (const axis of follow ? ["x", "y"] : []) {
      const slack = Math.max(0, reach[axis] - 260);
      centre[axis] = clamp(centre[axis], focus[axis] - slack, focus[axis] + slack);
    }
    centre = {
      x: within(centre.x, bounds.left, bounds.right, reach.x),
      y: within(centre.y, bounds.top, bounds.bottom, reach.y),
    };
    map.classList.toggle("gliding", glide);
    map.classList.toggle("pannable", zoom > fitting());
    const [x, y] = [size.width / 2 - centre.x * zoom, size.height / 2 - centre.y * zoom];
    byId("world").style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
  }

  function zoomBy(factor) {
    chosen = clamp(scale() * factor, SMALLEST, LARGEST);
    if (chosen <= fitting()) chosen = "whole";
    aim({ follow: true, glide: true });
  }

  map.addEventListener("pointerdown", (down) => {
    const [start, drag] = [{ ...centre }, new AbortController()];
    dragged = false;
    const move = ({ clientX, clientY }) => {
      const [east, south] = [clientX - down.clientX, clientY - down.clientY];
      dragged ||= Math.hypot(east, south) > DRAG_PIXELS;
      if (!dragged) return;
      centre = { x: start.x - east / scale(), y: start.y - south / scale() };
      aim({ follow: false, glide: false });
    };
    addEventListener("pointermove", move, { signal: drag.signal });
    for (const end of ["pointerup", "pointercancel"]) {
      addEventListener(end, () => drag.abort(), { signal: drag.signal });
    }
  });
  // The end of a drag is not a click on the room under it.
  map.addEventListener("click", (event) => dragged && event.stopPropagation());

  new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    aim({ follow: true, glide: false });
  }).observe(byId("viewport"));

  return {
    zoomBy,
    showWhole() {
      chosen = "whole";
      aim({ follow: false, glide: true });
    },
    show(newBounds, newFocus, glide) {
      [bounds, focus] = [newBounds, newFocus];
      aim({ follow: true, glide });
    },
  };
})();
