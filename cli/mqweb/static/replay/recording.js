// Reads what Python recorded (pool.py describes the form). Nothing here knows a rule of the game.

/** @import { Change, Line } from "../components/frame.js" */
/** @import { Card, Entries } from "../components/glossary.js" */
import { byId, whenChanged } from "../components/dom.js";
import { frameOf } from "../components/frame.js";
import { learn } from "../components/glossary.js";

/**
 * @typedef {object} Timeline
 * @property {number[]} pauses
 * @property {{seq: number, number: number, seat: string | null, title: string}[]} turns
 * @property {number[]} monsterTurns
 * @property {{from: number, to: number, outcome: "won" | "lost" | "open"}[]} fights
 * @property {number[]} deaths
 * @property {number[]} branches
 * @property {{seq: number, heads: number[]}[]} undos
 * @property {Record<string, [seq: number, level: number][]>} levels
 */

/**
 * @typedef {object} Mistake
 * @property {number} seq
 * @property {string} seat
 * @property {string} cost
 * @property {string} played
 * @property {string} better
 * @property {[fact: string, played: string, better: string][]} rows
 * @property {string} key
 * @property {{direction: string | null, card: string | null, target: string | null}} pointer
 */

/**
 * @typedef {object} Review
 * @property {[seq: number, chances: Record<string, number>][]} chances
 * @property {Mistake[]} mistakes
 * @property {string} scope
 */

/**
 * @typedef {object} Recording
 * @property {Review | null} review
 * @property {Timeline} timeline
 * @property {[seq: number, until: Card[]][]} corrections
 * @property {number[]} lines
 * @property {[kind: string, which: string, seqs: number[], values: number[]][]} tracks
 * @property {(string | number | boolean | null | number[] | Record<string, number[]>)[]} pool
 */

/** @type {Recording & Entries} */
const data = JSON.parse(byId("data").textContent);
learn(data);

export const LAST = data.lines.length - 1;
export const timeline = data.timeline;
export const review = data.review;

/** @type {Map<number, unknown>} */
const unpacked = new Map();

/**
 * Equal values are the same object, so `===` tells whether anything needs drawing again.
 * @type {(number: number) => unknown}
 */
function unpack(number) {
  const entry = data.pool[number];
  if (entry === null || typeof entry !== "object") return entry;
  if (!unpacked.has(number)) unpacked.set(number, Array.isArray(entry) ? entry.map(unpack) : record(entry));
  return unpacked.get(number);
}

/** @param {Record<string, number[]>} entry */
function record(entry) {
  const [[keys, values]] = Object.entries(entry);
  const names = /** @type {string[]} */ (unpack(Number(keys)));
  return Object.fromEntries(names.map((name, index) => [name, unpack(values[index])]));
}

/**
 * The index of the last of these rising numbers that is at most `seq`, or -1.
 * @type {(seqs: number[], seq: number) => number}
 */
export function lastUpTo(seqs, seq) {
  let [low, high] = [0, seqs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (seqs[middle] <= seq) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** @param {number} seq */
export const lineAt = (seq) => /** @type {Line} */ (unpack(data.lines[seq]));

/** The events that each kind of step stops at. An action stops once all its consequences are done. */
export const stops = {
  action: timeline.pauses,
  turn: timeline.turns.map((turn) => turn.seq),
  fight: timeline.fights.map(({ from }) => from),
  death: timeline.deaths,
  mistake: review?.mistakes.map(({ seq }) => seq).sort((a, b) => a - b) ?? [],
};

/** @param {number} seq */
export const turnAt = (seq) => timeline.turns[lastUpTo(stops.turn, seq)];

/** @param {number} seq */
export const headOf = (seq) => (stops.action[lastUpTo(stops.action, seq - 1)] ?? -1) + 1;

/** @type {(passed: number) => void} */
const learnCards = whenChanged((passed) => {
  learn({ cards: data.cards });
  for (const [, cards] of data.corrections.slice(passed).reverse()) learn({ cards });
});

/**
 * Makes the glossary hold each card as it was then, since a table may correct one in mid-game.
 * @param {number} seq
 */
export const learnCardsAt = (seq) => learnCards(data.corrections.filter(([at]) => at <= seq).length);

/**
 * Everything on the page after an event: each thing as its last change left it.
 * @param {number} seq
 */
export function frameAt(seq) {
  /** @type {Change[]} */
  const changes = data.tracks.map(([kind, which, seqs, values]) => {
    const index = lastUpTo(seqs, seq);
    return [kind, which, index < 0 ? null : unpack(values[index])];
  });
  return frameOf(seq, changes);
}
