// The story. Only the lines near where it is scrolled are in the document, so a long game costs no more.

/** @import { Child } from "./dom.js" */
/** @import { Frame, Line } from "./frame.js" */
import { build, clamp, fill, html, icon, known, whenChanged } from "./dom.js";
import { rules, say } from "./glossary.js";
import { badge, chip, withCode } from "./pieces.js";

const BATCH = 12;
const MOST = 10 * BATCH;
const NEAR_PIXELS = 80;
const LINE_PIXELS = 24;

/**
 * Where the lines come from. It is read afresh each time, so it may grow at either end.
 * @typedef {object} Telling
 * @property {number} first
 * @property {number} last
 * @property {(seq: number) => Line} lineAt
 * @property {(seq: number) => Child} [note] What always stands under a line.
 * @property {(seq: number) => Child} [extra] What else goes under a line that is open.
 */

/** @type {Map<number, number>} For each action that was taken back, the event that did it. Its lines stay. */
export const undone = new Map();

/** @type {(seq: number, heads: number[]) => void} */
export function noteUndo(seq, heads) {
  for (const head of heads) undone.set(head, seq);
}

/** @type {(seq: number, telling: Telling) => number | undefined} */
function undoneBy(seq, telling) {
  if (undone.size === 0) return undefined;
  let head = seq;
  while (head > telling.first && !telling.lineAt(head).head) head--;
  return undone.get(head);
}

/** @type {(seq: number, line: Line) => HTMLLIElement} */
const drawLine = (seq, { heading, head, actor, icon: symbol, rule, text }) =>
  html(
    "li",
    {},
    heading && html("h2", { class: heading.seat ?? "no-seat" }, heading.title),
    html(
      "button",
      { class: `line ${head ? "head" : ""}`, "data-line": seq, tabindex: -1, "aria-expanded": "false" },
      html("span", { class: "seq" }, seq),
      actor ? badge(actor) : symbol && icon(symbol, symbol),
      !head && html("code", {}, rule),
      html("span", { class: "text" }, text),
    ),
  );

/**
 * A rule's text as cards change it. Otherwise as it stands in this game, with its value if it is an option.
 * @type {(id: string | null, frame: Frame, byCards?: string | null) => Child}
 */
export const ruleText = (id, frame, byCards) => {
  const rule = rules.get(id ?? "");
  if (!rule) return html("p", {}, say("page.no-rule"));
  const value = !byCards && frame.rules.options[rule.id];
  const amended = byCards ?? frame.rules.amended[rule.id];
  const told = amended ? [[say("page.rule-here"), amended]] : rule.parts;
  const parts = value ? [...told, [say("page.in-this-game"), `\`${rule.id} = ${value}\``]] : told;
  return [
    html("h3", {}, rule.title, " ", html("code", {}, rule.id)),
    parts.map(([label, text]) => html("p", {}, html("b", {}, label), " ", withCode(text))),
  ];
};

/**
 * Makes `pane` the story. It needs the ID `story` and a height. Each line is a button with `data-line`.
 * @param {HTMLElement} pane
 * @param {Telling} telling
 */
