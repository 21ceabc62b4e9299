// The form that sets up a dispute: who fights what, with which cards and dice.

/** @import { Child } from "../components/dom.js" */
/** @import { Card, Die, Draft, Monster, Offer, Play, Player } from "./draft.js" */
/** @import { Api, Markup } from "./ruling.js" */
import { fill, html, whenChanged } from "../components/dom.js";
import { say } from "../components/glossary.js";
import { badge } from "../components/pieces.js";
import { newCard, newDie, newDraft, newMonster, newPlay, newPlayer, requestOf } from "./draft.js";
import { choiceField, listField, noneOrUpTo, range, textField } from "./fields.js";
import { picker } from "./picker.js";
import { drawn, showWhenReady } from "./ruling.js";

/** @type {Offer} */
let offer;
/** @type {Draft} Kept while the page is open, so that closing the form to look at the game loses nothing. */
let draft;

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
const section = (title, ...children) => html("fieldset", {}, html("legend", {}, title), children);

/** @param {string} kind */
const ofKind = (kind) => offer.things.filter((thing) => thing.kind === kind);

/** @param {"table" | "play"} way */
const cardsFor = (way) => offer.things.filter(({ ways }) => ways.includes(way));

/** @param {Player | Monster} who */
function nameOf(who) {
  if ("seat" in who) return who.name.trim() || (new Map(offer.seats).get(who.seat) ?? who.seat);
  const unnamed = say("dispute.monster-number", { n: draft.monsters.indexOf(who) + 1 });
  return offer.things.find(({ id }) => id === who.id)?.name ?? (who.typed.name.trim() || unnamed);
}

/** @type {(card: Card, equipped: boolean) => Child} */
const typedCard = ({ typed }, equipped) => [
  textField(typed, "name", say("dispute.card-name"), offer.most.name),
  choiceField(typed, "bonus", say("dispute.bonus"), range(-20, 20)),
  equipped && choiceField(typed, "flee", say("dispute.flee-bonus"), range(-5, 5)),
];

/** @param {Player} player */
const playerFields = (player) => [
  html(
    "p",
    { class: "who wide" },
    badge(player.seat),
    say(player.role === "fighter" ? "dispute.role-fighter" : `word.seat-${player.seat}`),
  ),
  textField(player, "name", say("dispute.name"), offer.most.name),
  player.role !== "fighter" &&
    choiceField(
      player,
      "role",
      say("dispute.role"),
      ["helper", "near", "far"].map((role) => [role, say(`dispute.role-${role}`)]),
      "wide",
    ),
  choiceField(player, "level", say("sheet.level"), range(1, 10)),
  choiceField(player, "health", say("sheet.health"), noneOrUpTo(12, say("dispute.usual"))),
  listField(player.table, {
    add: say("dispute.add-table"),
    most: offer.most.table,
    make: newCard,
    draw: (card) =>
      picker(card, say("dispute.on-table"), cardsFor("table"), { fields: () => typedCard(card, true) }),
  }),
];

/** @param {Monster} monster */
const monsterFields = (monster) =>
  picker(monster, say("sheet.monsters"), ofKind("monster"), {
    fields: () => [
      textField(monster.typed, "name", say("dispute.monster-name"), offer.most.name),
      choiceField(monster.typed, "level", say("sheet.level"), range(1, 40)),
      /** @type {const} */ (["levels", "treasures", "hurts", "drains"]).map((key) =>
        choiceField(monster.typed, key, say(`dispute.monster-${key}`), range(0, 10)),
      ),
    ],
  });

/** @param {Play} play */
function playFields(play) {
  /** @type {<Who extends Player | Monster>(who: Who) => [Who, string]} */
  const named = (who) => [who, nameOf(who)];
  /** @type {[boolean, string][]} */
  const times = [
    [false, say("dispute.before-dice")],
    [true, say("dispute.after-dice")],
  ];
  const typed = () => {
    play.to = play.die = null;
    return typedCard(play.card, false);
  };
  return [
    choiceField(play, "by", say("dispute.played-by"), draft.players.map(named)),
    choiceField(play, "target", say("dispute.played-on"), [...draft.players, ...draft.monsters].map(named)),
    picker(play.card, say("dispute.played"), cardsFor("play"), { fields: typed }, ({ ways }) => {
      if (!ways.includes("turns-die")) play.to = null;
      if (!ways.includes("rolls")) play.die = null;
      return [
        ways.includes("turns-die") && choiceField(play, "to", say("dispute.turned-to"), range(1, 6)),
        ways.includes("rolls") &&
          choiceField(play, "die", say("dispute.its-die"), noneOrUpTo(offer.most.power)),
      ];
    }),
    draft.course !== "flight" && choiceField(play, "after", say("dispute.when"), times, "wide"),
  ];
}

