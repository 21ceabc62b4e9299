// The key to the map, drawn with the map's own figures.

/** @import { Child } from "./dom.js" */
import { art, html, picture, svg } from "./dom.js";
import { say, seats, word } from "./glossary.js";
import { markOf, monsterFigure, munchkinFigure } from "./pieces.js";
import { pathFigure } from "./tokens.js";

/** @type {(label: string, size: number, ...figure: Child[]) => Child} */
export const keyEntry = (label, size, ...figure) => html("li", {}, picture("sample", size, figure), label);

/** @param {string} kind */
const link = (kind) =>
  keyEntry(
    word(kind),
    84,
    svg("path", { class: "sample-wall", d: "M-42 0H42" }),
    kind !== "wall" && kind !== "hidden" && art("opening"),
    art(`link-${kind}`),
    (kind === "locked" || kind === "hidden") && art(`sign-${kind}`),
  );

/** The items of a `ul.key` that fit under the map. */
export const shortKey = () => [
  ["passage", "door", "locked", "hidden", "wall"].map(link),
  ["ransacked", "looted"].map((marker) => keyEntry(word(marker), 52, art(marker))),
];

export function fullKey() {
  const [seat] = seats.keys();
  const run = [-28, 38].map((x) => ({ x, y: 0 }));
  const arrow = [art("arrow", { transform: "rotate(90)" }), svg("text", { class: "mark" }, markOf("orange"))];
  return [
    shortKey(),
    keyEntry(say("sheet.key-floor"), 52, art("sack")),
    keyEntry(say("page.key-shop"), 52, art("stall")),
    keyEntry(say("page.key-arrow"), 52, svg("g", { class: "arrow orange" }, arrow)),
    keyEntry(say("sheet.key-munchkin"), 84, munchkinFigure(seat)),
    keyEntry(say("page.key-monster"), 84, monsterFigure({ id: "", base: seat })),
    keyEntry(say("page.key-monster-path"), 84, pathFigure([run], `roamed ${seat}`)),
    keyEntry(say("page.key-munchkin-path"), 84, pathFigure([run], `walked ${seat}`)),
    keyEntry(say("page.key-fight"), 48, art("swords")),
  ];
}