export function mountStory(pane, telling) {
  const list = pane.appendChild(html("ol", { id: "lines" }));
  let [first, end] = [0, 0];
  let paneful = 2 * BATCH;
  /** @type {Frame | undefined} */
  let frame;
  let open = false;

  /** @param {number} seq */
  const itemAt = (seq) =>
    seq >= first && seq < end ? /** @type {HTMLElement} */ (list.children[seq - first]) : undefined;

  /** @type {(from: number, to: number) => HTMLElement[]} */
  const drawLines = (from, to) =>
    Array.from({ length: to - from }, (_, index) => {
      const item = drawLine(from + index, telling.lineAt(from + index));
      strike(item, from + index);
      return build(item, {}, [telling.note?.(from + index)]);
    });

  /** @type {(item: Element, seq: number) => void} */
  function strike(item, seq) {
    if (!undoneBy(seq, telling) || item.matches(".undone")) return;
    item.classList.add("undone");
    const kind = telling.lineAt(seq).head ? "tag" : "unseen";
    item.querySelector(".line")?.append(" ", html("span", { class: kind }, say("page.undone")));
  }

  /** @type {(undos: number) => void} */
  const strikeAll = whenChanged(() => {
    for (const [index, item] of [...list.children].entries()) strike(item, first + index);
  });

  /** @type {(digits: number) => void} For the numbers of the lines, which grow longer at a live table. */
  const makeRoom = whenChanged((digits) => list.style.setProperty("--digits", String(digits)));

  /** @param {Frame} now */
  function details(now) {
    const { working, rule, byCards, things, causeBack } = telling.lineAt(now.seq);
    const cause = now.seq - (causeBack ?? 0);
    const undo = undoneBy(now.seq, telling);
    const steps = working.map((step) => html("li", {}, step));
    return html(
      "div",
      { class: "details" },
      steps.length > 0 && html("ul", { class: "working" }, steps),
      undo &&
        html(
          "a",
          { class: "working", href: `#${undo}`, "data-cause": undo },
          say("page.undone-by", { seq: undo }),
        ),
      open &&
        html(
          "div",
          { class: "rule" },
          ruleText(rule, now, byCards),
          things.length > 0 && html("p", { class: "chips" }, things.map(chip)),
          causeBack &&
            html("a", { href: `#${cause}`, "data-cause": cause }, say("page.cause", { seq: cause })),
          telling.extra?.(now.seq),
        ),
    );
  }

  /** @param {boolean} current */
  function mark(current) {
    const item = frame && itemAt(frame.seq);
    if (!frame || !item) return;
    const button = known(item.querySelector("button"));
    item.classList.toggle("current", current);
    button.tabIndex = current ? 0 : -1;
    button.setAttribute("aria-expanded", String(current && open));
    item.querySelector(".details")?.remove();
    if (current) item.append(details(frame));
  }

  /**
   * Adds a batch at one end and trims the other, without moving what is in sight.
   * @param {boolean} upwards
   */
  function extend(upwards) {
    const anchor = known(itemAt(upwards ? first : end - 1));
    const offset = anchor.offsetTop - pane.scrollTop;
    if (upwards) {
      const from = Math.max(telling.first, first - BATCH);
      list.prepend(...drawLines(from, first));
      for (first = from; end - first > MOST; end--) list.lastElementChild?.remove();
    } else {
      const to = Math.min(telling.last + 1, end + BATCH);
      list.append(...drawLines(end, to));
      for (end = to; end - first > MOST; first++) list.firstElementChild?.remove();
    }
    if (!list.querySelector(".current")) mark(true);
    pane.scrollTop = anchor.offsetTop - offset;
  }

  function fillEnds() {
    if (first === end) return;
    if (first > telling.first && pane.scrollTop < NEAR_PIXELS) extend(true);
    const below = pane.scrollHeight - pane.scrollTop - pane.clientHeight;
    if (end <= telling.last && below < NEAR_PIXELS) extend(false);
  }

  /**
   * Scrolls as little as will leave the current line between these shares of the way down.
   * @type {(highest: number, lowest: number) => void}
   */
  function reveal(highest, lowest) {
    const item = frame && itemAt(frame.seq);
    if (!item) return;
    const spare = Math.max(0, pane.clientHeight - item.offsetHeight);
    pane.scrollTop = clamp(pane.scrollTop, item.offsetTop - spare * lowest, item.offsetTop - spare * highest);
    fillEnds();
  }

  /**
   * @param {Frame} next Its line becomes the current one.
   * @param {{still?: boolean}} [how] With `still`, that line was chosen where it stands, and is not scrolled to.
   */
  function show(next, { still = false } = {}) {
    const focused = list.contains(document.activeElement);
    if (first < end && next.seq >= end && next.seq < end + BATCH) extend(false);
    const jumped = !itemAt(next.seq);
    mark(false);
    frame = next;
    if (jumped) {
      const latest = Math.max(telling.first, telling.last + 1 - paneful);
      first = clamp(next.seq - Math.round(paneful * 0.6), telling.first, latest);
      end = Math.min(telling.last + 1, first + paneful);
      fill(list, drawLines(first, end));
    }
    makeRoom(String(telling.last).length);
    strikeAll(undone.size);
    mark(true);
    if (jumped) reveal(0.6, 0.6);
    else if (!still) reveal(0.1, 0.75);
    if (focused) itemAt(next.seq)?.querySelector("button")?.focus({ preventScroll: true });
  }

  pane.addEventListener("scroll", fillEnds);
  // The pane grows and shrinks as fights come and go.
  new ResizeObserver(([{ contentRect }]) => {
    paneful = Math.ceil((contentRect.height + 2 * NEAR_PIXELS) / LINE_PIXELS);
    reveal(0, 1);
  }).observe(pane);

  return {
    show,
    /** Brings all of the current line into the pane, with what is open under it. */
    reveal: () => reveal(0, 1),
    /** Opens or closes the current line's rule. Left open, it follows the steps. */
    toggle(wanted = !open) {
      open = wanted;
      mark(true);
    },
  };
}
