// Reads what Python recorded (pool.py describes the form). Nothing here knows a rule of the game.

const data = JSON.parse(byId("data").textContent);
const LAST = data.lines.length - 1;
const HIDDEN = "?";
const seats = new Map(data.seats);
const cards = new Map(data.cards.map((card) => [card.id, card]));
const rules = new Map(data.rules.map((rule) => [rule.id, rule]));

const say = (key, details = {}) => data.words[key].replace(/\{(\w+)\}/g, (_, name) => details[name]);
const word = (name) => say(`word.${name}`);
const nameOf = (id) => seats.get(id) ?? cards.get(id)?.name ?? id;

const unpacked = new Map();

/** Equal values are the same object, so `===` tells whether anything needs drawing again. */
function unpack(number) {
  const entry = data.pool[number];
  if (entry === null || typeof entry !== "object") return entry;
  if (!unpacked.has(number)) unpacked.set(number, Array.isArray(entry) ? entry.map(unpack) : record(entry));
  return unpacked.get(number);
}

function record(entry) {
  const [[keys, values]] = Object.entries(entry);
  return Object.fromEntries(unpack(Number(keys)).map((key, index) => [key, unpack(values[index])]));
}

/** The index of the last of these rising numbers that is at most `seq`, or -1. */
function lastUpTo(seqs, seq) {
  let [low, high] = [0, seqs.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (seqs[middle] <= seq) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const lineAt = (seq) => unpack(data.lines[seq]);

/** The events that each kind of step stops at. An action stops once all its consequences are done. */
const stops = {
  action: data.timeline.pauses,
  turn: data.timeline.turns.map((turn) => turn.seq),
  fight: data.timeline.fights.map(([start]) => start),
  death: data.timeline.deaths.map(([seq]) => seq),
};

const turnAt = (seq) => data.timeline.turns[lastUpTo(stops.turn, seq)];
const headOf = (seq) => (stops.action[lastUpTo(stops.action, seq - 1)] ?? -1) + 1;

/** Everything on the page after an event: each thing as its last change left it. */
function frameAt(seq) {
  const frame = { seq, player: new Map(), room: new Map(), monster: new Map(), path: new Map() };
  for (const [kind, which, seqs, values] of data.tracks) {
    const index = lastUpTo(seqs, seq);
    const value = index < 0 ? null : unpack(values[index]);
    if (!which) frame[kind] = value;
    else if (value) frame[kind].set(which, value);
  }
  return frame;
}
