// The map: its rooms, the pieces that stand in them, and the list of monsters under it.

const showDungeon = (() => {
  const MARGIN = 0.9 * ROOM;
  const tokens = new Map();

  /** Where the `index`th of `n` pieces stands in a room, and how large it can be there. */
  function standing(room, index, n) {
    const rows = Math.ceil(Math.sqrt(n / 4));
    const columns = Math.ceil(n / rows);
    const row = Math.floor(index / columns);
    const scale = Math.min(1.08, 2.5 / columns, 1.4 / rows);
    const { x, y } = centreOf(room);
    const east = ((index % columns) - (Math.min(columns, n - row * columns) - 1) / 2) * 50 * scale;
    return { x: x + east, y: y + 25 + (row - (rows - 1) / 2) * 50 * scale, scale };
  }

  const placed = ({ x, y, scale }) => `translate(${x}px, ${y}px) scale(${scale})`;

  function monsterToken(monster) {
    const width = 12 + 10 * String(monster.strength).length;
    return [
      monsterFigure(monster),
      svg("rect", { class: "plate", x: 18 - width / 2, y: -35, width, height: 20, rx: 10 }),
      svg("text", { class: "strength", x: 18, y: -25 }, monster.strength),
    ];
  }

  function tokenOf(who) {
    if (!tokens.has(who)) {
      const element = svg("g", { class: "token", "data-who": who, "data-card": !seats.has(who) && who });
      // Not on every change: a monster that only moves looks the same.
      const draw = whenChanged((base, boss, strength) => {
        const figure = seats.has(who) ? munchkinFigure(who) : monsterToken({ id: who, base, boss, strength });
        fill(element, svg("title", {}, nameOf(who)), figure);
      });
      tokens.set(who, { element, draw });
      byId("tokens").append(element);
    }
    return tokens.get(who);
  }

  function walk(element, legs, frame, end) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return null;
    const points = runsOf(legs, frame).flat().slice(0, -1);
    const keyframes = [...points.map((point) => ({ ...point, scale: end.scale })), end];
    return element.animate({ transform: keyframes.map(placed) }, Math.min(170 * keyframes.length, 900));
  }

  function showTokens(frame, glide) {
    const pieces = new Map([...frame.player, ...frame.monster]);
    for (const [who, { element }] of tokens) {
      if (pieces.has(who)) continue;
      element.remove();
      tokens.delete(who);
    }
    for (const [who, piece] of pieces) {
      const token = tokenOf(who);
      const here = [...pieces.keys()].filter((other) => pieces.get(other).at === piece.at);
      const place = standing(frame.room.get(piece.at), here.indexOf(who), here.length);
      const legs = frame.monster.has(who) && frame.path.get(who);
      token.draw(piece.base, piece.boss, piece.strength);
      token.element.style.transform = placed(place);
      if (!glide) token.walking?.cancel();
      else if (legs && legs[0][0] === token.at && token.at !== piece.at) {
        token.walking = walk(token.element, legs, frame, place);
      }
      token.at = piece.at;
    }
  }

  const showBattle = whenChanged((room) => {
    const ring = svg("rect", { x: -88, y: -88, width: 176, height: 176, rx: 4 });
    const sign = svg("g", { transform: "translate(72 -72)" }, svg("circle", { r: 20 }), art("swords"));
    fill(byId("battle"), room && svg("g", { transform: moveTo(centreOf(room)) }, ring, sign));
  });

  const showDie = whenChanged((colour) => {
    byId("panned").className = colour ? `rolled-${colour}` : "";
    fill(byId("monster-die"), colour && [say("page.monster-die"), badge(colour)]);
  });

  function rosterEntry(monster) {
    const { id, strength, boss } = monster;
    const trait = boss ? "boss" : cards.get(id).speed;
    return cardButton(
      id,
      "monster-entry",
      picture("portrait", 72, monsterFigure(monster)),
      nameOf(id),
      trait !== "normal" && html("i", {}, word(trait)),
      html("b", { "data-path": `${id}.strength`, title: say("sheet.strength") }, strength),
    );
  }

  const showEntries = keptList(
    byId("monsters"),
    ({ id, base, boss, strength }) => [id, base, boss, strength].join(),
    rosterEntry,
  );

  function showRoster(frame) {
    write(byId("monster-count"), frame.monster.size);
    showEntries([...frame.monster.values()]);
  }

  function boundsOf(frame) {
    const bounds = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
    for (const { x, y } of [...frame.room.values()].map(centreOf)) {
      bounds.left = Math.min(bounds.left, x - MARGIN);
      bounds.right = Math.max(bounds.right, x + MARGIN);
      bounds.top = Math.min(bounds.top, y - MARGIN);
      bounds.bottom = Math.max(bounds.bottom, y + MARGIN);
    }
    return bounds;
  }

  /** The room where this event happens, as near as can be told. */
  function sceneOf(frame) {
    const named = lineAt(frame.seq).things.map((id) => frame.monster.get(id)?.at ?? id);
    const rooms = [frame.fight?.room, ...named, frame.player.get(frame.game.active).at];
    return frame.room.get(rooms.find((id) => frame.room.has(id)));
  }

  // Without something that spans it, Chromium splits a layer into many, and draws them anew at each jump.
  const { left, right, top, bottom } = boundsOf(frameAt(LAST));
  for (const layer of document.querySelectorAll(".world")) {
    layer.prepend(
      svg("rect", { class: "backing", x: left, y: top, width: right - left, height: bottom - top }),
    );
  }

  let latest;
  const showPlan = whenChanged(() => showOverview(latest, boundsOf(latest)));
  const showPaths = whenChanged(() => drawPaths(latest));

  return (frame) => {
    const glide = latest !== undefined && frame.seq > latest.seq && headOf(frame.seq) <= latest.seq + 1;
    latest = frame;
    showRooms(...frame.room.values());
    showPaths(...[...frame.path].flatMap(([who, legs]) => [who, legs, frame.monster.get(who)?.base]));
    showBattle(frame.room.get(frame.fight?.room));
    showTokens(frame, glide);
    showDie(frame.die);
    showRoster(frame);
    showPlan(frame.room.size, ...[...frame.player, ...frame.monster].flatMap(([who, { at }]) => [who, at]));
    camera.show(boundsOf(frame), centreOf(sceneOf(frame)), glide);
  };
})();
