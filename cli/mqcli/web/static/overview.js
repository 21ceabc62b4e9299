// A small plan of the whole dungeon, for when the map shows only a part of it.

const showOverview = (() => {
  const cell = (room) => {
    const { x, y } = centreOf(room);
    return `M${x - 88} ${y - 88}h176v176h-176z`;
  };

  const spot = (who, room) => {
    const transform = moveTo(centreOf(room));
    if (seats.has(who)) return svg("circle", { class: who, r: 70, transform });
    return svg("path", { class: "lurking", d: "M0-48L46 32H-46z", transform });
  };

  return (frame, { left, right, top, bottom }) => {
    const spots = [...frame.player, ...frame.monster].map(([who, { at }]) => spot(who, frame.room.get(at)));
    byId("overview").setAttribute("viewBox", `${left} ${top} ${right - left} ${bottom - top}`);
    fill(
      byId("plan"),
      svg("path", { class: "cells", d: [...frame.room.values()].map(cell).join("") }),
      spots,
    );
  };
})();
