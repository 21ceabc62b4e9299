// The key to the map, drawn with the map's own figures: a short one under it, and all of it in the help.

{
  const entry = (label, size, ...figure) => html("li", {}, picture("sample", size, figure), label);
  const link = (kind) =>
    entry(
      word(kind),
      84,
      svg("path", { class: "sample-wall", d: "M-42 0H42" }),
      isOpen(kind) && art("opening"),
      svg("g", { transform: `translate(0 ${ROOM / 2})` }, linkFigure(kind, "north")),
    );
  const way = (className) =>
    pathFigure(
      [
        [
          { x: -28, y: 0 },
          { x: 38, y: 0 },
        ],
      ],
      className,
    );
  const [seat] = seats.keys();
  const short = () => [
    ["passage", "door", "locked", "hidden", "wall"].map(link),
    ["ransacked", "looted"].map((marker) => entry(word(marker), 52, art(marker))),
  ];

  fill(byId("key"), short());
  fill(
    byId("full-key"),
    short(),
    entry(say("sheet.key-floor"), 52, art("sack")),
    entry(say("page.key-shop"), 52, art("stall")),
    entry(say("page.key-arrow"), 52, arrowFigure("orange", "east")),
    entry(say("sheet.key-munchkin"), 84, munchkinFigure(seat)),
    entry(say("page.key-monster"), 84, monsterFigure({ id: "", base: seat })),
    entry(say("page.key-monster-path"), 84, way(`roamed ${seat}`)),
    entry(say("page.key-munchkin-path"), 84, way(`walked ${seat}`)),
    entry(say("page.key-fight"), 48, art("swords")),
    entry(say("page.key-death"), 48, art("skull")),
  );
}
