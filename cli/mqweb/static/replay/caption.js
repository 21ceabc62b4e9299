// The words at the top: whose turn it is, and what has just happened.

/** @import { Frame } from "../components/frame.js" */
import { byId, write } from "../components/dom.js";
import { say } from "../components/glossary.js";
import { undone } from "../components/undoing.js";
import { headOf, lastUpTo, lineAt, timeline, turnAt } from "./recording.js";

/** A sentence longer than this is set smaller, so that it seldom pushes the page down. None is cut. */
const LONG = 80;

/** @param {Frame} frame */
export function showCaption({ seq, rules }) {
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
