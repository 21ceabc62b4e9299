// The list of the monsters that are on the map.

/** @import { Frame, Monster } from "./frame.js" */
import { html, keptList, picture, write } from "./dom.js";
import { cards, nameOf, say, word } from "./glossary.js";
import { cardButton, monsterFigure } from "./pieces.js";

/** @param {Monster} monster */
function entry(monster) {
  const { id, strength, boss } = monster;
  const trait = boss ? "boss" : (cards.get(id)?.speed ?? "normal");
  return cardButton(
    id,
    "monster-entry",
    picture("portrait", 72, monsterFigure(monster)),
    nameOf(id),
    trait !== "normal" && html("i", {}, word(trait)),
    html("b", { "data-path": `${id}.strength`, title: say("sheet.strength") }, strength),
  );
}

/**
 * @param {HTMLElement} parent
 * @returns {(frame: Frame, named?: string[]) => void} Those that are `named` stand out.
 */
export function mountRoster(parent) {
  const count = html("b", { id: "monster-count", "data-path": "game.monsters" });
  const list = html("div", { id: "monsters" });
  const roster = html("div", { id: "roster" }, html("h2", {}, say("page.monsters"), " ", count), list);
  parent.append(roster);
  const showEntries = keptList(
    list,
    ({ id, base, boss, strength }) => [id, nameOf(id), base, boss, strength].join(),
    entry,
  );
  return (frame, named = []) => {
    write(count, frame.monster.size);
    showEntries([...frame.monster.values()]);
    for (const each of list.querySelectorAll("button")) {
      each.classList.toggle("named", named.includes(each.dataset.card ?? ""));
    }
  };
}
