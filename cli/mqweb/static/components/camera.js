// Which part of the map is in sight. Left alone, it shows all of it, or follows the play once that
// would be too small to read.

/** @import { Bounds, Point } from "./rooms.js" */
import { build, clamp } from "./dom.js";
import { ROOM } from "./rooms.js";

const [SMALLEST, READABLE, COMFORTABLE, LARGEST] = [0.02, 0.37, 0.95, 2];
const BUTTON_PIXELS = 48; // The map can be drawn out from under its buttons.
const STATUS_PIXELS = 28; // Kept clear at the top, for what the game waits on.
const PLAN_PIXELS = 120; // The most that the small plan takes of a corner, with its margin.

/**
 * Along one axis: the middle if all of it fits, and otherwise near `wanted` but not past an edge.
 * @type {(wanted: number, low: number, high: number, reach: number, beyond?: number) => number}
 */
const within = (wanted, low, high, reach, beyond = 0) =>
  high - low <= 2 * reach + 1 ? (low + high) / 2 : clamp(wanted, low + reach, high - reach + beyond);

/**
 * @param {object} parts
 * @param {HTMLElement} parts.viewport
 * @param {HTMLElement} parts.map
 * @param {HTMLElement} parts.panned
 * @param {SVGElement[]} parts.worlds The layers, in the map's own units.
 * @param {SVGElement} parts.inSight The frame on the small plan.
 * @param {HTMLElement} parts.whole The button that shows all of the map.
 */
export function createCamera({ viewport, map, panned, worlds, inSight, whole }) {
  let size = viewport.getBoundingClientRect();
  let bounds = { left: 0, right: ROOM, top: 0, bottom: ROOM };
  let focus = { x: 0, y: 0 };
  let centre = { x: 0, y: 0 };
  /** @type {number | "whole" | null} A scale, or null to let the page decide. */
  let chosen = null;

  const fitting = () => {
    const across = size.width / (bounds.right - bounds.left);
    return clamp(
      (size.height - STATUS_PIXELS) / (bounds.bottom - bounds.top),
      0.001,
      Math.min(across, COMFORTABLE),
    );
  };
  const readable = () => (size.width < 500 || fitting() > READABLE ? READABLE : 0.46);
  const scale = () => (chosen === "whole" ? fitting() : (chosen ?? Math.max(fitting(), readable())));

  /** @param {{follow: boolean, glide: boolean}} how */
  function aim({ follow, glide }) {
    if (size.width === 0 || size.height <= STATUS_PIXELS) return;
    const zoom = scale();
    const reach = { x: size.width / 2 / zoom, y: (size.height - STATUS_PIXELS) / 2 / zoom };
    for (const axis of follow ? /** @type {const} */ (["x", "y"]) : []) {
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
    whole.setAttribute("aria-pressed", String(chosen === "whole"));
    build(inSight, { x: centre.x - reach.x, y: centre.y - reach.y, width: 2 * reach.x, height: 2 * reach.y });
    const [x, y] = [size.width / 2 - centre.x * zoom, (size.height + STATUS_PIXELS) / 2 - centre.y * zoom];
    // Apart, because a pan then only moves what is drawn already.
    panned.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
    for (const layer of worlds) layer.style.transform = `scale(${zoom})`;
    if (follow) movePlanAside({ x: x + focus.x * zoom, y: y + focus.y * zoom }, (ROOM / 2) * zoom);
  }

  /** @type {(room: Point, half: number) => void} */
  function movePlanAside({ x, y }, half) {
    const covered = x + half > size.width - PLAN_PIXELS && y - half < PLAN_PIXELS;
    viewport.classList.toggle("plan-left", covered && x > size.width / 2);
  }

  new ResizeObserver(([{ contentRect }]) => {
    size = contentRect;
    aim({ follow: true, glide: false });
  }).observe(viewport);

  return {
    /** @type {(factor: number, byHand?: boolean) => void} */
    zoomBy(factor, byHand = false) {
      chosen = clamp(scale() * factor, SMALLEST, LARGEST);
      if (chosen <= fitting()) chosen = "whole";
      aim({ follow: !byHand, glide: !byHand });
    },
    toggleWhole() {
      chosen = chosen === "whole" ? null : "whole";
      aim({ follow: true, glide: true });
    },
    /** @param {Point} pixels */
    drag({ x, y }) {
      centre = { x: centre.x - x / scale(), y: centre.y - y / scale() };
      aim({ follow: false, glide: false });
    },
    /** @param {Point} point */
    centreOn(point) {
      centre = { x: point.x, y: point.y };
      aim({ follow: false, glide: true });
    },
    /** @type {(point: Point, glide: boolean, extent?: Bounds) => void} */
    follow(point, glide, extent = bounds) {
      [focus, bounds] = [point, extent];
      aim({ follow: true, glide });
    },
  };
}

/** @typedef {ReturnType<typeof createCamera>} Camera */
