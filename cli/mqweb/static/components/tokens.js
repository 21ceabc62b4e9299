// The munchkins and monsters as they stand on the map and walk across it, and the ways that they have come.

/** @import { Frame, Leg, Monster } from "./frame.js" */
/** @import { Point } from "./rooms.js" */
import { build, drawn, fill, known, svg, whenChanged } from "./dom.js";
import { piecesOf } from "./frame.js";
import { nameOf, seats } from "./glossary.js";
import { monsterFigure, munchkinFigure } from "./pieces.js";
import { centreOf, moveTo, ROOM, SIDES } from "./rooms.js";

const OFF_THE_MAP = 0.78 * ROOM;

/**
 * The path as unbroken runs of points. Wrapping round the map ends one run and begins the next.
 * @param {Leg[]} legs
 * @param {Frame} frame
 */
function runsOf(legs, frame, lane = 0) {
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

/** @typedef {{x: number, y: number, scale: number}} Spot On the map. */

/** @param {Spot} spot */
const placed = ({ x, y, scale }) => `translate(${x}px, ${y}px) scale(${scale})`;

/** @type {(element: Element, legs: Leg[], frame: Frame, end: Spot) => Animation | undefined} */
const walk = (element, legs, frame, end) => {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
  const points = runsOf(legs, frame).flat().slice(0, -1);
  const keyframes = [...points.map((point) => ({ ...point, scale: end.scale })), end];
  return element.animate({ transform: keyframes.map(placed) }, Math.min(170 * keyframes.length, 900));
};

/** @param {string} who */
function createToken(who) {
  const element = svg("g", { class: "token", "data-who": who, "data-card": !seats.has(who) && who });
  /** @type {Monster | undefined} */
  let monster;
  /** @type {(...looks: unknown[]) => void} A monster that only moves looks the same. */
  const draw = whenChanged(() => {
    const figure = monster ? [monsterFigure(monster), drawn(monster.plate)] : munchkinFigure(who);
    fill(element, svg("title", {}, nameOf(who)), svg("circle", { class: "halo", r: 48 }), figure);
  });
  let at = "";
  /** @type {Animation | undefined} */
  let walking;

  /** @type {(frame: Frame, room: string, glide: boolean) => void} */
  const show = (frame, room, glide) => {
    const [centre, [x, y, scale]] = [centreOf(known(frame.room.get(room))), known(frame.place.get(who))];
    const [spot, legs] = [{ x: centre.x + x, y: centre.y + y, scale }, frame.path.get(who)];
    monster = frame.monster.get(who);
    draw(nameOf(who), monster?.base, monster?.boss, monster?.strength);
    element.style.transform = placed(spot);
    if (!glide) walking?.cancel();
    else if (monster && legs?.[0][0] === at && at !== monster.at) walking = walk(element, legs, frame, spot);
    at = monster?.at ?? "";
  };
  return { element, show };
}

/**
 * @param {SVGElement} layer
 * @returns {(frame: Frame, glide: boolean, named: string[]) => void} Those that are `named` stand out.
 */
export function mountTokens(layer) {
  /** @type {Map<string, ReturnType<typeof createToken>>} */
  const tokens = new Map();
  return (frame, glide, named) => {
    const pieces = new Map(piecesOf(frame));
    for (const [who, { element }] of tokens) {
      if (pieces.has(who)) continue;
      element.remove();
      tokens.delete(who);
    }
    for (const [who, { at }] of pieces) {
      const token = tokens.get(who) ?? createToken(who);
      if (!tokens.has(who)) layer.append(token.element);
      tokens.set(who, token);
      token.show(frame, at, glide);
      token.element.classList.toggle("named", named.includes(who));
    }
  };
}
