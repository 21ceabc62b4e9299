"""Which values of a game a card looks at."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Final

from mqcore.model import effects as fx
from mqcore.model.cards import Definition, effects_of
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.rules.conditions import Clause
from mqcore.rules.paths import Path
from mqcore.rules.sums import read_condition, read_path

TOTALS: Final = ("munchkin-total", "monster-total")
"""The only paths that tell the dice."""


def clauses_in(condition: str | None) -> Iterable[Clause]:
    return read_condition(condition).clauses if condition else ()


def paths_in(clauses: Iterable[Clause]) -> list[Path]:
    return [path for clause in clauses for path in (clause.path, clause.other) if path]


def formulas_in(effect: fx.Effect) -> Iterator[Path]:
    """Its own, and not those of the effects within it."""
    for number in (getattr(effect, "n", None), effect.to if type(effect) is fx.Levels else None):
        if isinstance(number, str) and "." in number:
            yield read_path(number.removeprefix("-"))


def reads_totals(pack: Pack) -> bool:
    return any(map(_reads_totals, pack.definition.values()))


@lru_cache(maxsize=4096)
def _reads_totals(card: Definition) -> bool:
    effects = [*fx.within(effects_of(card))]
    paths = [path for effect in effects for path in formulas_in(effect)]
    for part in (*effects, *card.triggers, *card.uses):
        paths += paths_in(clauses_in(part.if_))
    return any(path.name in TOTALS for path in paths)


def turns_dice(state: State) -> bool:
    """Whether anything that is not still in a deck could turn a die."""
    pack = state.pack
    at_hand = [card for player in state.players for card in player.cards]
    at_hand += [card for room in state.dungeon.rooms for card in room.floor]
    if pack.with_effect.get(fx.Recover):
        at_hand += state.piles.ability.discards + state.piles.treasure.discards
    turning = pack.with_effect.get(fx.SetDie, frozenset())
    return bool(state.shown) or not (turning <= pack.card.keys() and turning.isdisjoint(at_hand))