function diceFields() {
  const fighters = draft.players.filter(({ role }) => role === "fighter" || role === "helper");
  /** @param {Player | Monster} who */
  const thrown = (who) =>
    listField(who.dice, {
      add: say("dispute.add-die"),
      least: 1,
      most: offer.most.dice,
      make: newDie,
      draw: (die) => choiceField(die, "face", say("dispute.rolls", { who: nameOf(who) }), noneOrUpTo(6)),
    });
  /** @param {Player} who */
  const fled = (who) =>
    choiceField(who, "flee", say("dispute.flees", { who: nameOf(who) }), noneOrUpTo(offer.most.flee));
  return [
    draft.course !== "flight" &&
      html("div", { class: "throws" }, [...fighters, ...draft.monsters].map(thrown)),
    draft.course !== "fight" && html("div", { class: "fields" }, fighters.map(fled)),
  ];
}

/** The parts that name the players and monsters, and so follow them. */
function followingParts() {
  const { most } = offer;
  const plays = {
    add: say("dispute.add-play"),
    most: most.plays,
    make: () => newPlay(draft),
    draw: playFields,
  };
  return [
    section(say("dispute.plays"), listField(draft.plays, plays)),
    section(say("dispute.dice"), diceFields()),
  ];
}

/** @type {(api: Api, answer: HTMLElement) => Promise<void>} */
async function submit(api, answer) {
  await showWhenReady(answer, async () => {
    const reply = /** @type {{ruling: Markup, scenario: string}} */ (
      await api.post("page/dispute/form", requestOf(draft))
    );
    const href = `data:application/toml;charset=utf-8,${encodeURIComponent(reply.scenario)}`;
    return [
      drawn(reply.ruling),
      html("a", { class: "button", href, download: "dispute.toml" }, say("dispute.download")),
      html("details", {}, html("summary", {}, say("dispute.show-file")), html("pre", {}, reply.scenario)),
    ];
  });
  answer.scrollIntoView();
}

/** @param {Api} api */
function drawForm(api) {
  const { most } = offer;
  const [following, answer] = [html("div"), html("div", { class: "dispute-answer" })];
  /** @type {[string, string][]} */
  const courses = ["fight", "flight", "both"].map((course) => [course, say(`dispute.course-${course}`)]);
  const players = { add: say("dispute.add-player"), least: 2, most: most.players, draw: playerFields };
  const monsters = { add: say("dispute.add-monster"), least: 1, most: most.monsters, draw: monsterFields };
  const form = html(
    "form",
    {},
    html(
      "div",
      { class: "fields" },
      textField(draft, "question", say("dispute.question"), most.question),
      choiceField(draft, "course", say("dispute.course"), courses, "wide"),
      picker(draft.room, say("sheet.room"), ofKind("room"), { label: say("dispute.any-room") }),
    ),
    section(
      say("page.players"),
      listField(draft.players, { ...players, make: () => newPlayer(offer, draft.players) }),
    ),
    section(say("page.monsters"), listField(draft.monsters, { ...monsters, make: newMonster })),
    following,
    html("button", { class: "button primary" }, say("dispute.submit")),
  );
  /** @type {(...causes: unknown[]) => void} */
  const redraw = whenChanged(() => fill(following, followingParts()));
  const follow = () => {
    const all = [...draft.players, ...draft.monsters];
    redraw(draft.course, ...all, ...all.map(nameOf), ...draft.players.map(({ role }) => role));
  };
  // As a name is typed, and not as its box is left: that would replace whatever was being tapped.
  form.addEventListener("input", follow);
  form.addEventListener("change", () => {
    follow();
    // A ruling must not stand under a form that no longer says what it answered.
    answer.replaceChildren();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(api, answer);
  });
  follow();
  return [form, answer];
}

/** @type {(parent: HTMLElement, api: Api) => Promise<void>} */
export const openDisputeForm = (parent, api) =>
  showWhenReady(parent.appendChild(html("div", { class: "dispute" })), async () => {
    offer = /** @type {Offer} */ (await api.get("page/dispute/offer"));
    draft ??= newDraft(offer);
    return drawForm(api);
  });
