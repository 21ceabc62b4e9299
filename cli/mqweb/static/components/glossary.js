// What the page can look up: its words, and the seats, cards and rules that it has been told of.

/** @import { Markup } from "./dom.js" */

/**
 * @typedef {object} Card Or a room, or a monster.
 * @property {string} id
 * @property {string} kind
 * @property {string} name
 * @property {string[]} facts
 * @property {string} text
 * @property {string} [speed]
 * @property {Markup} [creature] A monster without its base.
 */
/** @typedef {{id: string, title: string, parts: [label: string, text: string][]}} Rule */

/**
 * @typedef {object} Entries
 * @property {Record<string, string>} [words] By their keys in the catalogue.
 * @property {[seat: string, name: string][]} [seats]
 * @property {Card[]} [cards]
 * @property {Rule[]} [rules]
 */

/** @type {Map<string, string>} */
export const seats = new Map();
/** @type {Map<string, Card>} */
export const cards = new Map();
/** @type {Map<string, Rule>} */
export const rules = new Map();
/** @type {Record<string, string>} */
const words = {};
let lessons = 0;

/** It changes whenever a name may have, for whatever keeps what it has drawn. */
export const edition = () => lessons;

/**
 * Adds entries, or replaces them. Words and seats must be known before a component is mounted.
 * @param {Entries} entries
 */
export function learn(entries) {
  lessons++;
  Object.assign(words, entries.words);
  for (const [seat, name] of entries.seats ?? []) seats.set(seat, name);
  for (const card of entries.cards ?? []) cards.set(card.id, card);
  for (const rule of entries.rules ?? []) rules.set(rule.id, rule);
}

/** @type {(key: string, details?: Record<string, string | number>) => string} */
export const say = (key, details = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => `${details[name]}`);

/** @param {string} name */
export const word = (name) => say(`word.${name}`);

/** @param {string} id */
export const nameOf = (id) => seats.get(id) ?? cards.get(id)?.name ?? id;
