// What the components draw: one moment of a game, with every sum and sentence worked out in Python.
// The modules of mqweb/replay/ make these shapes.

/** @import { Markup } from "./dom.js" */

/** @typedef {"rock" | "floor" | "fittings" | "contents"} Layer */
/** @typedef {[x: number, y: number, scale: number]} Place Of a piece, from the centre of its room. */
/** @typedef {"north" | "east" | "south" | "west"} Direction */
/** @typedef {[id: string, name: string]} Tag */
/** @typedef {{name: string, n: number, source: string | null}} Term */

/**
 * @typedef {object} Player
 * @property {number} level
 * @property {number} health
 * @property {number} full_health
 * @property {number} moves
 * @property {number} allowance
 * @property {number} gold
 * @property {number} strength
 * @property {Term[]} terms
 * @property {string} at
 * @property {string[]} race
 * @property {string[]} class
 * @property {string[]} table
 * @property {string[]} hand
 * @property {string[]} spares
 * @property {string[]} belt
 * @property {string[]} attached Which card on the table is attached to which, in words.
 * @property {Tag[]} tags Their own, and not those that cards lend.
 */

/**
 * @typedef {object} Room
 * @property {string} id
 * @property {[number, number]} at
 * @property {Record<Direction, string>} links
 * @property {string} marker
 * @property {string[]} floor
 * @property {Record<Layer, Markup>} layers
 */

/**
 * @typedef {object} Monster
 * @property {string} id
 * @property {string} at
 * @property {string | null} base
 * @property {boolean} boss
 * @property {Tag[]} tags
 * @property {string[]} cards Those that lie on it.
 * @property {Markup} plate Its strength, as the map shows it.
 * @property {number} strength
 * @property {Term[]} terms
 */

/** @typedef {{who: string, terms: Term[], dice: number[], due: number, total: number}} Fighter */
/** @typedef {{members: Fighter[], total: number}} Side */
/** @typedef {{title: string, munchkins: Side, monsters: Side}} Sides */
/** @typedef {Sides & {room: string, chance: number | null}} Fight The chance is in thousandths. */
/** @typedef {Sides & {won: boolean, verdict: string}} Round */
/** @typedef {[from: string, to: string, wrap: Direction | null]} Leg */
/** @typedef {{turn: number, active: string, waiting: string | null, over: boolean, winners: string[]}} Game */
/** @typedef {Record<string, string>} ByRule */

/**
 * @typedef {object} Frame
 * @property {number} seq
 * @property {{name: string, note: string, house: string[], options: ByRule, amended: ByRule}} rules
 * @property {Game} game
 * @property {string[]} shown The cards that lie in the middle of the table while they act.
 * @property {Map<string, Player>} player
 * @property {Map<string, Room>} room
 * @property {Map<string, Monster>} monster
 * @property {Map<string, Place>} place
 * @property {Map<string, Leg[]>} path
 * @property {Fight | null} [fight]
 * @property {Round | null} [round] The round that was just resolved.
 * @property {{colour: string, roaming: boolean} | null} [die] The monster die, and whether monsters moved by it.
 */

/**
 * A line of the story.
 * @typedef {object} Line
 * @property {string} text
 * @property {{title: string, seat: string | null} | null} heading Of the turn that begins here.
 * @property {string | null} rule
 * @property {string | null} byCards The rule's text, where cards change it.
 * @property {boolean} head Whether it is an action, and not a consequence of one.
 * @property {string | null} actor
 * @property {string | null} icon
 * @property {number | null} causeBack How many events before it its cause lies.
 * @property {number[]} undoes The actions that it takes back.
 * @property {string[]} working
 * @property {string[]} things The cards, rooms and monsters that it names.
 * @property {string | null} waiting
 */

/** @typedef {[kind: string, which: string, value: unknown]} Change `which` is empty if there is only one. */

/**
 * The frame that these changes make of `before`, which is left as it was. `null` takes a thing away.
 * @param {number} seq
 * @param {Iterable<Change>} changes
 * @param {Frame} [before]
 */
export function frameOf(seq, changes, before) {
  /** @type {Record<string, unknown>} */
  const frame = { ...before, seq };
  for (const kind of /** @type {const} */ (["player", "room", "monster", "place", "path"])) {
    frame[kind] = new Map(/** @type {Map<string, unknown> | undefined} */ (before?.[kind]));
  }
  for (const [kind, which, value] of changes) {
    const things = frame[kind];
    if (!(things instanceof Map)) frame[kind] = value;
    else if (value) things.set(which, value);
    else things.delete(which);
  }
  return /** @type {Frame} */ (frame);
}

/**
 * Every munchkin and monster on the map.
 * @type {(frame: Frame) => [string, Player | Monster][]}
 */
export const piecesOf = (frame) => [...frame.player, ...frame.monster];
