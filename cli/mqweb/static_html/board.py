"""A position: the map, the monsters on it, and the players' sheets."""

from collections.abc import Sequence
from typing import Final

from mqcore.languages import Lang
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import AS_UNKNOWN, HIDDEN, UNKNOWNS, Holding
from mqcore.output.state import stats_of
from mqcore.rules.strength import monster_strength
from mqcore.text.descriptions import kind_of
from mqcore.text.names import attachments, name_of, tag_name
from mqcore.text.phrases import phrase
from mqweb import figures
from mqweb.static_html.markup import Child, Element, element, icon, picture

_PLACES: Final[tuple[Holding, ...]] = ("table", "spares", "belt", "hand")
_MARGIN: Final = 150
_WIDEST: Final = 0.8
"""Pixels to a unit of the map, so that one room does not fill the screen."""


def position(state: State, lang: Lang) -> Element:
    monsters = [_monster(monster, state, lang) for monster in state.monsters]
    house = _holding(phrase(lang, "page.house-rules"), state.pack.house_ids, state, lang)
    return element(
        "div.position",
        element("div.panel", _map(state, lang), monsters and element("ul.still-roster", monsters)),
        element(
            "div.still-sheets",
            [_sheet(player, state, lang) for player in state.players],
            house and element("div.panel", house, id="middle"),
        ),
    )


def _map(state: State, lang: Lang) -> Element:
    rooms = state.dungeon.rooms
    # The game's y runs north, and the screen's south.
    centre = {room.id: (room.at[0] * figures.ROOM, -room.at[1] * figures.ROOM) for room in rooms}
    xs, ys = zip(*centre.values(), strict=True)
    width, height = (max(axis) - min(axis) + 2 * _MARGIN for axis in (xs, ys))
    drawings = (figures.room_layers(room, state.pack.room[room.id], lang).values() for room in rooms)
    placed = [pair for layer in zip(*drawings, strict=True) for pair in zip(centre, layer, strict=True)]
    room_of = figures.rooms_of_pieces(state)
    for who, place in figures.places(state):
        placed.append((room_of[who], element("g", _token(who, state, lang), transform=figures.moved(*place))))
    return element(
        "svg.still-map",
        [
            element("g", figures.with_art(figure), transform=figures.moved(*centre[room]))
            for room, figure in placed
        ],
        viewBox=f"{min(xs) - _MARGIN} {min(ys) - _MARGIN} {width} {height}",
        width=round(width * _WIDEST),
        role="img",
        aria_label=phrase(lang, "page.dungeon"),
    )


def _token(who: str, state: State, lang: Lang) -> Child:
    if monster := state.monster(who):
        return figures.monster_figure(monster, lang), figures.plate(monster_strength(state, monster).total)
    return figures.munchkin_figure(who, lang)


def _portrait(figure: Element) -> Element:
    return picture("portrait", 72, figures.with_art(figure))


def _monster(monster: Monster, state: State, lang: Lang) -> Element:
    return element(
        "li.monster-entry",
        _portrait(figures.monster_figure(monster, lang)),
        name_of(monster.id, state, lang),
        element("b", monster_strength(state, monster).total),
    )


def _sheet(player: Player, state: State, lang: Lang) -> Element:
    def stat(field: str, key: str, symbol: str, n: int, full: int | None = None) -> Element:
        label = element("span.unseen", phrase(lang, f"sheet.{key}"))
        out_of = full is not None and element("small", f"/{full}")
        return element(f"span.stat.{field}", label, icon(symbol), element("b", f"{n:,}"), out_of)

    seat, stats = player.seat, stats_of(player, state)
    attached = [element("span.tag", words) for words in attachments(player, state, lang)]
    won = state.won(seat) and element("span.flag.won", phrase(lang, "page.winner"))
    return element(
        f"div.sheet.{seat}",
        _portrait(figures.munchkin_figure(seat, lang)),
        element("p.name", element("span", name_of(seat, state, lang)), won),
        element("p.level", element("small", phrase(lang, "sheet.level")), element("b", stats.level)),
        element(
            "p.identity",
            [element("span.tag", tag_name(tag, state.pack, lang)) for tag in player.tags],
            icon("pin"),
            name_of(player.at, state, lang),
        ),
        element(
            "p.stats",
            stat("health", "health", "heart", stats.health, stats.full_health),
            stat("moves", "move", "boot", stats.moves, stats.allowance),
            stat("strength", "strength", "swords", stats.strength.total),
            stat("gold", "gold", "coin", stats.gold),
        ),
        [_holding(phrase(lang, f"sheet.{place}"), player.cards_in(place), state, lang) for place in _PLACES],
        attached and element("p.holding", element("span.place", phrase(lang, "sheet.attached")), attached),
    )


def _holding(label: str, cards: Sequence[str], state: State, lang: Lang) -> Child:
    place = element("span.place", label)
    return bool(cards) and element("p.holding", place, [_chip(card, state, lang) for card in cards])


def _chip(card: str, state: State, lang: Lang) -> Element:
    if card == HIDDEN:
        return element("span.card-back", role="img", aria_label=phrase(lang, "page.secret-card"))
    if card in UNKNOWNS:
        label = phrase(lang, f"page.unknown-{AS_UNKNOWN.get(card, card)[1:]}")
        return element("span.card-back.unknown", "?", role="img", aria_label=label)
    return element(f"span.chip.{kind_of(state.pack.definition[card])}", name_of(card, state, lang))
