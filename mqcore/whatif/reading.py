"""Which values of a game a card looks at."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from mqcore.model import effects as fx
from mqcore.model.cards import MISFORTUNES, Ability, CardUse, Definition, Item, effects_of, timings
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.rules.conditions import Clause
from mqcore.rules.paths import Path
from mqcore.rules.sums import read_condition, read_path

TOTALS: Final = ("munchkin-total", "monster-total", "margin")
"""The paths that tell the sums of the dice. Only `die` tells more."""


def clauses_in(condition: str | None) -> Iterable[Clause]:
    return read_condition(condition).clauses if condition else ()


def paths_in(clauses: Iterable[Clause]) -> list[Path]:
    return [path for clause in clauses for path in (clause.path, clause.other) if path]


def formulas_in(effect: fx.Effect) -> Iterator[Path]:
    """Its own, and not those of the effects within it."""
    for number in (
        getattr(effect, "n", None),
        getattr(effect, "total", None),
        effect.per,
        effect.to if isinstance(effect, fx.Levels | fx.SetDie) else None,
    ):
        if isinstance(number, str) and "." in number and number.lstrip("-") not in fx.TAKEN:
            yield read_path(number.removeprefix("-"))


def reads_totals(pack: Pack) -> bool:
    return any(map(_reads_totals, pack.definition.values()))


@lru_cache(maxsize=4096)
def _reads_totals(card: Definition) -> bool:
    return any(path.name in TOTALS for path in _paths_of(card))


def _paths_of(card: Definition) -> list[Path]:
    effects = [*fx.within(effects_of(card))]
    paths = [path for effect in effects for path in formulas_in(effect)]
    paths += [read_path(entry.per) for entry in card.conditional if entry.per]
    conditions = [
        part.if_
        for part in (*effects, *card.triggers, *card.uses, *card.conditional, *card.options, *card.bans)
    ]
    return paths + [
        path
        for text in (*conditions, getattr(card, "only_if", None), getattr(card, "if_", None))
        for path in paths_in(clauses_in(text))
    ]


def counts_tags(card: Definition) -> bool:
    return any(path.tag for path in _paths_of(card))


def reads_faces(pack: Pack) -> bool:
    """Whether each die of a round may matter by itself: more happens than that a player turns a first one."""
    return "fight-roll" in pack.triggered or any(map(_reads_faces, pack.definition.values()))


@lru_cache(maxsize=4096)
def _reads_faces(card: Definition) -> bool:
    aimed = [
        *getattr(card, "effects", ()),
        *getattr(card, "power", ()),
        *(each for use in card.uses for each in use.effects),
    ]
    plain = [
        effect
        for effect in fx.within(aimed)
        if type(effect) is fx.SetDie and effect.asks_face and effect.which == "first"
    ]
    turning = [effect for effect in fx.within(effects_of(card)) if type(effect) is fx.SetDie]
    answers = any(
        on in MISFORTUNES
        for played in (card, *card.uses)
        if isinstance(played, Item | Ability | CardUse)
        for on in timings(played)
    )
    return len(turning) > (0 if answers else len(plain)) or any(
        path.name == "die" for path in _paths_of(card)
    )


def turns_dice(state: State) -> bool:
    """Whether anything that is not still in a deck could turn a die."""
    pack = state.pack
    at_hand = [card for player in state.players for card in player.cards]
    at_hand += [card for room in state.dungeon.rooms for card in room.floor]
    if pack.with_effect.get(fx.Recover):
        at_hand += state.piles.ability.discards + state.piles.treasure.discards
    turning = pack.with_effect.get(fx.SetDie, frozenset())
    return bool(state.shown) or not (turning <= pack.card.keys() and turning.isdisjoint(at_hand))
