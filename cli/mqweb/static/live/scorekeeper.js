// At a real table: asks for each die and face-up card of an action, one question at a time.
// The table keeps nothing in between, so each request holds the line and all the answers so far.

/** @import { Child } from "../components/dom.js" */
import { fill, html } from "../components/dom.js";
import { say } from "../components/glossary.js";
import { badge, die, withCode } from "../components/pieces.js";
import { ruleText } from "../components/story.js";
import { api, Denial } from "./api.js";
import { button, closeDrawers, openDrawer, toast } from "./drawer.js";
import { now } from "./now.js";

const MOST_SHOWN = 8;
const COLOURS = ["red", "blue", "green", "yellow", "orange", "purple"];

/** @typedef {{line: string, answers: string[], seq: number, overrule: boolean}} Entry */
/** @typedef {{text: string, options: string[][], isDie: boolean, isClosed: boolean, default: string | null}} Question */
/** @typedef {{error: string, rule: string, byCards?: string, setting: string | null}} Objection */

let isSending = false;

/** @param {Entry} entry */
async function proceed(entry) {
  if (isSending) return;
  isSending = true;
  try {
    /** @type {{question?: Question, objection?: Objection}} */
    const { question, objection } = await api.post("page/score", entry);
    if (question) ask(question, entry);
    else if (objection) object(objection, entry);
    else closeDrawers();
  } catch (error) {
    if (!(error instanceof Denial)) throw error;
    if (error.status === 409) closeDrawers();
    toast(error.message);
  } finally {
    isSending = false;
  }
}

/** @param {string} line An action, or a `set`. */
export const record = (line) => proceed({ line, answers: [], seq: now.table.seq, overrule: false });

/** @type {(objection: Objection, entry: Entry) => void} */
function object({ error, rule, byCards, setting }, entry) {
  const overrule = () => proceed({ ...entry, overrule: true });
  openDrawer(
    say("live.refused"),
    html("p", { class: "refusal" }, error),
    html("div", { class: "rule" }, ruleText(rule, now.live.frame, byCards)),
    setting
      ? button(
          overrule,
          { "data-do": "overrule" },
          html("span", {}, say("live.overrule"), html("small", {}, setting)),
        )
      : html("p", { class: "faint" }, say("live.may-correct")),
  );
}

/**
 * A field for a name, over those of the options that hold what has been typed.
 * @type {(label: string, options: string[][], choose: (value: string) => void) => {input: HTMLInputElement, list: Element}}
 */
export const completing = (label, options, choose) => {
  const input = html("input", {
    type: "text",
    name: "answer",
    "aria-label": label,
    autocomplete: "off",
    maxlength: 80,
  });
  const list = html("div", { class: "options" });
  const narrow = () => {
    const typed = input.value.trim().toLowerCase();
    const alike = options.filter(([, name]) => name.toLowerCase().includes(typed));
    const shown = typed || alike.length <= MOST_SHOWN ? alike.slice(0, MOST_SHOWN) : [];
    fill(
      list,
      shown.map(([value, name]) => button(() => choose(value), { "data-answer": value }, name)),
    );
  };
  input.addEventListener("input", narrow);
  narrow();
  return { input, list };
};

/** @type {(question: Question, answer: (text: string) => void) => Child} */
function answering({ text, options, isDie, isClosed, default: usual }, answer) {
  if (isDie || isClosed) {
    const face = (/** @type {string[]} */ [value, name]) =>
      isDie && options.length <= 6 ? die(Number(value)) : [COLOURS.includes(value) && badge(value), name];
    const buttons = options.map((option) =>
      button(() => answer(option[0]), { "data-answer": option[0] }, face(option)),
    );
    return html("div", { class: isDie ? "options die-faces" : "options" }, buttons);
  }
  const { input, list } = completing(text, options, answer);
  input.required = usual === null;
  input.placeholder = /^\d+$/.test(usual ?? "") ? `${usual}` : "";
  const submit = html("button", { class: "button primary" }, say("live.enter"));
  const form = html("form", { class: "search" }, input, submit);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    answer(input.value);
  });
  // Above the field, since a phone's keyboard covers all that is under it.
  return [list, form];
}

/** @type {(question: Question, entry: Entry) => void} */
function ask(question, entry) {
  const { answers } = entry;
  const back = () => proceed({ ...entry, answers: answers.slice(0, -1) });
  openDrawer(
    say("live.scorekeeper"),
    html("p", { id: "question", role: "status" }, withCode(question.text)),
    answering(question, (text) => proceed({ ...entry, answers: [...answers, text] })),
    answers.length > 0 && button(back, { "data-do": "back" }, say("live.back")),
  );
  if (question.default === null)
    /** @type {HTMLElement | null} */ (document.querySelector("#drawer input"))?.focus();
}
