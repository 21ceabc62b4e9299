// Puts the components on the page, and shows a frame on all of them.

/** @import { Frame } from "../components/frame.js" */
import { byId, clamp, fill, html, known, whenChanged } from "../components/dom.js";
import { mountDungeon } from "../components/dungeon.js";
import { mountFight } from "../components/fight.js";
import { shortKey } from "../components/key.js";
import { mountRoster } from "../components/roster.js";
import { mountSheets } from "../components/sheets.js";
import { mountStory } from "../components/story.js";
import { noteUndo } from "../components/undoing.js";
import { showCaption } from "./caption.js";
import { frameAt, headOf, LAST, learnCardsAt, lineAt, stops, timeline } from "./recording.js";
import { mistakeNote } from "./review.js";
import { showTimeline } from "./timeline.js";

for (const { seq, heads } of timeline.undos) noteUndo(seq, heads);

export const dungeon = mountDungeon(byId("dungeon"));
dungeon.reserve(frameAt(LAST));
const showRoster = mountRoster(byId("dungeon"));
byId("dungeon").append(html("ul", { id: "key", class: "key" }, shortKey()));
const showSheets = mountSheets(byId("sheets"));
const showFight = mountFight(byId("fight"));
export const story = mountStory(byId("story"), { first: 0, last: LAST, lineAt, note: mistakeNote });

/**
 * Where the sheets have a column that scrolls, brings this seat's into sight.
 * @type {(seat: string) => void}
 */
const revealSheet = whenChanged((seat) => {
  const column = byId("sheets");
  const sheet = /** @type {HTMLElement} */ (known(column.querySelector(`[data-who="${seat}"]`)));
  const lowest = sheet.offsetTop + sheet.offsetHeight - column.clientHeight;
  column.scrollTop = clamp(column.scrollTop, lowest, sheet.offsetTop);
});

/**
 * Disables the buttons that have no fight or death to go to.
 * @param {Frame} frame
 */
function showJumps({ seq }) {
  for (const [kind, seqs] of Object.entries({ Fight: stops.fight, Death: stops.death })) {
    document.querySelector(`[data-do=previous${kind}]`)?.toggleAttribute("disabled", !(seqs[0] < seq));
    document.querySelector(`[data-do=next${kind}]`)?.toggleAttribute("disabled", (seqs.at(-1) ?? 0) <= seq);
  }
}

let shown = Infinity;

/** @type {(frame: Frame, how?: {still?: boolean}) => void} */
export function showFrame(frame, how) {
  learnCardsAt(frame.seq);
  const { text, waiting, things: named } = lineAt(frame.seq);
  dungeon.show(frame, { glide: frame.seq > shown && headOf(frame.seq) <= shown + 1, named });
  fill(dungeon.status, waiting !== text && waiting);
  showRoster(frame, named);
  for (const show of [showCaption, showSheets, showFight, showTimeline, showJumps]) show(frame);
  // These two measure the page, so they come last and it is laid out once.
  story.show(frame, how);
  revealSheet(frame.game.active);
  shown = frame.seq;
}
