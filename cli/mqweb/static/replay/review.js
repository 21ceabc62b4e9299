// What `mq view --review` adds: a line under each mistake, their list, and the chances in words.

/** @import { Child } from "../components/dom.js" */
import { mountDialog } from "../components/dialogs.js";
import { html, icon } from "../components/dom.js";
import { nameOf, say } from "../components/glossary.js";
import { badge } from "../components/pieces.js";
import { lastUpTo, review } from "./recording.js";

/** The costliest first. */
export const mistakes = new Map(review?.mistakes.map((mistake) => [mistake.seq, mistake]));
const turnEnds = review?.chances.map(([seq]) => seq) ?? [];

/** @type {(seq: number) => Child} */
export function mistakeLine(seq) {
  const mistake = mistakes.get(seq);
  return (
    mistake &&
    html(
      "p",
      { class: "mistake" },
      icon("warning"),
      html("span", {}, html("b", {}, mistake.cost), " ", say("page.better-is", { action: mistake.better })),
    )
  );
}

/**
 * Everyone's chance of winning, as the last turn before this event left it.
 * @param {number} seq
 */
export function chancesAt(seq) {
  const [, chances = {}] = review?.chances[lastUpTo(turnEnds, seq)] ?? [];
  const each = Object.entries(chances).map(
    ([seat, chance]) => `${nameOf(seat)} ${Math.round(100 * chance)}%`,
  );
  return each.join(" · ");
}

/**
 * The mistake after this one in the list.
 * @type {(seq: number) => number | undefined}
 */
export const nextInList = (seq) => [...mistakes.keys()][[...mistakes.keys()].indexOf(seq) + 1];

// A mistake that is chosen from the list gets an entry in the browser's history, so that Back leads to the list.
const [AT_LIST, FROM_LIST] = ["at-list", "from-list"];

/** @typedef {(seq: number) => void} Go */

/** @type {ReturnType<typeof mountDialog> | undefined} */
let dialog;

/** @type {(seq: number, go: Go) => void} */
export function backToList(seq, go) {
  if (history.state === FROM_LIST) history.back();
  else openReview(seq, go);
}

/** @param {Go} go */
export function followHistory(go) {
  addEventListener("popstate", ({ state }) => {
    if (state === AT_LIST) openReview(Number(location.hash.slice(1)), go);
    else dialog?.element.close();
  });
}

/** @type {(seq: number, go: Go) => void} */
export function openReview(seq, go) {
  dialog ??= mountDialog("review");
  const rows = [...mistakes.values()].map(({ seq: at, seat, cost, played, better }) => {
    const advice = html("span", { class: "better" }, say("page.better-is", { action: better }));
    const words = html("span", {}, html("b", {}, played), html("small", {}, cost), advice);
    const button = html("button", { type: "button" }, badge(seat), words);
    button.addEventListener("click", () => {
      dialog?.element.close();
      history.replaceState(AT_LIST, "", `#${seq}`);
      history.pushState(FROM_LIST, "", `#${at}`);
      go(at);
    });
    return html("li", {}, button);
  });
  dialog.show(
    say("page.review"),
    chancesAt(seq) && html("p", {}, html("b", {}, say("page.chances")), " ", chancesAt(seq)),
    html("p", {}, review?.scope),
    rows.length > 0 && html("ol", {}, rows),
    html("p", { class: "aside" }, say("page.review-key")),
  );
}
