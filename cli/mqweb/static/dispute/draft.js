// What has been filled in, and the request that it makes. mqcore/scenario/form.py reads that.

/** @import { Thing } from "./picker.js" */

/**
 * @typedef {object} Offer
 * @property {Record<"players" | "table" | "monsters" | "plays" | "dice" | "name" | "question" | "flee" | "power", number>} most
 * @property {[seat: string, name: string][]} seats
 * @property {Record<string, string>} names Those that people have given themselves.
 * @property {Thing[]} things
 */

/** @typedef {{face: number | null}} Die */
/** @typedef {ReturnType<typeof newCard>} Card */
/** @typedef {ReturnType<typeof newPlayer>} Player */
/** @typedef {ReturnType<typeof newMonster>} Monster */
/** @typedef {ReturnType<typeof newDraft>} Draft */

/**
 * @typedef {object} Play
 * @property {Player} by
 * @property {Card} card
 * @property {Player | Monster} target
 * @property {boolean} after
 * @property {number | null} to
 * @property {number | null} die
 */

/** @returns {Die} */
export const newDie = () => ({ face: null });

export const newCard = () => ({ id: "", typed: { name: "", bonus: 0, flee: 0 } });

export const newMonster = () => ({
  id: "",
  typed: { name: "", level: 1, levels: 1, treasures: 1, hurts: 0, drains: 0 },
  dice: [newDie()],
});

/** @type {(draft: Draft) => Play} */
export const newPlay = ({ players: [by] }) => ({
  by,
  card: newCard(),
  target: by,
  after: false,
  to: null,
  die: null,
});

/**
 * @param {Offer} offer
 * @param {{seat: string}[]} others
 */
export function newPlayer(offer, others) {
  const [[seat]] = offer.seats.filter(([each]) => others.every((other) => other.seat !== each));
  return {
    seat,
    role: others.length ? "near" : "fighter",
    name: (offer.names[seat] ?? "").slice(0, offer.most.name),
    level: 1,
    health: /** @type {number | null} */ (null),
    table: /** @type {Card[]} */ ([]),
    dice: [newDie()],
    flee: /** @type {number | null} */ (null),
  };
}

/** @param {Offer} offer */
export function newDraft(offer) {
  const fighter = newPlayer(offer, []);
  return {
    question: "",
    course: "fight",
    room: { id: "" },
    players: [fighter, newPlayer(offer, [fighter])],
    monsters: [newMonster()],
    plays: /** @type {Play[]} */ ([]),
  };
}

/** @param {Draft} draft */
export function requestOf({ question, course, room, players, monsters, plays }) {
  /** @param {Card | Monster} thing */
  const card = ({ id, typed }) => id || typed;
  /** @param {Die[]} dice */
  const faces = (dice) => dice.flatMap(({ face }) => face ?? []);
  return {
    question,
    course,
    room: room.id || null,
    players: players.map((each) => ({ ...each, table: each.table.map(card), dice: faces(each.dice) })),
    monsters: monsters.map((each) => ({ card: card(each), dice: faces(each.dice) })),
    plays: plays.map(({ by, card: played, target, ...rest }) => ({
      ...rest,
      seat: by.seat,
      card: card(played),
      target: "seat" in target ? target.seat : monsters.indexOf(target),
    })),
  };
}
