// The players' sheets. Each is built once and then only altered: a jump changes all four at a stroke.

/** @import { Child } from "./dom.js" */
/** @import { Frame, Game, Player } from "./frame.js" */
import { fill, html, icon, keptList, known, picture, whenChanged, write } from "./dom.js";
import { edition, nameOf, say, seats } from "./glossary.js";
import { cardButton, chip, munchkinFigure, signed, tag } from "./pieces.js";

/**
 * @template {unknown[]} Values
 * @typedef {{element: HTMLElement, show: (...values: Values) => void}} Field
 */

/** @param {string} id */
const keyOf = (id) => `${id} ${nameOf(id)}`;

const MOST_PIPS = 8;
const number = new Intl.NumberFormat("en");

/** @type {(seat: string, field: string, label: string, ...children: Child[]) => Field<[number]>} */
function stat(seat, field, label, ...children) {
  const value = html("b", { "data-path": `${seat}.${field}` });
  const name = html("span", { class: "unseen" }, label);
  const element = html("span", { class: `stat ${field}`, title: label }, name, children, value);
  return { element, show: (n) => write(value, number.format(n)) };
}

/**
 * So many out of so many, as a row of symbols while they fit.
 * @type {(seat: string, field: string, label: string, symbol: string) => Field<[number, number]>}
 */
function gauge(seat, field, label, symbol) {
  const pips = Array.from({ length: MOST_PIPS }, () => icon(symbol));
  const { element, show } = stat(seat, field, label, pips);
  const outOf = element.appendChild(html("small"));
  return {
    element,
    show(n, full) {
      const count = Math.max(n, full) <= MOST_PIPS ? Math.max(n, full) : 1;
      pips.forEach((pip, index) => {
        pip.toggleAttribute("hidden", index >= count);
        pip.classList.toggle("spent", index >= n);
      });
      show(n);
      write(outOf, `/${full}`);
    },
  };
}

/** @type {(seat: string, field: string) => Field<[string[]]>} */
function named(seat, field) {
  const element = html("span", { "data-path": `${seat}.${field}` });
  return { element, show: keptList(element, keyOf, (id) => cardButton(id, "plain")) };
}

/** @type {(seat: string, place: string, ...label: Child[]) => Field<[string[]]>} */
function holding(seat, place, ...label) {
  const list = html("span", { "data-path": `${seat}.${place}` });
  const element = html("div", { class: "holding" }, html("h3", { class: "place" }, label), list);
  return { element, show: keptList(list, keyOf, chip) };
}

/** @type {(parent: HTMLElement, seat: string) => (frame: Frame) => void} */
function mountSheet(parent, seat) {
  const flag = html("span", { class: "flag" });
  const level = html("b", { "data-path": `${seat}.level` });
  const count = html("span", { "data-path": `${seat}.cards` });
  const health = gauge(seat, "health", say("sheet.health"), "heart");
  const moves = gauge(seat, "moves", say("sheet.move"), "boot");
  const strength = stat(seat, "strength", say("sheet.strength"), icon("swords"));
  const gold = stat(seat, "gold", say("sheet.gold"), icon("coin"));
  const [race, vocation, at] = ["race", "class", "at"].map((field) => named(seat, field));
  const places = /** @type {const} */ (["table", "spares", "belt"]);
  const faceUp = places.map((place) => holding(seat, place, say(`sheet.${place}`)));
  const tags = html("span", { "data-path": `${seat}.own-tags` });
  const attached = html("p", { class: "holding attached" });
  const hand = holding(seat, "hand", say("sheet.hand"), " ", count);
  const element = html(
    "article",
    { class: `sheet ${seat}`, "data-who": seat },
    picture("portrait", 72, munchkinFigure(seat)),
    html("h2", { class: "name" }, html("span", {}, nameOf(seat)), flag),
    html("p", { class: "level" }, html("small", {}, say("sheet.level")), level),
    html(
      "p",
      { class: "identity" },
      race.element,
      vocation.element,
      tags,
      html("span", { class: "where" }, icon("pin"), at.element),
    ),
    html(
      "p",
      { class: "stats" },
      [health, moves, strength, gold].map((field) => field.element),
    ),
    faceUp.map((field) => field.element),
    attached,
    hand.element,
  );
  parent.append(element);

  /** @type {(player: Player, edition: number) => void} */
  const showPlayer = whenChanged((player) => {
    write(level, player.level);
    write(count, player.hand.length);
    health.show(player.health, player.full_health);
    moves.show(player.moves, player.allowance);
    strength.show(player.strength);
    const terms = player.terms.map(({ name, n }) => `${name} ${signed(n)}`);
    strength.element.title = [say("sheet.strength"), ...terms].join("\n");
    gold.show(player.gold);
    race.show(player.race);
    vocation.show(player.class);
    at.show([player.at]);
    fill(tags, player.tags.map(tag));
    for (const [index, { element: row, show }] of faceUp.entries()) {
      show(player[places[index]]);
      row.hidden = player[places[index]].length === 0;
    }
    const pairs = player.attached.map((words) => html("span", { class: "tag" }, words));
    fill(attached, html("span", { class: "place" }, say("sheet.attached")), pairs);
    attached.hidden = pairs.length === 0;
    hand.show(player.hand);
  });

  /** @type {(game: Game) => void} */
  const showStanding = whenChanged(({ turn, active, waiting, winners }) => {
    const won = winners.includes(seat);
    element.setAttribute("aria-current", String(turn > 0 && active === seat));
    flag.hidden = !won && !(turn > 0 && waiting === seat);
    flag.classList.toggle("won", won);
    write(flag, say(won ? "page.winner" : "page.waited-on"));
  });

  return (frame) => {
    showPlayer(known(frame.player.get(seat)), edition());
    showStanding(frame.game);
  };
}

/** @type {(label: string, things: string[]) => HTMLElement | false} */
const middleRow = (label, things) =>
  things.length > 0 &&
  html("p", { class: "holding" }, html("span", { class: "place" }, label), things.map(chip));

/**
 * What lies in the middle of the table: the house rules, and cards in the midst of acting.
 * @type {(parent: HTMLElement) => (frame: Frame) => void}
 */
function mountMiddle(parent) {
  const panel = parent.appendChild(html("div", { id: "middle", class: "panel" }));
  /** @type {(house: string[], shown: string[]) => void} */
  const show = whenChanged((house, shown) => {
    fill(panel, middleRow(say("page.house-rules"), house), middleRow(say("page.shown"), shown));
    panel.hidden = house.length + shown.length === 0;
  });
  return (frame) => show(frame.rules.house, frame.shown);
}

/**
 * Adds a sheet for each of these seats to `parent`, and under them what belongs to nobody.
 * @param {HTMLElement} parent
 * @returns {(frame: Frame) => void}
 */
export function mountSheets(parent, order = [...seats.keys()]) {
  const sheets = order.map((seat) => mountSheet(parent, seat));
  sheets.push(mountMiddle(parent));
  return (frame) => {
    for (const show of sheets) show(frame);
  };
}
