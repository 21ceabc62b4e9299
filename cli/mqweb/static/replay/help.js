// The keys, and the key to the map.

/** @import { Frame } from "../components/frame.js" */
import { mountDialog } from "../components/dialogs.js";
import { art, html } from "../components/dom.js";
import { say } from "../components/glossary.js";
import { fullKey, keyEntry } from "../components/key.js";
import { review } from "./recording.js";

/** @type {(keys: string, meaning: string) => HTMLElement[]} */
function row(keys, meaning) {
  const caps = keys.split(" ").map((key) => [html("kbd", {}, key), " "]);
  return [html("dt", {}, caps), html("dd", {}, say(meaning))];
}

const signs = () => [
  review && keyEntry(say("page.key-mistake"), 48, art("warning")),
  keyEntry(say("page.key-won"), 48, art("swords", { class: "fight-sign won" })),
  keyEntry(say("page.key-lost"), 48, art("flag", { class: "fight-sign lost" })),
  keyEntry(say("page.key-death"), 48, art("skull")),
  keyEntry(say("page.key-branch"), 48, art("fork", { class: "branch-sign" })),
  keyEntry(say("page.undone"), 48, art("undo", { class: "branch-sign" })),
];

/** @type {ReturnType<typeof mountDialog> | undefined} */
let dialog;

/** @param {Frame} frame */
export function openHelp(frame) {
  dialog ??= mountDialog("help");
  dialog.show(
    say("page.help"),
    html(
      "dl",
      {},
      row("← →", "page.keys-event"),
      row("Shift+← Shift+→", "page.keys-action"),
      row("PgUp PgDn [ ]", "page.keys-turn"),
      row("Home End", "page.keys-ends"),
      row("F", "page.keys-fight"),
      row("D", "page.keys-death"),
      review && row("M", "page.keys-mistake"),
      row(say("page.key-space"), "page.play"),
      row("R", "page.keys-rule"),
      row("+ - 0", "page.keys-zoom"),
    ),
    html("ul", { id: "full-key", class: "key" }, fullKey(), signs()),
    html("p", {}, say("page.hint"), " ", say("page.hint-touch")),
    html("p", {}, html("b", {}, say("page.ruleset", { name: frame.rules.name }))),
    html("p", {}, frame.rules.note),
  );
}
