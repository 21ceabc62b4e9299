// The person's own cards, in a row under the thumb. Those that can be used now glow.

import { byId, html, keptList } from "../components/dom.js";
import { cards, nameOf, say } from "../components/glossary.js";
import { now, offers, onRedraw, scene } from "./now.js";

/** These can nearly always be done, and a glow that never goes out says nothing. */
const QUIET = ["unequip", "stow", "unstow", "sell"];

/** @param {string} id */
function tile(id) {
  const card = cards.get(id);
  const [kind, ...rest] = card?.facts ?? [];
  return html(
    "button",
    { type: "button", class: `tile ${card?.kind ?? ""}`, "data-card": id },
    html("b", {}, nameOf(id)),
    html("small", {}, [...rest, kind].join(" ")),
  );
}

const hand = byId("hand");
const [held, inPlay] = [html("div", { class: "tiles" }), html("div", { class: "tiles in-play" })];
const divider = html("h2", {}, say("live.on-table"));
hand.append(held, divider, inPlay);

const keyOf = (/** @type {string} */ id) => [id, cards.get(id)?.facts].join();
const [showHeld, showInPlay] = [keptList(held, keyOf, tile), keptList(inPlay, keyOf, tile)];

onRedraw(() => {
  const player = scene().frame.player.get(now.table.seat ?? "");
  // At a real table the cards are in the person's real hand.
  hand.hidden = !player || now.table.naming !== null;
  if (!player) return;
  const laidOut = [...player.belt, ...player.table, ...player.spares];
  showHeld(player.hand);
  showInPlay(laidOut);
  divider.hidden = laidOut.length === 0;
  hand.dataset.asked = now.table.asked ?? "";
  const usable = new Set(
    offers().flatMap(({ verb, card, trade }) => (trade || QUIET.includes(verb) ? [] : [card])),
  );
  for (const each of hand.querySelectorAll("button"))
    each.classList.toggle("usable", usable.has(each.dataset.card ?? ""));
});
