// The lines of the story that the page holds: from some event on, without a gap, to the one on show.

/** @import { Line } from "../components/frame.js" */
import { known } from "../components/dom.js";
import { noteUndo } from "../components/story.js";
import { api } from "./api.js";

/** @type {Map<number, Line>} */
const lines = new Map();

export const told = { first: 0, last: 0, lineAt: (/** @type {number} */ seq) => known(lines.get(seq)) };

/** @param {{first: number, lines: Line[]}} stretch */
export function keepLines({ first, lines: more }) {
  for (const [index, line] of more.entries()) {
    lines.set(first + index, line);
    noteUndo(first + index, line.undoes);
  }
  told.last = Math.max(told.last, first + more.length - 1);
}

/** @param {number} seq */
export async function startLinesAt(seq) {
  const stretch = await api.get(`page/story?seq=${seq}`);
  keepLines(stretch);
  told.first = stretch.first;
}

/** @type {Promise<void> | undefined} */
let fetching;

/** @param {number} seq */
export async function reachBackTo(seq) {
  while (told.first > Math.max(seq, 0)) {
    fetching ??= startLinesAt(told.first - 1).finally(() => {
      fetching = undefined;
    });
    await fetching;
  }
}
