// Puts the components on the page, and shows a frame on all of them.

/** @import { Frame } from "../components/frame.js" */
import { byId, clamp, fill, html, known, whenChanged, write } from "../components/dom.js";
import { mountDungeon } from "../components/dungeon.js";
import { mountFight } from "../components/fight.js";
import { say } from "../components/glossary.js";
import { shortKey } from "../components/key.js";
import { mountRoster } from "../components/roster.js";
import { mountSheets } from "../components/sheets.js";
import { mountStory, noteUndo, undone } from "../components/story.js";
import { showMistake } from "./mistake.js";
import {
  frameAt,
  headOf,
  LAST,
  lastUpTo,
  learnCardsAt,
  lineAt,
  stops,
  timeline,
  turnAt,
} from "./recording.js";
import { mistakeLine } from "./review.js";
import { showTimeline } from "./timeline.js";

// The page comes as it is without a script, since one that is blocked can change nothing.
known(document.querySelector(".still")).remove();
byId("replay").hidden = false;

for (const { seq, heads } of timeline.undos) noteUndo(seq, heads);

export const dungeon = mountDungeon(byId("dungeon"));
dungeon.reserve(frameAt(LAST));
const showRoster = mountRoster(byId("dungeon"));
byId("dungeon").append(html("ul", { id: "key", class: "key" }, shortKey()));
const showSheets = mountSheets(byId("sheets"));
const showFight = mountFight(byId("fight"));
export const story = mountStory(byId("story"), { first: 0, last: LAST, lineAt, note: mistakeLine });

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

/** A sentence longer than this is set smaller, so that it seldom pushes the page down. None is cut. */
const LONG = 80;

/**
 * The words at the top: whose turn it is, and what has just happened.
 * @param {Frame} frame
 */
function showCaption({ seq, rules }) {
  const [line, head, turn] = [lineAt(seq), headOf(seq), turnAt(seq)];
  const roaming = timeline.monsterTurns[lastUpTo(timeline.monsterTurns, seq)] ?? -1;
  write(byId("ruleset"), say("page.ruleset", { name: rules.name }));
  byId("ruleset").title = rules.note;
  write(
    byId("turn"),
    roaming > turn.seq ? say("page.turn-of-monsters", { number: turn.number }) : turn.title,
  );
  write(byId("action"), !line.head && head >= Math.max(turn.seq, roaming) ? lineAt(head).text : "");
  write(byId("sentence"), line.text);
  byId("sentence").classList.toggle("long", line.text.length > LONG);
  byId("taken-back").hidden = !undone.has(head);
  byId("result").hidden = seq > 0;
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
  showMistake(frame, dungeon.overlay, how);
  // These two measure the page, so they come last and it is laid out once.
  story.show(frame, how);
  revealSheet(frame.game.active);
  shown = frame.seq;
}

// Scrolling on a small screen, where the story does not scroll by itself but moves with the page.

const [pane, side] = [byId("story"), byId("side")];

/** @param {1 | -1} direction */
export const pageStory = (direction) => pane.scrollBy(0, direction * pane.clientHeight * 0.8);

/**
 * Leaves a line under the finger that chose it, although a fight may come or go above it.
 * @type {(seq: number, change: () => void) => void}
 */
export function keepingLineStill(seq, change) {
  const line = () => known(pane.querySelector(`[data-line="${seq}"]`));
  const before = [pane, line()].map((element) => element.getBoundingClientRect().top);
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
