// What `mq view --review` adds: a note under each mistake, their list, and the chances in words.

/** @import { Child } from "../components/dom.js" */
import { mountDialog } from "../components/dialogs.js";
import { html, icon } from "../components/dom.js";
import { nameOf, say } from "../components/glossary.js";
import { badge } from "../components/pieces.js";
import { lastUpTo, review } from "./recording.js";

const mistakes = new Map(review?.mistakes.map((mistake) => [mistake.seq, mistake]));
const turnEnds = review?.chances.map(([seq]) => seq) ?? [];

/** @type {(seq: number) => Child} */
export function mistakeNote(seq) {
  const mistake = mistakes.get(seq);
  return (
    mistake &&
    html(
      "p",
      { class: "mistake" },
      icon("warning"),
      html("span", {}, html("b", {}, mistake.cost), " ", mistake.better),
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

/** @type {ReturnType<typeof mountDialog> | undefined} */
let dialog;

/** @type {(seq: number, go: (seq: number) => void) => void} */
export function openReview(seq, go) {
  dialog ??= mountDialog("review");
  const rows = [...mistakes.values()].map(({ seq: at, seat, cost, played, better }) => {
    const words = html("span", {}, html("b", {}, played), html("small", {}, cost), better);
    const button = html("button", { type: "button" }, badge(seat), words);
    button.addEventListener("click", () => {
      dialog?.element.close();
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
