// A small plan of the whole dungeon, for when the map shows only a part of it.

/** @import { Frame, Room } from "./frame.js" */
/** @import { Bounds } from "./rooms.js" */
import { fill, known, svg } from "./dom.js";
import { piecesOf } from "./frame.js";
import { seats } from "./glossary.js";
import { centreOf, moveTo } from "./rooms.js";

/** @param {Room} room */
function cell(room) {
  const { x, y } = centreOf(room);
  return `M${x - 88} ${y - 88}h176v176h-176z`;
}

/**
 * Each munchkin in a room has a place of its own, and the room's monsters share one.
 * @type {(room: Room, here: string[]) => SVGElement[]}
 */
const spots = (room, here) => {
  const munchkins = here.filter((who) => seats.has(who));
  const places = munchkins.length < here.length ? [null, ...munchkins] : munchkins;
  const { x, y } = centreOf(room);
  const [away, r] = places.length > 1 ? [62, places.length > 3 ? 42 : 52] : [0, 70];
  return places.map((seat, index) => {
    const angle = 2 * Math.PI * (index / places.length + 5 / 8);
    const transform = moveTo({ x: x + away * Math.cos(angle), y: y + away * Math.sin(angle) });
    if (seat) return svg("circle", { class: seat, r, transform });
    return svg("path", { class: "lurking", d: "M0-48L46 32H-46z", transform });
  });
};

export function createOverview() {
  const [plan, inSight] = [svg("g", { id: "plan" }), svg("rect", { id: "in-sight" })];
  const element = svg("svg", { id: "overview", "aria-hidden": "true" }, inSight, plan);
  return {
    element,
    inSight,
    /** @type {(frame: Frame, bounds: Bounds) => void} */
    show(frame, { left, right, top, bottom }) {
      const crowds = [...Map.groupBy(piecesOf(frame), ([, { at }]) => at)].map(([at, pieces]) => {
        const here = pieces.map(([who]) => who);
        return spots(known(frame.room.get(at)), here);
      });
      element.setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
      fill(plan, svg("path", { class: "cells", d: [...frame.room.values()].map(cell).join("") }), crowds);
    },
  };
}
