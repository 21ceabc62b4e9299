// The fight, term by term. A round that was just resolved stays in sight, dice and all, until the next action.

const showFight = (() => {
  const SIDES_OF_FIGHT = ["munchkins", "monsters"];
  const TOTALS = { munchkins: "fight.munchkin-total", monsters: "fight.monster-total" };
  const percent = new Intl.NumberFormat("en", { style: "percent", maximumFractionDigits: 1 });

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

  /** `live` is for the fight as it stands, whose values are those of the paths. */
  function board(fight, frame, live) {
    const total = (side) =>
      html(
        "p",
        { class: side },
        html("small", {}, say(`page.${side}`)),
        html("b", { "data-path": live && TOTALS[side] }, fight[side].total),
      );
    const column = (side) => {
      const { members } = fight[side];
      const each = members.map((one) => member(one, frame, members.length === 1));
      return html("div", { "data-path": live && `fight.${side}` }, each);
    };
    return [
      html("h2", {}, icon("swords"), fight.title),
      html(
        "div",
        { class: "score" },
        total("munchkins"),
        html("i", {}, say("page.versus")),
        total("monsters"),
      ),
      html("div", { class: "sides" }, SIDES_OF_FIGHT.map(column)),
    ];
  }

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

  function standing(fight) {
    const side = (name) =>
      html(
        "span",
        { "data-path": `fight.${name}` },
        fight[name].members.map(({ who }) => html("span", { "data-id": who }, nameOf(who))),
      );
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

  let latest;
  const draw = whenChanged((fight, round) => {
    byId("fight").hidden = !fight && !round;
    const verdict = round && html("p", { class: round.won ? "verdict won" : "verdict" }, round.verdict);
    if (round) fill(byId("fight"), board(round, latest, false), verdict, fight && standing(fight));
    else
      fill(byId("fight"), fight && [board(fight, latest, true), fight.chance !== null && odds(fight.chance)]);
  });

  return (frame) => {
    latest = frame;
    draw(frame.fight, frame.round, ...frame.monster.values());
  };
})();
