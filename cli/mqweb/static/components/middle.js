// What lies in the middle of the table: the house rules, and cards in the midst of acting.

/** @import { Frame } from "./frame.js" */
import { fill, html, whenChanged } from "./dom.js";
import { say } from "./glossary.js";
import { chip } from "./pieces.js";

/** @type {(label: string, things: string[]) => HTMLElement | false} */
const row = (label, things) =>
  things.length > 0 &&
  html("p", { class: "holding" }, html("span", { class: "place" }, label), things.map(chip));

/**
 * Adds a panel to `parent`, which is hidden while there is nothing in it.
 * @param {HTMLElement} parent
 * @returns {(frame: Frame) => void}
 */
export function mountMiddle(parent) {
  const panel = parent.appendChild(html("div", { id: "middle", class: "panel" }));
  /** @type {(house: string[], shown: string[]) => void} */
  const show = whenChanged((house, shown) => {
    fill(panel, row(say("page.house-rules"), house), row(say("page.shown"), shown));
    panel.hidden = house.length + shown.length === 0;
  });
  return (frame) => show(frame.rules.house, frame.shown);
}
