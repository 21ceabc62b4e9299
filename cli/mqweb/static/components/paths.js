// Draws the way that a monster or munchkin has just come.

/** @import { Frame, Leg } from "./frame.js" */
/** @import { Point } from "./rooms.js" */
import { build, known, svg } from "./dom.js";
import { seats } from "./glossary.js";
import { centreOf, moveTo, ROOM, SIDES } from "./rooms.js";

const OFF_THE_MAP = 0.78 * ROOM;

/**
 * The path as unbroken runs of points. Wrapping round the map ends one run and begins the next.
 * @param {Leg[]} legs
 * @param {Frame} frame
 */
export function runsOf(legs, frame, lane = 0) {
  /** @type {(id: string, side?: Point, reach?: number) => Point} */
  const point = (id, side, reach = 0) => {
    const { x, y } = centreOf(known(frame.room.get(id)));
    return { x: x + lane + (side?.x ?? 0) * reach, y: y + 6 + lane + (side?.y ?? 0) * reach };
  };
  /** @type {Point[][]} */
  const runs = [];
  for (const [from, to, wrap] of legs) {
    if (!frame.room.has(from) || !frame.room.has(to)) continue;
    if (!runs.length) runs.push([point(from)]);
    if (wrap) {
      runs.at(-1)?.push(point(from, SIDES[wrap], OFF_THE_MAP));
      runs.push([point(to, SIDES[wrap], -OFF_THE_MAP)]);
    }
    runs.at(-1)?.push(point(to));
  }
  return runs;
}

/** @type {(from: Point, to: Point) => SVGElement} */
function chevron(from, to) {
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const at = { x: from.x + Math.cos(angle) * 40, y: from.y + Math.sin(angle) * 40 };
  const transform = `${moveTo(at)} rotate(${(angle * 180) / Math.PI})`;
  return svg("path", { class: "chevron", d: "M-9-12L13 0-9 12-4 0z", transform });
}

/** @type {(runs: Point[][], className: string) => SVGElement} */
export function pathFigure(runs, className) {
  const d = runs.map((run) => `M${run.map(({ x, y }) => `${x} ${y}`).join("L")}`).join("");
  /** @type {(at: Point, kind: string, r: number) => SVGElement} */
  const ring = ({ x, y }, kind, r) => svg("circle", { class: kind, cx: x, cy: y, r });
  return svg(
    "g",
    { class: `path ${className}` },
    svg("path", { class: "casing", d }),
    svg("path", { class: "way", d }),
    runs.map((run, index) => [
      run.slice(1).map((to, step) => chevron(run[step], to)),
      index
        ? [ring(known(runs[index - 1].at(-1)), "portal", 13), ring(run[0], "portal", 13)]
        : ring(run[0], "origin", 9),
    ]),
  );
}

/** @param {Frame} frame */
export function pathFigures(frame) {
  // Paths that share rooms run side by side.
  const spacing = Math.min(12, 30 / frame.path.size);
  return [...frame.path].map(([who, legs], index) => {
    const runs = runsOf(legs, frame, (index - (frame.path.size - 1) / 2) * spacing);
    const className = seats.has(who)
      ? `walked ${who}`
      : `roamed ${frame.monster.get(who)?.base ?? "baseless"}`;
    return build(pathFigure(runs, className), { "data-who": who });
  });
}
