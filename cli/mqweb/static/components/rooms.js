// Draws the rooms, in layers so that paths can run over their floors and under their doors.

/** @import { Attributes, Child } from "./dom.js" */
/** @import { Direction, Frame, Room } from "./frame.js" */
import { art, keptList, known, svg, whenChanged } from "./dom.js";
import { cards, nameOf } from "./glossary.js";
import { markOf } from "./pieces.js";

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
/** @param {string} side */
const inWall = (side) => `rotate(${SIDES[side].angle}) translate(0 ${-ROOM / 2})`;
/** @param {string} kind */
export const isOpen = (kind) => kind !== "wall" && kind !== "hidden";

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

/** @type {(kind: string, side: string, attributes?: Attributes) => Child} */
export function linkFigure(kind, side, attributes = {}) {
  const upright = `${inWall(side)} rotate(${-SIDES[side].angle})`;
  return [
    art(`link-${kind}`, { transform: inWall(side), ...attributes }),
    (kind === "locked" || kind === "hidden") && art(`sign-${kind}`, { transform: upright }),
  ];
}

/** @type {(colour: string, side: string, at?: Point) => SVGElement} */
export function arrowFigure(colour, side, at = { x: 0, y: 0 }) {
  return svg(
    "g",
    { class: `arrow ${colour}`, transform: moveTo(at), "data-side": side },
    art("arrow", { class: `for-${colour}`, transform: `rotate(${SIDES[side].angle})` }),
    svg("text", { class: "mark" }, markOf(colour)),
  );
}

/**
 * Each arrow lies by the wall that it points at.
 * @param {[string, Direction][]} arrows
 */
function arrowFigures(arrows) {
  return Object.entries(SIDES).map(([side, { x, y }]) => {
    const colours = arrows.filter(([, pointing]) => pointing === side).map(([colour]) => colour);
    return colours.map((colour, index) => {
      const along = (index - (colours.length - 1) / 2) * Math.min(28, 112 / colours.length);
      // Those by the side walls sit low, clear of the room's name.
      return arrowFigure(colour, side, x ? { x: x * 72, y: along + 12 } : { x: along, y: y * 72 });
    });
  });
}

/** @param {string[]} lines */
function nameFigure(lines) {
  /** @type {(text: string, index: number) => Child} */
  const line = (text, index) => svg("tspan", { x: 0, y: (lines.length > 1 ? -45 : -36) + index * 20 }, text);
  return svg("text", { class: "room-name" }, lines.map(line));
}

/** @param {Room} room */
function floorFigure(room) {
  const square = { x: -90, y: -90, width: 180, height: 180 };
  const { ground, floor } = known(cards.get(room.id)?.look);
  return [
    svg("rect", { ...square, class: `ground ${ground}` }),
    art(floor, { class: "joints" }),
    svg("rect", { ...square, fill: "url(#lamplight)" }),
    art("walls"),
  ];
}

/** @type {(x: number, y: number, attributes: Attributes, ...children: Child[]) => Child} */
const inCorner = (x, y, attributes, ...children) =>
  svg("g", { transform: `translate(${x * 69} ${y * 69}) scale(1.15)`, ...attributes }, children);
/** @type {(room: Room, attributes: Attributes, ...children: Child[]) => SVGElement} */
const inRoom = (room, attributes, ...children) =>
  svg("g", { transform: moveTo(centreOf(room)), ...attributes }, children);
/** @type {(room: Room, what: string) => Child} */
const onOpenSides = (room, what) =>
  Object.entries(room.links).map(([side, kind]) => isOpen(kind) && art(what, { transform: inWall(side) }));

/** @param {Room} room */
function drawFittings(room) {
  const { lines = [], arrows = [], shop } = known(cards.get(room.id));
  /** @param {[string, string]} link */
  const link = ([side, kind]) => linkFigure(kind, side, { "data-path": `${room.id}.${side}` });
  return inRoom(
    room,
    { class: "room", "data-card": room.id, tabindex: 0, role: "button" },
    svg("rect", { class: "outline", x: -88, y: -88, width: 176, height: 176, rx: 4 }),
    Object.entries(room.links).map(link),
    svg("g", { "aria-hidden": "true" }, arrowFigures(arrows)),
    shop && inCorner(-1, -1, {}, art("stall")),
    nameFigure(lines),
  );
}

/** @param {Room} room */
function drawContents(room) {
  const { id, marker, floor } = room;
  return inRoom(
    room,
    {},
    marker !== "none" && inCorner(-1, 1, { "data-path": `${id}.marker` }, art(marker)),
    floor.length > 0 && inCorner(1, 1, {}, art("sack"), svg("text", { class: "count", y: 4 }, floor.length)),
  );
}

/**
 * @param {Record<"rock" | "floors" | "fittings" | "contents", SVGElement>} layers
 * @returns {(...rooms: Room[]) => void}
 */
export function mountRooms({ rock, floors, fittings, contents }) {
  /** @param {Room} room */
  const shell = ({ id, at, links }) => [id, nameOf(id), at, ...Object.values(links)].join();
  const layers = [
    keptList(rock, shell, (room) => inRoom(room, {}, art("bedrock"), onOpenSides(room, "corridor"))),
    keptList(floors, shell, (room) => inRoom(room, {}, floorFigure(room), onOpenSides(room, "opening"))),
    keptList(fittings, shell, drawFittings),
    keptList(contents, ({ at, id, marker, floor }) => [id, at, marker, floor.length].join(), drawContents),
  ];
  return whenChanged((...rooms) => {
    for (const show of layers) show(rooms);
  });
}
