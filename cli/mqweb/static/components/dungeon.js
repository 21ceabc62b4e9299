// The map: its rooms, the pieces that stand in them, and what lies over it.

/** @import { Frame, Room } from "./frame.js" */
import { createCamera, createOverview, handleGestures } from "./camera.js";
import { art, build, fill, html, iconButton, known, svg, whenChanged } from "./dom.js";
import { piecesOf } from "./frame.js";
import { say, word } from "./glossary.js";
import { badge } from "./pieces.js";
import { boundsOf, centreOf, inRoom, mountRooms } from "./rooms.js";
import { mountTokens, pathFigures } from "./tokens.js";

export const ZOOM_STEP = 1.4;

/** @param {Room} room */
function battleFigure(room) {
  const sign = svg("g", { transform: "translate(72 -72)" }, svg("circle", { r: 20 }), art("swords"));
  return inRoom(room, {}, art("outline"), sign);
}

/**
 * The room where an event happens, as near as can be told from what it names.
 * @type {(frame: Frame, named: string[]) => Room}
 */
const sceneOf = (frame, named) => {
  const places = named.map((id) => (frame.monster.get(id) ?? frame.player.get(id))?.at ?? id);
  const rooms = [frame.fight?.room, ...places, frame.player.get(frame.game.active)?.at];
  return known(rooms.map((id) => frame.room.get(id ?? "")).find(Boolean));
};

/**
 * Adds `#viewport` to `parent`, which must give it a height.
 * @param {HTMLElement} parent
 */
export function mountDungeon(parent) {
  const names = ["rock", "floors", "paths", "fittings", "contents", "battle", "tokens", "overlay"];
  const [rock, floors, paths, fittings, contents, battle, tokens, overlay] = names.map((id) =>
    svg("g", { id }),
  );
  // Without something that spans it, Chromium splits a layer into many, and draws them anew at each jump.
  const worlds = [[rock, floors], [paths], [fittings], [contents, battle, tokens, overlay]].map((layers) =>
    svg("g", { class: "world" }, svg("rect", { class: "backing" }), layers),
  );
  const panned = html("div", { id: "panned" }, ...worlds.map((world) => svg("svg", {}, world)));
  const map = html("div", { id: "map" }, panned);
  const overview = createOverview();
  const [status, die] = [html("p", { id: "waiting" }), html("p", { id: "monster-die" })];
  const whole = iconButton("frame", say("page.zoom-fit"), () => camera.toggleWhole(), { id: "whole" });
  const zoom = html(
    "div",
    { id: "zoom" },
    iconButton("plus", say("page.zoom-in"), () => camera.zoomBy(ZOOM_STEP)),
    iconButton("minus", say("page.zoom-out"), () => camera.zoomBy(1 / ZOOM_STEP)),
    whole,
  );
  const viewport = html("div", { id: "viewport" }, map, overview.element, status, die, zoom);
  parent.append(viewport);

  const camera = createCamera({ viewport, map, panned, worlds, whole, inSight: overview.inSight });
  handleGestures(map, camera);
  overview.element.addEventListener("click", ({ clientX, clientY }) => {
    const toPlan = known(overview.element.getScreenCTM()).inverse();
    camera.centreOn(new DOMPoint(clientX, clientY).matrixTransform(toPlan));
  });
  map.addEventListener("focusin", ({ target }) => {
    if (!(target instanceof SVGElement && target.matches(".room:focus-visible"))) return;
    camera.follow(centreOf(known(latest.room.get(known(target.dataset.card)))), true);
  });
  // Only a real button makes a click of these keys.
  map.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.target?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  });

  /** @type {Frame} */
  let latest;
  let widest = 0;

  /**
   * Spans the layers over this frame's rooms. Doing it once for the largest saves doing it at each jump.
   * @param {Frame} frame
   */
  function reserve(frame) {
    if (frame.room.size <= widest) return;
    widest = frame.room.size;
    const { left, right, top, bottom } = boundsOf(frame);
    for (const backing of map.querySelectorAll(".backing")) {
      build(backing, { x: left, y: top, width: right - left, height: bottom - top });
    }
  }

  const showRooms = mountRooms({ rock, floor: floors, fittings, contents });
  const showTokens = mountTokens(tokens);
  /** @type {(...causes: unknown[]) => void} */
  const showPlan = whenChanged(() => overview.show(latest, boundsOf(latest)));
  /** @type {(...causes: unknown[]) => void} */
  const showPaths = whenChanged(() => fill(paths, pathFigures(latest)));
  /** @type {(room: Room | undefined) => void} */
  const showBattle = whenChanged((room) => fill(battle, room && battleFigure(room)));
  /** @type {(rolled: Frame["die"]) => void} */
  const showDie = whenChanged((rolled) => {
    panned.className = rolled?.roaming ? `rolled-${rolled.colour}` : "";
    fill(die, rolled && [say("page.monster-die"), badge(rolled.colour), word(rolled.colour)]);
  });

  return {
    camera,
    reserve,
    /** The top layer, in the map's own units, for a page to draw on. */
    overlay,
    /** A line over the map, for a page to write in. */
    status,
    /**
     * @param {Frame} frame
     * @param {object} [how]
     * @param {boolean} [how.glide] Whether the frame follows on from the last, so that pieces walk.
     * @param {string[]} [how.named] Pieces and rooms. The camera follows the first, and the pieces stand out.
     */
    show(frame, { glide = false, named = [] } = {}) {
      latest = frame;
      reserve(frame);
      showRooms(...frame.room.values());
      showPaths(...[...frame.path].flatMap(([who, legs]) => [who, legs, frame.monster.get(who)?.base]));
      showBattle(frame.room.get(frame.fight?.room ?? ""));
      showTokens(frame, glide, named);
      showDie(frame.die);
      showPlan(frame.room.size, ...piecesOf(frame).flatMap(([who, { at }]) => [who, at]));
      camera.follow(centreOf(sceneOf(frame, named)), glide, boundsOf(frame));
    },
  };
}
