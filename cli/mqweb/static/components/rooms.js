// Places the rooms that figures.py draws, in layers so that paths can run over floors and under doors.

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Frame, Layer, Room } from "./frame.js" */
import { art, drawn, keptList, svg, whenChanged } from "./dom.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, right: number, top: number, bottom: number}} Bounds */

export const ROOM = 200;
/** @type {Record<string, Point & {angle: number}>} */
export const SIDES = {
  north: { x: 0, y: -1, angle: 0 },
  east: { x: 1, y: 0, angle: 90 },
  south: { x: 0, y: 1, angle: 180 },
  west: { x: -1, y: 0, angle: 270 },
};
const MARGIN = 0.9 * ROOM;

/**
 * The game's y runs north, and the screen's south.
 * @param {{at: [number, number]}} room
 */
export const centreOf = (room) => ({ x: room.at[0] * ROOM, y: -room.at[1] * ROOM });
/** @param {Point} point */
export const moveTo = ({ x, y }) => `translate(${x} ${y})`;
/** @type {(room: Room, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const inRoom = (room, attributes, ...children) =>
  svg("g", { transform: moveTo(centreOf(room)), ...attributes }, children);

/**
 * The rooms, and the rock round them.
 * @param {Frame} frame
 */
export function boundsOf(frame) {
  const centres = [...frame.room.values()].map(centreOf);
  const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
  return {
    left: Math.min(...xs) - MARGIN,
    right: Math.max(...xs) + MARGIN,
    top: Math.min(...ys) - MARGIN,
    bottom: Math.max(...ys) + MARGIN,
  };
}

/**
 * The fittings are what is tapped, or reached by Tab, to read a room.
 * @type {(room: Room, layer: Layer) => SVGElement}
 */
function placed(room, layer) {
  const figure = drawn(room.layers[layer]);
  if (layer !== "fittings") return inRoom(room, {}, figure);
  const button = { class: "room", "data-card": room.id, tabindex: 0, role: "button" };
  return inRoom(room, button, art("outline", { class: "outline" }), figure);
}

/**
 * @param {Record<Layer, SVGElement>} parents
 * @returns {(...rooms: Room[]) => void}
 */
export function mountRooms(parents) {
  const layers = /** @type {Layer[]} */ (Object.keys(parents)).map((layer) =>
    keptList(
      parents[layer],
      (/** @type {Room} */ room) => JSON.stringify([room.at, room.layers[layer]]),
      (room) => placed(room, layer),
    ),
  );
  return whenChanged((...rooms) => {
    for (const show of layers) show(rooms);
  });
}
