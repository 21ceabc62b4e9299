// What the page is showing. Whoever changes it calls `redraw`.

/** @import { Frame } from "../components/frame.js" */
/** @import { Beat, Company, Table } from "./shapes.js" */
import "./words.js";

/** @typedef {{beat: Beat, frame: Frame}} Scene */

/**
 * @typedef {object} Now
 * @property {Scene} live The latest action that has had its time on the page.
 * @property {Scene | null} past What is shown instead, while the person looks back.
 * @property {Table} table As it stood when the page last caught up.
 * @property {Company} company
 * @property {boolean} behind Whether actions are waiting to be shown.
 * @property {boolean} sending Whether the person's own action is on its way.
 * @property {number} clockAhead How many seconds this device's clock is ahead of the table's.
 */

/** Nothing is drawn before the first update has filled it in. */
export const now = /** @type {Now} */ ({ past: null, behind: false, sending: false });

export const scene = () => now.past ?? now.live;

/** What the person can do at what they are looking at. */
export const offers = () => (now.past ? [] : now.table.offers);

/** @type {(() => void)[]} */
const drawers = [];

/** @param {() => void} draw */
export const onRedraw = (draw) => drawers.push(draw);

export function redraw() {
  for (const draw of drawers) draw();
}
