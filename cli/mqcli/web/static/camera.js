// Which part of the map is in sight. Left alone, it shows all of it, or follows the play once that
// would be too small to read.

const camera = (() => {
  const [SMALLEST, COMFORTABLE, LARGEST] = [0.02, 0.95, 2];
  const BUTTON_PIXELS = 36; // The map can be drawn out from under its buttons.
  const STATUS_PIXELS = 28; // Kept clear at the top, for what the game waits on.
  const DRAG_PIXELS = 5;
  const map = byId("map");
  let size = byId("viewport").getBoundingClientRect();
  let bounds = { left: 0, right: 0, top: 0, bottom: 0 };
  let focus = { x: 0, y: 0 };
  let centre = { x: 0, y: 0 };
  let chosen = null; // A scale, "whole", or null to let the page decide.
  let dragged = false;

  const fitting = () =>
    Math.min(
      size.width / (bounds.right - bounds.left),
      (size.height - STATUS_PIXELS) / (bounds.bottom - bounds.top),
      COMFORTABLE,
    );
  const readable = () => (size.width < 500 ? 0.38 : 0.46);
  const scale = () => (chosen === "whole" ? fitting() : (chosen ?? Math.max(fitting(), readable())));

  /** Along one axis: the middle if all of it fits, and otherwise near `wanted` but not past an edge. */
  const within = (wanted, low, high, reach, beyond = 0) =>
    high - low <= 2 * reach + 1 ? (low + high) / 2 : clamp(wanted, low + reach, high - reach + beyond);

  function aim({ follow, glide }) {
    const zoom = scale();
    const reach = { x: size.width / 2 / zoom, y: (size.height - STATUS_PIXELS) / 2 / zoom };
    for (const axis of follow ? ["x", "y"] : []) {
      const slack = Math.max(0, reach[axis] - 1.6 * ROOM);
      centre[axis] = clamp(centre[axis], focus[axis] - slack, focus[axis] + slack);
    }
    centre = {
      x: within(centre.x, bounds.left, bounds.right, reach.x),
      y: within(centre.y, bounds.top, bounds.bottom, reach.y, BUTTON_PIXELS / zoom),
    };
    map.classList.toggle("gliding", glide);
    // What is cut off may be only the rock round the rooms.
    map.classList.toggle("pannable", zoom > fitting() * 1.06);
    byId("whole").setAttribute("aria-pressed", chosen === "whole");
    const sight = { x: centre.x - reach.x, y: centre.y - reach.y, width: 2 * reach.x, height: 2 * reach.y };
    build(byId("in-sight"), sight);
    const [x, y] = [size.width / 2 - centre.x * zoom, (size.height + STATUS_PIXELS) / 2 - centre.y * zoom];
    // Apart, because a pan then only moves what is drawn already.
    byId("panned").style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
    for (const layer of map.querySelectorAll(".world")) layer.style.transform = `scale(${zoom})`;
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

  map.addEventListener("focusin", ({ target }) => {
    if (!target.matches(".room:focus-visible")) return;
    const { e: x, f: y } = target.transform.baseVal[0].matrix;
    focus = { x, y };
    aim({ follow: true, glide: true });
  });

  byId("overview").addEventListener("click", ({ clientX, clientY, currentTarget }) => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM().inverse());
    centre = { x, y };
    aim({ follow: false, glide: true });
  });

  new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    aim({ follow: true, glide: false });
  }).observe(byId("viewport"));

  return {
    zoomBy,
    toggleWhole() {
      chosen = chosen === "whole" ? null : "whole";
      aim({ follow: true, glide: true });
    },
    show(newBounds, newFocus, glide) {
      [bounds, focus] = [newBounds, newFocus];
      aim({ follow: true, glide });
    },
  };
})();
