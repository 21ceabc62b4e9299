// The players' sheets.

const showSheets = (() => {
  const MOST_PIPS = 8;
  const number = new Intl.NumberFormat("en");

  function gauge(seat, field, label, symbol, n, full) {
    const pips = Math.max(n, full) <= MOST_PIPS ? Math.max(n, full) : 1;
    return html(
      "span",
      { class: `stat ${field}`, title: label },
      html("span", { class: "unseen" }, label),
      Array.from({ length: pips }, (_, index) => icon(symbol, index < n ? "" : "spent")),
      html("b", { "data-path": `${seat}.${field}` }, n),
      html("small", {}, `/${full}`),
    );
  }

  function stat(seat, field, symbol, text, title) {
    return html(
      "span",
      { class: `stat ${field}`, title: title ?? say(`sheet.${field}`) },
      html("span", { class: "unseen" }, say(`sheet.${field}`)),
      icon(symbol),
      html("b", { "data-path": `${seat}.${field}` }, text),
    );
  }

  function flag(seat, game) {
    if (game.winners.includes(seat)) return html("span", { class: "flag won" }, icon("crown"), say("page.winner"));
    if (game.waiting === seat && game.turn > 0) return html("span", { class: "flag" }, say("page.waited-on"));
    return null;
  }

  function summary(seat, player, game, frame) {
    const sum = player.terms.map(({ name, n }) => `${name} ${signed(n)}`).join("\n");
    const identity = (kind) =>
      player[kind] && html("span", { "data-path": `${seat}.${kind}` }, cardButton(player[kind], "plain"));
    const level = html("b", { "data-path": `${seat}.level` }, player.level);
    return [
      portrait(seat, frame),
      html("h2", {}, html("span", {}, nameOf(seat)), flag(seat, game)),
      html(
        "p",
        { class: "identity" },
        identity("race"),
        identity("class"),
        html("span", { "data-path": `${seat}.at` }, cardButton(player.at, "plain", icon("pin"), nameOf(player.at))),
      ),
      html("p", { class: "level" }, html("small", {}, say("sheet.level")), level),
      html(
        "p",
        { class: "stats" },
        gauge(seat, "health", say("sheet.health"), "heart", player.health, player.fullHealth),
        gauge(seat, "moves", say("sheet.move"), "boot", player.moves, player.allowance),
        stat(seat, "strength", "swords", player.strength, `${say("sheet.strength")}\n${sum}`),
        stat(seat, "gold", "coin", number.format(player.gold)),
      ),
    ];
  }

  function sheetOf(seat) {
    const top = html("div", { class: "summary" });
    const [table, hand] = ["table", "hand"].map((place) =>
      html("div", { class: `chips ${place}`, "data-path": `${seat}.${place}` }),
    );
    const element = html("article", { class: `sheet ${seat}`, "data-who": seat }, top, table, hand);
    const showTable = whenChanged((held) =>
      fill(table, held.length > 0 && html("h3", {}, say("sheet.table")), held.map(chip)),
    );
    const showHand = whenChanged((held) => {
      const count = html("span", { "data-path": `${seat}.cards` }, held.length);
      fill(hand, html("h3", {}, say("sheet.hand"), " ", count), held.map(chip));
    });
    let latest;
    const showTop = whenChanged((player, game) => fill(top, summary(seat, player, game, latest)));
    byId("sheets").append(element);
    return (frame) => {
      const player = (latest = frame).player.get(seat);
      element.setAttribute("aria-current", frame.game.active === seat && frame.game.turn > 0);
      showTop(player, frame.game);
      showTable(player.table);
      showHand(player.hand);
    };
  }

  const sheets = [...seats.keys()].map(sheetOf);
  return (frame) => sheets.forEach((show) => show(frame));
})();

/** Where the sheets have a column that scrolls, brings the active player's into sight. */
const revealSheet = whenChanged((seat) => {
  const [column, sheet] = [byId("sheets"), byId("sheets").querySelector(`[data-who="${seat}"]`)];
  const lowest = sheet.offsetTop + sheet.offsetHeight + 10 - column.clientHeight;
  column.scrollTop = clamp(column.scrollTop, lowest, sheet.offsetTop - 10);
});
