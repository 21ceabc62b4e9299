// The fight, term by term. A round that was just resolved stays in sight, dice and all, until the next action.

/** @import { Child } from "./dom.js" */
/** @import { Fighter, Frame, Sides } from "./frame.js" */
import { fill, html, icon, whenChanged } from "./dom.js";
import { cards, nameOf, say } from "./glossary.js";
import { cardButton, die, portrait, termList } from "./pieces.js";

/** @typedef {"munchkins" | "monsters"} SideName */

const TOTALS = { munchkins: "fight.munchkin-total", monsters: "fight.monster-total" };
const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

/** @type {(fighter: Fighter, frame: Frame, alone: boolean) => Child} */
function member({ who, terms, dice, due, total }, frame, alone) {
  const rolls = [...dice, ...Array(due).fill(0)];
  return html(
    "div",
    { class: "member" },
    html(
      "h3",
      {},
      portrait(who, frame),
      cards.has(who) ? cardButton(who, "plain") : html("span", { "data-id": who }, nameOf(who)),
      !alone && html("b", {}, total),
    ),
    termList(terms),
    rolls.length > 0 && html("p", { class: "dice" }, rolls.map(die)),
  );
}

/**
 * `live` is for the fight as it stands, whose values are those of the paths.
 * The `upshot` stands above the terms, where no number of them can push it out of sight.
 * @type {(fight: Sides, frame: Frame, live: boolean, upshot: Child) => Child}
 */
function board(fight, frame, live, upshot) {
  /** @param {SideName} side */
  const total = (side) =>
    html(
      "p",
      { class: side },
      html("small", {}, say(`page.${side}`)),
      html("b", { "data-path": live && TOTALS[side] }, fight[side].total),
    );
  /** @param {SideName} side */
  const column = (side) => {
    const { members } = fight[side];
    const each = members.map((one) => member(one, frame, members.length === 1));
    return html("div", { "data-path": live && `fight.${side}` }, each);
  };
  return [
    html("h2", {}, icon("swords"), fight.title),
    html("div", { class: "score" }, total("munchkins"), html("i", {}, say("page.versus")), total("monsters")),
    upshot,
    html("div", { class: "sides" }, column("munchkins"), column("monsters")),
  ];
}

/** @param {number} perMille */
function odds(perMille) {
  const bar = html("span", { class: "bar" });
  bar.style.setProperty("--share", `${perMille / 10}%`);
  return html(
    "p",
    { class: "odds" },
    say("page.chance"),
    bar,
    html("b", {}, percent.format(perMille / 1000)),
  );
}

/** @param {Sides} fight */
function standing(fight) {
  /** @param {SideName} name */
  const side = (name) =>
    html(
      "span",
      { "data-path": `fight.${name}` },
      fight[name].members.map(({ who }) => html("span", { "data-id": who }, nameOf(who))),
    );
  /** @param {SideName} name */
  const total = (name) => html("b", { "data-path": TOTALS[name] }, fight[name].total);
  const sides = [
    side("munchkins"),
    total("munchkins"),
    say("page.versus"),
    total("monsters"),
    side("monsters"),
  ];
  return html("p", { class: "standing" }, html("span", {}, say("page.now")), sides);
}

/**
 * Makes `panel`, which needs the ID `fight`, show the fight. It is hidden while there is none.
 * @param {HTMLElement} panel
 * @returns {(frame: Frame) => void}
 */
export function mountFight(panel) {
  /** @type {Frame} */
  let latest;
  /** @type {(fight: Frame["fight"], round: Frame["round"], ...monsters: unknown[]) => void} */
  const draw = whenChanged((fight, round) => {
    panel.hidden = !fight && !round;
    if (round) {
      const verdict = html("p", { class: round.won ? "verdict won" : "verdict" }, round.verdict);
      fill(panel, board(round, latest, false, verdict), fight && standing(fight));
    } else fill(panel, fight && board(fight, latest, true, fight.chance !== null && odds(fight.chance)));
  });
  return (frame) => {
    latest = frame;
    draw(frame.fight, frame.round, ...frame.monster.values());
  };
}
