// The timeline as a control: drag along it, or tap it, or one of its signs.

/** @import { Frame } from "../components/frame.js" */
import { byId, clamp, fill, html } from "../components/dom.js";
import { say } from "../components/glossary.js";
import { drawChart, signsAt } from "./chart.js";
import { LAST, lineAt, turnAt } from "./recording.js";
import { chancesAt } from "./review.js";

const DRAG_PIXELS = 6;
/** How far from a sign a pointer still means it. A fingertip covers dozens of events. */
const REACH = { touch: { x: 16, y: 44 }, mouse: { x: 7, y: 22 } };

const [box, peek] = [byId("timeline"), byId("peek")];
const scrubber = /** @type {HTMLInputElement} */ (byId("scrubber"));
scrubber.max = String(LAST);

let width = 1;
/** @param {number} seq */
const x = (seq) => Math.round((seq / Math.max(LAST, 1)) * width * 10) / 10;
/** @type {number[]} */
let signs = [];
let shown = 0;

new ResizeObserver(([{ contentRect }]) => {
  width = contentRect.width;
  signs = signsAt(x).map(({ seq }) => seq);
  fill(byId("chart"), drawChart(x, contentRect.height));
}).observe(box);

/** @type {(pointer: PointerEvent, snap: boolean) => number} */
function seqUnder({ clientX, clientY, pointerType }, snap) {
  // The observer's `width` is not yet known before the first frame.
  const { left, right, top } = box.getBoundingClientRect();
  const reach = pointerType === "mouse" ? REACH.mouse : REACH.touch;
  /** @param {number} seq */
  const distance = (seq) => Math.abs(left + x(seq) - clientX);
  const near = snap && clientY - top < reach.y ? signs.filter((seq) => distance(seq) <= reach.x) : [];
  const [nearest] = near.sort((a, b) => distance(a) - distance(b));
  return nearest ?? Math.round(clamp((clientX - left) / (right - left), 0, 1) * LAST);
}

/** @param {number} seq */
function showPeek(seq) {
  const share = (x(seq) / width) * 100;
  fill(
    peek,
    html("b", {}, turnAt(seq).title),
    ` #${seq} `,
    lineAt(seq).text,
    html("small", {}, chancesAt(seq)),
  ).hidden = false;
  peek.style.left = `${share}%`;
  peek.style.translate = `${-share}%`;
}

/**
 * The slider serves keys and screen readers. Pointers are read here, since an iPhone's slider ignores a tap.
 * @param {(seq: number) => void} go
 */
export function handleTimeline(go) {
  /** @type {{from: number, dragged: boolean} | null} */
  let press = null;
  box.addEventListener("mousedown", (event) => event.preventDefault());
  box.addEventListener("pointerdown", ({ pointerId, clientX, button }) => {
    if (button !== 0) return;
    press = { from: clientX, dragged: false };
    box.setPointerCapture(pointerId);
  });
  box.addEventListener("pointermove", (pointer) => {
    if (press) press.dragged ||= Math.abs(pointer.clientX - press.from) > DRAG_PIXELS;
    const seq = seqUnder(pointer, !press?.dragged);
    if (press?.dragged) go(seq);
    showPeek(seq);
  });
  box.addEventListener("pointerup", (pointer) => {
    if (press) go(seqUnder(pointer, !press.dragged));
    press = null;
  });
  box.addEventListener("pointercancel", () => {
    press = null;
    scrubber.valueAsNumber = shown;
  });
  box.addEventListener("pointerleave", () => {
    peek.hidden = true;
  });
  scrubber.addEventListener("input", () => press || go(scrubber.valueAsNumber));
}

/** @param {Frame} frame */
export function showTimeline({ seq }) {
  scrubber.valueAsNumber = shown = seq;
  scrubber.ariaValueText = `${turnAt(seq).title}, ${say("page.position", { seq, last: LAST })}`;
  byId("future").style.translate = `${(seq / Math.max(LAST, 1)) * 100}%`;
}
