// The timeline: deaths and fights over a chart of levels, over a band of turns.

/** @import { Child } from "../components/dom.js" */
/** @import { Frame } from "../components/frame.js" */
import { art, byId, clamp, fill, html, svg } from "../components/dom.js";
import { say, seats } from "../components/glossary.js";
import { markOf } from "../components/pieces.js";
import { moveTo } from "../components/rooms.js";
import { LAST, lineAt, timeline, turnAt } from "./recording.js";

/** @typedef {(x: (seq: number) => number, height: number) => Child} Drawing */

const TOP_LEVEL = 10;
const DASHES = ["none", "7 3", "2 3", "9 3 2 3"];
const [MARKS_Y, CHART_Y, BAND] = [9, 24, 14];
const { turns, fights, deaths, levels } = timeline;
const [box, peek] = [byId("timeline"), byId("peek")];
export const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));

/**
 * Those items that leave this much room after the last one kept, so that a long game stays legible.
 * @type {<Item>(items: Item[], xOf: (item: Item) => number, room: number) => Item[]}
 */
function spaced(items, xOf, room) {
  let taken = -Infinity;
  return items.filter((item) => {
    if (xOf(item) - taken < room) return false;
    taken = xOf(item);
    return true;
  });
}

/** @type {Drawing} */
function drawTurns(x, height) {
  const top = height - BAND;
  const spans = turns.map((turn, index) => ({
    ...turn,
    from: x(turn.seq),
    to: x(turns[index + 1]?.seq ?? LAST),
  }));
  /** @param {{from: number, to: number}} span */
  const block = ({ from, to }) => `M${from} ${top}H${to - (to - from > 4 ? 1 : 0)}v${BAND}H${from}z`;
  /** @param {string} seat */
  const band = (seat) =>
    svg("path", {
      class: `band ${seat}`,
      d: spans
        .filter((span) => span.seat === seat)
        .map(block)
        .join(""),
    });
  const played = spans.filter((span) => span.seat);
  const roomy = x(LAST) / played.length > 12;
  const every = [5, 10, 25, 50, 100, 250].find((n) => (x(LAST) / played.length) * n > 44) ?? 500;
  const labelled = played.filter(({ from, to, number }) => (roomy ? to - from > 15 : number % every === 0));
  /** @param {(typeof spans)[number]} span */
  const label = ({ from, to, number, seat }) =>
    svg(
      "text",
      { class: "turn", x: from + 3, y: top + BAND / 2 },
      number,
      seat && to - from > 32 && ` ${markOf(seat)}`,
    );
  const rules = (roomy ? played : labelled).map(({ from }) => `M${from} ${CHART_Y - 4}V${top}`);
  return [
    svg("path", { class: "grid", d: rules.join("") }),
    [...seats.keys()].map(band),
    labelled.map(label),
  ];
}

/** @type {Drawing} */
function drawLevels(x, height) {
  const bottom = height - BAND - 6;
  /** @param {number} level */
  const y = (level) => bottom - ((level - 1) / (TOP_LEVEL - 1)) * (bottom - CHART_Y);
  const scale = [1, 5, TOP_LEVEL].map((level) => [
    svg("path", { class: "grid", d: `M0 ${y(level)}H${x(LAST)}` }),
    svg("text", { class: "axis", x: -6, y: y(level) }, level),
  ]);
  const lines = [...seats.keys()].map((seat, index) => {
    // Equal levels run side by side rather than hide each other.
    const lane = (index - (seats.size - 1) / 2) * 1.5;
    const d = levels[seat].map(([seq, level]) => `${seq ? `H${x(seq)}V` : "M0 "}${y(level) + lane}`).join("");
    return svg("path", {
      class: `levels ${seat}`,
      d: `${d}H${x(LAST)}`,
      "stroke-dasharray": DASHES[index],
    });
  });
  const ranked = [...seats.keys()].sort(
    (a, b) => (levels[b].at(-1)?.[1] ?? 0) - (levels[a].at(-1)?.[1] ?? 0),
  );
  const step = Math.min(15, (height - 14) / seats.size);
  const names = ranked.map((seat, rank) =>
    svg(
      "g",
      { class: seat, transform: moveTo({ x: x(LAST) + 6, y: 14 + rank * step }) },
      svg("path", {
        class: "levels",
        d: "M0 0h20",
        "stroke-dasharray": DASHES[[...seats.keys()].indexOf(seat)],
      }),
      svg("text", { class: "legend", x: 23 }, markOf(seat)),
    ),
  );
  return [scale, lines, names];
}

/** @type {Drawing} */
function drawMarks(x, height) {
  /** @type {(fight: number[], top: number, tall: number) => string} */
  const span = ([from, to], top, tall) =>
    `M${x(from)} ${top}h${Math.max(0.4, x(to) - x(from))}v${tall}H${x(from)}z`;
  /** @type {(top: number, tall: number) => string} */
  const spans = (top, tall) => fights.map((fight) => span(fight, top, tall)).join("");
  /** @type {(name: string, at: number, className: string) => Child} */
  const sign = (name, at, className) =>
    art(name, { class: className, transform: `${moveTo({ x: at, y: MARKS_Y })} scale(.52)` });
  /** @param {number[]} fight */
  const middle = ([from, to]) => x((from + to) / 2);
  const skulls = spaced(deaths, ([seq]) => x(seq), 13);
  /** @param {number[]} fight */
  const clear = (fight) => skulls.every(([seq]) => Math.abs(x(seq) - middle(fight)) > 13);
  const crowded = fights.length * 9 > x(LAST);
  return [
    svg("path", {
      class: "fight-shade",
      d: crowded ? "" : spans(CHART_Y - 4, height - BAND - CHART_Y + 4),
    }),
    svg("path", { class: "fight-spans", d: spans(CHART_Y - 7, 3) }),
    !crowded &&
      spaced(fights.filter(clear), middle, 12).map((fight) => sign("swords", middle(fight), "fight-sign")),
    svg("path", { class: "death-ticks", d: deaths.map(([seq]) => `M${x(seq)} ${CHART_Y - 8}v9`).join("") }),
    skulls.map(([seq, seat]) => sign("skull", x(seq), `death-sign ${seat}`)),
  ];
}

new ResizeObserver(([{ contentRect }]) => {
  /** @param {number} seq */
  const x = (seq) => Math.round((seq / Math.max(LAST, 1)) * contentRect.width * 10) / 10;
  fill(
    byId("chart"),
    [drawMarks, drawTurns, drawLevels].map((draw) => draw(x, contentRect.height)),
  );
}).observe(box);

scrubber.max = String(LAST);
scrubber.addEventListener("pointermove", ({ offsetX }) => {
  const share = clamp(offsetX / box.clientWidth, 0, 1);
  const seq = Math.round(share * LAST);
  fill(peek, html("b", {}, turnAt(seq).title), ` #${seq} `, lineAt(seq).text).hidden = false;
  peek.style.left = `${share * 100}%`;
  peek.style.translate = `${-share * 100}%`;
});
scrubber.addEventListener("pointerleave", () => {
  peek.hidden = true;
});

/** @param {Frame} frame */
export function showTimeline({ seq }) {
  scrubber.valueAsNumber = seq;
  scrubber.setAttribute(
    "aria-valuetext",
    `${turnAt(seq).title}, ${say("page.position", { seq, last: LAST })}`,
  );
  byId("future").style.translate = `${(seq / Math.max(LAST, 1)) * 100}%`;
}
