"""A position: the map, the monsters on it, and the players' sheets."""

from collections.abc import Sequence
from typing import Final

from mqcore.languages import Lang
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import HIDDEN, UNKNOWNS, Holding
from mqcore.rules.modifiers import allowance, full_health, moves_left
from mqcore.rules.strength import monster_strength, munchkin_strength
from mqcore.text.descriptions import kind_of
from mqcore.text.names import name_of, tag_name
from mqcore.text.phrases import phrase
from mqweb.static_html.dungeon import dungeon_picture, monster_figure, munchkin_figure
from mqweb.static_html.markup import Child, Element, element, icon, picture

_PLACES: Final[tuple[Holding, ...]] = ("table", "spares", "belt", "hand")


def position(state: State, lang: Lang) -> Element:
    monsters = [_monster(each, state, lang) for each in state.monsters]
    house = _holding(phrase(lang, "page.house-rules"), state.pack.house_ids, state, lang)
    return element(
        "div.position",
        element("div.panel", dungeon_picture(state, lang), monsters and element("ul.still-roster", monsters)),
        element(
            "div.still-sheets",
            [_sheet(player, state, lang) for player in state.players],
            house and element("div.panel", house, id="middle"),
        ),
    )


def _monster(monster: Monster, state: State, lang: Lang) -> Element:
    return element(
        "li.monster-entry",
        picture("portrait", 72, monster_figure(monster, lang)),
        name_of(monster.id, state, lang),
        element("b", monster_strength(state, monster).total),
    )


def _sheet(player: Player, state: State, lang: Lang) -> Element:
    def stat(field: str, key: str, symbol: str, n: int, full: int | None = None) -> Element:
        label = element("span.unseen", phrase(lang, f"sheet.{key}"))
        out_of = full is not None and element("small", f"/{full}")
        return element(f"span.stat.{field}", label, icon(symbol), element("b", f"{n:,}"), out_of)

    seat = player.seat
    won = seat in (state.winners or ()) and element("span.flag.won", phrase(lang, "page.winner"))
    return element(
        f"div.sheet.{seat}",
        picture("portrait", 72, munchkin_figure(seat, lang)),
        element("p.name", element("span", name_of(seat, state, lang)), won),
        element("p.level", element("small", phrase(lang, "sheet.level")), element("b", player.level)),
        element(
            "p.identity",
            [element("span.tag", tag_name(tag, state.pack, lang)) for tag in player.tags],
            icon("pin"),
            name_of(player.at, state, lang),
        ),
        element(
            "p.stats",
            stat("health", "health", "heart", player.health, full_health(state, player)),
            stat("moves", "move", "boot", moves_left(state, player), allowance(state, player)),
            stat("strength", "strength", "swords", munchkin_strength(state, seat).total),
            stat("gold", "gold", "coin", player.gold),
        ),
        [_holding(phrase(lang, f"sheet.{place}"), player.cards_in(place), state, lang) for place in _PLACES],
    )


def _holding(label: str, cards: Sequence[str], state: State, lang: Lang) -> Child:
    place = element("span.place", label)
    return bool(cards) and element("p.holding", place, [_chip(card, state, lang) for card in cards])


def _chip(card: str, state: State, lang: Lang) -> Element:
    if card == HIDDEN:
        return element("span.card-back", role="img", aria_label=phrase(lang, "page.secret-card"))
    if card in UNKNOWNS:
        label = phrase(lang, f"page.unknown-{card[1:]}")
        return element("span.card-back.unknown", "?", role="img", aria_label=label)
    return element(f"span.chip.{kind_of(state.pack.definition[card])}", name_of(card, state, lang))
