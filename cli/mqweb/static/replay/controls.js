// Buttons and keys, which name the same commands, and the help that lists them.

/** @import { Frame } from "../components/frame.js" */
import { mountDialog, openCard } from "../components/dialogs.js";
import { art, byId, dataAt, html, icon, iconButton, known, write } from "../components/dom.js";
import { ZOOM_STEP } from "../components/dungeon.js";
import { say } from "../components/glossary.js";
import { fullKey, keyEntry } from "../components/key.js";
import { themeButton } from "../components/theme.js";
import { cursor, numberBox } from "./cursor.js";
import { LAST, review, stops } from "./recording.js";
import { backToList, followHistory, nextInList, openReview } from "./review.js";
import { dungeon, keepingLineStill, pageStory, story } from "./stage.js";
import { handleTimeline } from "./timeline.js";

/**
 * With its note at the very top, so that a phone has room for the map under it.
 * @param {number} seq
 */
function goToMistake(seq) {
  cursor.go(seq);
  byId("note").scrollIntoView();
}

/** @type {Record<string, () => void>} */
const commands = {
  first: () => cursor.go(0),
  last: () => cursor.go(LAST),
  previousEvent: () => cursor.go(cursor.frame.seq - 1),
  nextEvent: () => cursor.go(cursor.frame.seq + 1),
  previousAction: () => cursor.previous(stops.action, 0),
  nextAction: () => cursor.next(stops.action, LAST),
  previousTurn: () => cursor.previous(stops.turn, 0),
  nextTurn: () => cursor.next(stops.turn, LAST),
  previousFight: () => cursor.previous(stops.fight),
  nextFight: () => cursor.next(stops.fight),
  previousDeath: () => cursor.previous(stops.death),
  nextDeath: () => cursor.next(stops.death),
  previousMistake: () => cursor.previous(stops.mistake),
  nextMistake: () => cursor.next(stops.mistake),
  review: () => openReview(cursor.frame.seq, goToMistake),
  nextInList: () => goToMistake(nextInList(cursor.frame.seq) ?? cursor.frame.seq),
  backToList: () => backToList(cursor.frame.seq, goToMistake),
  play: () => cursor.togglePlay(),
  rule() {
    story.toggle();
    story.reveal();
  },
  earlier: () => pageStory(-1),
  later: () => pageStory(1),
  zoomIn: () => dungeon.camera.zoomBy(ZOOM_STEP),
  zoomOut: () => dungeon.camera.zoomBy(1 / ZOOM_STEP),
  zoomFit: () => dungeon.camera.toggleWhole(),
  help: () => openHelp(cursor.frame),
};

/** Each key's command, and its command with Shift if that is another. */
const KEYS = new Map([
  ["arrowleft", ["previousEvent", "previousAction"]],
  ["arrowright", ["nextEvent", "nextAction"]],
  ["pageup", ["previousTurn"]],
  ["pagedown", ["nextTurn"]],
  ["[", ["previousTurn"]],
  ["]", ["nextTurn"]],
  ["home", ["first"]],
  ["end", ["last"]],
  ["f", ["nextFight", "previousFight"]],
  ["d", ["nextDeath", "previousDeath"]],
  ["m", ["nextMistake", "previousMistake"]],
  [" ", ["play"]],
  ["r", ["rule"]],
  ["+", ["zoomIn"]],
  ["=", ["zoomIn"]],
  ["-", ["zoomOut"]],
  ["0", ["zoomFit"]],
  ["?", ["help"]],
]);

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
function openHelp(frame) {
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

/** Whether Tab put the focus where it is. Only then does Space press a button; otherwise it plays. */
let tabbing = false;

/** @param {MouseEvent} event */
function onClick(event) {
  const { do: command, card, line } = dataAt(event, "[data-do], [data-card], [data-line]");
  if (command) commands[command]?.();
  else if (card) openCard(card, cursor.frame);
  else if (line) {
    const seq = Number(line);
    keepingLineStill(seq, () => {
      story.toggle(seq === cursor.frame.seq ? undefined : true);
      cursor.go(seq, { still: true });
    });
  }
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  tabbing ||= key === "Tab";
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  if (target === numberBox || document.querySelector("dialog[open]")) return;
  if (key === " " && tabbing && target instanceof HTMLButtonElement) return;
  const [plain, shifted = plain] = KEYS.get(key.toLowerCase()) ?? [];
  if (!plain) return;
  commands[event.shiftKey ? shifted : plain]();
  event.preventDefault();
}

/** @param {KeyboardEvent} event */
function onNumberKey(event) {
  if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
  cursor.goTo(event.key === "Enter" ? numberBox.value : "");
  numberBox.blur();
}

if (review) byId("tools").append(iconButton("warning", say("page.review"), commands.review));
byId("tools").append(themeButton(), iconButton("question", say("page.help"), commands.help));
for (const button of document.querySelectorAll("button[data-icon]")) {
  button.prepend(icon(known(button.getAttribute("data-icon"))));
  button.setAttribute("title", known(button.ariaLabel));
}
write(byId("last"), `/ ${LAST}`);

addEventListener("click", onClick);
addEventListener("keydown", onKey);
addEventListener("pointerdown", () => {
  tabbing = false;
});
handleTimeline(cursor.go);
numberBox.addEventListener("keydown", onNumberKey);
numberBox.addEventListener("change", () => cursor.goTo(numberBox.value));
numberBox.addEventListener("focus", () => {
  cursor.pause();
  numberBox.select();
});
// Not `location`, which a step just before may have overwritten by now.
addEventListener("hashchange", ({ newURL }) => cursor.goTo(new URL(newURL).hash));
cursor.goTo(location.hash);
if (review) followHistory(goToMistake);
