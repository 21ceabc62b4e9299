// The munchkins and monsters as they stand on the map, and walk across it.

/** @import { Frame, Leg, Room } from "./frame.js" */
import { fill, known, svg, whenChanged } from "./dom.js";
import { piecesOf } from "./frame.js";
import { nameOf, seats } from "./glossary.js";
import { runsOf } from "./paths.js";
import { monsterFigure, munchkinFigure } from "./pieces.js";
import { centreOf } from "./rooms.js";

/** @typedef {{x: number, y: number, scale: number}} Place */

/**
 * Where the `index`th of `n` pieces stands in a room, and how large it can be there.
 * @type {(room: Room, index: number, n: number) => Place}
 */
const standing = (room, index, n) => {
  const rows = Math.ceil(Math.sqrt(n / 4));
  const columns = Math.ceil(n / rows);
  const row = Math.floor(index / columns);
  const scale = Math.min(1.08, 2.5 / columns, 1.4 / rows);
  const { x, y } = centreOf(room);
  const east = ((index % columns) - (Math.min(columns, n - row * columns) - 1) / 2) * 50 * scale;
  return { x: x + east, y: y + 25 + (row - (rows - 1) / 2) * 50 * scale, scale };
};

/** @param {Place} place */
const placed = ({ x, y, scale }) => `translate(${x}px, ${y}px) scale(${scale})`;

/** @param {number} strength */
function plate(strength) {
  const width = 12 + 10 * String(strength).length;
  return [
    svg("rect", { class: "plate", x: 18 - width / 2, y: -35, width, height: 20, rx: 10 }),
    svg("text", { class: "strength", x: 18, y: -25 }, strength),
  ];
}

/** @type {(element: Element, legs: Leg[], frame: Frame, end: Place) => Animation | undefined} */
const walk = (element, legs, frame, end) => {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return undefined;
  const points = runsOf(legs, frame).flat().slice(0, -1);
  const keyframes = [...points.map((point) => ({ ...point, scale: end.scale })), end];
  return element.animate({ transform: keyframes.map(placed) }, Math.min(170 * keyframes.length, 900));
};

/** @param {string} who */
function createToken(who) {
  const element = svg("g", { class: "token", "data-who": who, "data-card": !seats.has(who) && who });
  // Not on every change: a monster that only moves looks the same.
  const draw = whenChanged(
    /** @type {(name: string, base?: string | null, boss?: boolean, strength?: number) => void} */
    (name, base, boss, strength) => {
      const figure =
        strength === undefined
          ? munchkinFigure(who)
          : [monsterFigure({ id: who, base, boss }), plate(strength)];
      fill(element, svg("title", {}, name), svg("circle", { class: "halo", r: 48 }), figure);
    },
  );
  let at = "";
  /** @type {Animation | undefined} */
  let walking;

  /** @type {(frame: Frame, place: Place, glide: boolean) => void} */
  const show = (frame, place, glide) => {
    const [monster, legs] = [frame.monster.get(who), frame.path.get(who)];
    draw(nameOf(who), monster?.base, monster?.boss, monster?.strength);
    element.style.transform = placed(place);
    if (!glide) walking?.cancel();
    else if (monster && legs?.[0][0] === at && at !== monster.at) walking = walk(element, legs, frame, place);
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
    for (const [at, here] of Map.groupBy(pieces, ([, piece]) => piece.at)) {
      for (const [index, [who]] of here.entries()) {
        const token = tokens.get(who) ?? createToken(who);
        if (!tokens.has(who)) layer.append(token.element);
        tokens.set(who, token);
        token.show(frame, standing(known(frame.room.get(at)), index, here.length), glide);
        token.element.classList.toggle("named", named.includes(who));
      }
    }
  };
}
