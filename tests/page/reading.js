// What the page shows, as paths and the values that `mq get` would print. Places are read off the screen.
() => {
  const all = (selector, within = document) => [...within.querySelectorAll(selector)];
  const values = {};
  const names = {};

  for (const element of all("[data-path]")) {
    const { path, art } = element.dataset;
    const items = all("[data-id]:not(.terms *)", element);
    const drawn = art ?? element.querySelector("[data-art]")?.dataset.art;
    if (element instanceof SVGElement) values[path] = drawn.replace("link-", "");
    else if (items.length) values[path] = items.map((item) => item.dataset.id).join(",");
    else values[path] = element.innerText.replaceAll(",", "") || "none";
    for (const item of items.filter((each) => !each.matches(".tag"))) names[item.dataset.id] = item.innerText;
  }

  const middle = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const roomAt = ({ x, y }) =>
    all("#map .room").find((room) => {
      const { left, right, top, bottom } = room.querySelector(".outline").getBoundingClientRect();
      return left < x && x < right && top < y && y < bottom;
    }).dataset.card;

  const standing = {};
  for (const token of all("#map .token")) {
    const { who, card } = token.dataset;
    standing[who] = roomAt(middle(token));
    if (!card) continue;
    values[`${who}.at`] = standing[who];
    values[`${who}.base`] = token.querySelector("g").classList[0].replace("baseless", "none");
  }

  const cells = {};
  const origin = middle(document.querySelector('.room[data-card="entrance"] .outline'));
  const size = (document.querySelector(".outline").getBoundingClientRect().width * 200) / 176;
  for (const room of all("#map .room")) {
    const { x, y } = middle(room.querySelector(".outline"));
    cells[room.dataset.card] = [Math.round((x - origin.x) / size) + 0, Math.round((origin.y - y) / size) + 0];
    values[`${room.dataset.card}.marker`] ??= "none";
  }

  const seats = (selector) => all(`.sheet${selector}`).map((sheet) => sheet.dataset.who).join(",") || "none";
  const turn = document.querySelector("#turn").innerText.match(/\d+/);
  values["fight.on"] = String(all("#battle rect").length > 0);
  values["game.winners"] = seats(":has(.flag.won:not([hidden]))");
  values["game.turn"] = turn?.[0] ?? "0";
  if (turn) {
    values["game.active"] = seats('[aria-current="true"]');
    values["game.waiting"] = seats(":has(.flag:not(.won, [hidden]))");
  }
  return { values, names, standing, cells };
}
