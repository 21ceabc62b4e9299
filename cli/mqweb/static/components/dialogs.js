// Dialogs, and the one that shows the face of a card, room or monster with what is true of it in a frame.

/** @import { Child } from "./dom.js" */
/** @import { Frame, Monster, Room } from "./frame.js" */
import { fill, html, iconButton } from "./dom.js";
import { piecesOf } from "./frame.js";
import { cards, nameOf, say, word } from "./glossary.js";
import { cardButton, chip, portrait, tag, termList, withCode } from "./pieces.js";

/**
 * Adds a closed dialog to the page. `show` fills and opens it; its heading is `title`.
 * @param {string} id
 */
export function mountDialog(id) {
  const face = html("div", { id: `${id}-face` });
  const close = iconButton("cross", say("page.close"), () => element.close(), { class: "tool close" });
  const element = html("dialog", { id, "aria-labelledby": `${id}-name` }, close, face);
  // Its content fills it, so only a click on the backdrop reaches the dialog itself.
  element.addEventListener("click", ({ target }) => target === element && element.close());
  document.body.append(element);
  return {
    element,
    /** @type {(title: string, ...children: Child[]) => void} */
    show(title, ...children) {
      fill(face, html("h2", { id: `${id}-name` }, title), children);
      if (!element.open) element.showModal();
    },
  };
}

/** @type {(label: string, ...value: Child[]) => Child} */
const row = (label, ...value) => [html("dt", {}, label), html("dd", {}, value)];

/** @param {Room} room */
const roomRows = ({ id, links, marker, floor }) => [
  Object.entries(links).map(([side, kind]) => row(word(side), word(kind))),
  marker !== "none" && row(say("page.searched"), word(marker)),
  floor.length > 0 &&
    row(say("sheet.key-floor"), html("div", { class: "chips", "data-path": `${id}.floor` }, floor.map(chip))),
];

/** @param {Monster} monster */
const monsterRows = ({ at, base, strength, terms, tags, cards: lying }) => [
  row(say("sheet.room"), cardButton(at, "plain")),
  row(say("sheet.base"), word(base ?? "none")),
  row(say("sheet.strength"), html("b", {}, strength), terms.length > 1 && termList(terms)),
  tags.length > 0 && row(say("sheet.tags"), tags.map(tag)),
  lying.length > 0 && row(say("page.cards-on-it"), html("div", { class: "chips" }, lying.map(chip))),
];

/** @type {ReturnType<typeof mountDialog> | undefined} */
let dialog;

/**
 * Whatever has `data-card` stands for a card. The page decides whether a tap on it calls this.
 * @param {string} id
 * @param {Frame} frame
 * @param {Child[]} more What goes under it, such as buttons that play it.
 */
export function openCard(id, frame, ...more) {
  const card = cards.get(id);
  if (!card) return;
  const [room, monster] = [frame.room.get(id), frame.monster.get(id)];
  const rows = room ? roomRows(room) : monster && monsterRows(monster);
  const here = piecesOf(frame)
    .filter(([, piece]) => piece.at === id)
    .map(([who]) => html("span", { class: "piece" }, portrait(who, frame), nameOf(who)));
  dialog ??= mountDialog("card");
  dialog.element.className = card.kind;
  dialog.show(
    card.name,
    card.kind === "monster" && portrait(id, frame),
    html("p", { class: "kind" }, card.facts[0], " ", html("code", {}, id)),
    card.facts.slice(1).map((fact) => html("p", {}, withCode(fact))),
    card.text !== "" && html("blockquote", {}, card.text),
    rows && html("dl", {}, rows),
    here.length > 0 && html("p", { class: "chips" }, here),
    more,
  );
}

export const closeCard = () => dialog?.element.close();
