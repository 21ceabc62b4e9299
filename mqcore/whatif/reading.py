"""Which values of a game a card looks at."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from mqcore.model import effects as fx
from mqcore.model.cards import Definition, effects_of
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.rules.paths import Path
from mqcore.rules.sums import read_condition, read_path

TOTALS: Final = ("munchkin-total", "monster-total")
"""The only paths that tell the dice."""


def paths_in(condition: str | None) -> Iterator[Path]:
    for clause in read_condition(condition).clauses if condition else ():
        yield from filter(None, (clause.path, clause.other))


def read_by(effect: fx.Effect) -> Iterator[Path]:
    """By its own condition and formula, and not by the effects within it."""
    yield from paths_in(effect.if_)
    for number in (getattr(effect, "n", None), effect.to if type(effect) is fx.Levels else None):
        if isinstance(number, str) and "." in number:
            yield read_path(number.removeprefix("-"))


def reads_totals(pack: Pack) -> bool:
    return any(map(_reads_totals, pack.definition.values()))


@lru_cache(maxsize=4096)
def _reads_totals(card: Definition) -> bool:
    paths = [path for effect in fx.within(effects_of(card)) for path in read_by(effect)]
    paths += [path for part in (*card.triggers, *card.uses) for path in paths_in(getattr(part, "if_", None))]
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
