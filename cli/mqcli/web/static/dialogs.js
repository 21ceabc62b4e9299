// The face of a card, room or monster, with what is true of it in this frame.

function openCard(id, frame) {
  const row = (label, ...value) => [html("dt", {}, label), html("dd", {}, value)];

  const roomRows = ({ links, marker, floor }) => [
    Object.entries(links).map(([side, kind]) => row(word(side), word(kind))),
    marker !== "none" && row(say("page.searched"), word(marker)),
    floor.length > 0 &&
      row(
        say("sheet.key-floor"),
        html("div", { class: "chips", "data-path": `${id}.floor` }, floor.map(chip)),
      ),
  ];

  const monsterRows = ({ at, base, strength, terms }) => [
    row(say("sheet.room"), cardButton(at, "plain")),
    row(say("sheet.base"), word(base ?? "none")),
    row(say("sheet.strength"), html("b", {}, strength), terms.length > 1 && termList(terms)),
  ];

  const card = cards.get(id);
  if (!card) return;
  const [room, monster] = [frame.room.get(id), frame.monster.get(id)];
  const here = [...frame.player, ...frame.monster].filter(([, piece]) => piece.at === id).map(([who]) => who);
  const piece = (who) => html("span", { class: "piece" }, portrait(who, frame), nameOf(who));
  byId("card").className = card.kind;
  fill(
    byId("card-face"),
    card.kind === "monster" && portrait(id, frame),
    html("h2", { id: "card-name" }, card.name),
    html("p", { class: "kind" }, card.facts[0], " ", html("code", {}, id)),
    card.facts.slice(1).map((fact) => html("p", {}, withCode(fact))),
    card.text !== "" && html("blockquote", {}, card.text),
    (room || monster) && html("dl", {}, room ? roomRows(room) : monsterRows(monster)),
    here.length > 0 && html("p", { class: "chips" }, here.map(piece)),
  );
  if (!byId("card").open) byId("card").showModal();
}

for (const dialog of document.querySelectorAll("dialog")) {
  // Its content fills it, so only a click on the backdrop reaches the dialog itself.
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
}
