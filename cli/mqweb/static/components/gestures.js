// Dragging the map with a mouse or a finger, and pinching it with two.

/** @import { Camera } from "./camera.js" */
/** @import { Point } from "./rooms.js" */

const DRAG_PIXELS = 8;

/** @param {Point[]} points */
function gripOf([first, second = first]) {
  const span = Math.hypot(first.x - second.x, first.y - second.y);
  return { x: (first.x + second.x) / 2, y: (first.y + second.y) / 2, span };
}

/**
 * The style sheet's `touch-action` says which swipes the browser keeps for scrolling the page.
 * @param {HTMLElement} map
 * @param {Camera} camera
 */
export function handleGestures(map, camera) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let dragged = false;

  map.addEventListener("pointerdown", ({ pointerId, clientX: x, clientY: y, isPrimary }) => {
    if (isPrimary) pointers.clear();
    pointers.set(pointerId, { x, y });
    dragged = pointers.size > 1;
  });

  addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return;
    dragged ||= Math.hypot(x - last.x, y - last.y) > DRAG_PIXELS;
    if (!dragged) return;
    const before = gripOf([...pointers.values()]);
    const after = gripOf([...pointers.set(pointerId, { x, y }).values()]);
    if (before.span && after.span) camera.zoomBy(after.span / before.span, true);
    camera.drag({ x: after.x - before.x, y: after.y - before.y });
  });

  addEventListener("pointerup", ({ pointerId }) => pointers.delete(pointerId));
  addEventListener("pointercancel", ({ pointerId }) => pointers.delete(pointerId));

  // The end of a drag is not a click on the room under it.
  map.addEventListener("click", (event) => dragged && event.isTrusted && event.stopPropagation(), true);
}
