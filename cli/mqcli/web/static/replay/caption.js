// The words at the top: whose turn it is, and what has just happened.

/** @import { Frame } from "../components/frame.js" */
import { byId, write } from "../components/dom.js";
import { say } from "../components/glossary.js";
import { headOf, lineAt, turnAt } from "./recording.js";

/** @param {Frame} frame */
export function showCaption({ seq, rules }) {
  const [line, head, turn] = [lineAt(seq), headOf(seq), turnAt(seq)];
  write(byId("ruleset"), say("page.ruleset", { name: rules.name }));
  byId("ruleset").title = rules.note;
  write(byId("turn"), turn.title);
  write(byId("action"), !line.head && head >= turn.seq ? lineAt(head).text : "");
  write(byId("sentence"), line.text);
}
