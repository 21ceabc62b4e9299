// The mistake that the page is at: its note over the map, and the better move marked on the table.

/** @import { Frame } from "../components/frame.js" */
/** @import { Mistake } from "./recording.js" */
import { byId, fill, html, known, whenChanged } from "../components/dom.js";
import { say } from "../components/glossary.js";
import { centreOf, ROOM, SIDES } from "../components/rooms.js";
import { pathFigure } from "../components/tokens.js";
import { mistakes, nextInList } from "./review.js";

const note = byId("note");

/** @param {Mistake} mistake */
function drawNote({ seq, played, better, rows, key }) {
  const place = { n: [...mistakes.keys()].indexOf(seq) + 1, all: mistakes.size };
  const isLast = nextInList(seq) === undefined;
  const heads = ["page.played", "page.better"].map((label) => html("th", { scope: "col" }, say(label)));
  const facts = rows.map(([fact, ...figures]) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, fact),
      figures.map((figure) => html("td", {}, figure)),
    ),
  );
  return [
    html(
      "div",
      { class: "note-head" },
      html("button", { class: "button", "data-do": "backToList" }, say("page.to-mistakes")),
      html("h2", { id: "note-name", tabindex: -1 }, say("page.mistake-of", place)),
      html(
        "button",
        { class: "button primary", "data-do": "nextInList", disabled: isLast },
        say("page.next-mistake"),
      ),
    ),
    html("p", {}, html("b", {}, say("page.played")), " ", played),
    html("p", { class: "better" }, html("b", {}, say("page.better")), " ", better),
    html("table", { class: "compared" }, html("tr", {}, html("td"), heads), facts),
    html("p", { class: "aside" }, key),
  ];
}

/** @type {(mistake: Mistake | undefined) => void} */
const showNote = whenChanged((mistake) => {
  const hadFocus = note.contains(document.activeElement);
  fill(note, mistake && drawNote(mistake)).hidden = !mistake;
  const next = note.querySelector("[data-do=nextInList]:enabled") ?? note.querySelector("h2");
  if (hadFocus && next instanceof HTMLElement) next.focus({ preventScroll: true });
});

/**
 * The way that the better move goes. Nothing has followed from the mistake yet, so all stand where they did.
 * @type {(mistake: Mistake, frame: Frame) => SVGElement | undefined}
 */
function arrow({ seat, pointer: { direction } }, frame) {
  if (!direction) return undefined;
  const from = centreOf(known(frame.room.get(known(frame.player.get(seat)).at)));
  const side = SIDES[direction];
  /** @param {number} rooms */
  const along = (rooms) => ({ x: from.x + side.x * rooms * ROOM, y: from.y + side.y * rooms * ROOM });
  return pathFigure([[along(0.3), along(0.6)]], "better-way");
}

/** @type {Element[]} */
let marked = [];

/** @param {Mistake} mistake */
function concerned({ seat, pointer: { card, target } }) {
  const parts = [
    card && `.sheet.${seat} [data-card="${CSS.escape(card)}"]`,
    target && `.token[data-who="${CSS.escape(target)}"]`,
  ];
  return parts.flatMap((part) => (part ? [...document.querySelectorAll(part)] : []));
}

/**
 * @param {Frame} frame
 * @param {SVGElement} overlay
 * @param {{still?: boolean}} [how] With `still`, the page is not scrolled from under a finger.
 */
export function showMistake(frame, overlay, { still = false } = {}) {
  const mistake = mistakes.get(frame.seq);
  showNote(mistake);
  fill(overlay, mistake && arrow(mistake, frame));
  for (const element of marked) element.classList.remove("better-mark");
  marked = mistake ? concerned(mistake) : [];
  for (const element of marked) element.classList.add("better-mark");
  if (mistake && !still) note.scrollIntoView({ block: "nearest" });
}
