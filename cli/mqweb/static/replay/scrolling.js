// Scrolling on a small screen, where the story does not scroll by itself but moves with the page.

import { byId, known } from "../components/dom.js";
import { story } from "./stage.js";

const [pane, side] = [byId("story"), byId("side")];

/** @param {1 | -1} direction */
export const pageStory = (direction) => pane.scrollBy(0, direction * pane.clientHeight * 0.8);

/**
 * Leaves a line under the finger that chose it, although a fight may come or go above it.
 * @type {(seq: number, change: () => void) => void}
 */
export function keepingLineStill(seq, change) {
  const line = () => known(pane.querySelector(`[data-line="${seq}"]`));
  const before = [pane, line()].map((each) => each.getBoundingClientRect().top);
  /** @type {(element: Element, index: number) => number} */
  const moved = (element, index) => element.getBoundingClientRect().top - before[index];
  change();
  side.scrollBy(0, moved(pane, 0));
  scrollBy(0, moved(pane, 0));
  pane.scrollBy(0, moved(line(), 1));
  // Where the style sheet lets it, the pane grows to hold what has opened under the line.
  const needed =
    known(line().parentElement).getBoundingClientRect().bottom - pane.getBoundingClientRect().top;
  pane.style.setProperty("--needed", `${Math.ceil(needed) + 24}px`);
  story.reveal();
}
