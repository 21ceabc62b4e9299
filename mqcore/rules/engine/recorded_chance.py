"""The chance in events, in the words of brackets."""

from collections.abc import Iterable
from typing import assert_never

from mqcore.model import events as ev
from mqcore.model.actions import Given
from mqcore.model.words import BOSS

ByChance = (
    ev.DiceRolled | ev.RoomSearched | ev.FleeRolled | ev.PowerRolled | ev.DieRolled | ev.MonsterDieRolled
    | ev.CardDrawn | ev.CardShown | ev.CardPicked | ev.MonsterAppeared | ev.RoomExplored
)  # fmt: skip
"""The events that hold chance, which are those with a `given`."""


def chance_in(event: ev.Event) -> Given:
    """What brackets must give to bring the event about."""
    if not isinstance(event, ByChance):
        return ()
    match event:
        case ev.DiceRolled():
            ours = [die for throw in event.munchkins for die in throw.dice]
            theirs = [die for throw in event.monsters for die in throw.dice]
            return (*ours, "vs", *theirs) if ours or theirs else ()
        case ev.RoomSearched() | ev.FleeRolled() | ev.PowerRolled() | ev.DieRolled():
            return (event.die,)
        case ev.MonsterDieRolled():
            return (event.colour,)
        case ev.CardDrawn() | ev.CardShown() | ev.CardPicked():
            return (event.card,)
        case ev.MonsterAppeared():
            return () if event.monster == BOSS else (event.monster,)
        case ev.RoomExplored():
            return (event.room, *(getattr(event.links, side) for side in event.drawn))
        case _:
            assert_never(event)


def from_seed(events: Iterable[ev.Event]) -> Given:
    """The chance in these events that no brackets gave, in the words that brackets would use."""
    return tuple(value for event in events if isinstance(event, ByChance) for value in _from_seed(event))


def _from_seed(event: ByChance) -> Given:
    if isinstance(event, ev.DiceRolled):
        ours, theirs = (
            [die for throw in side for die in throw.dice[throw.given :]]
            for side in (event.munchkins, event.monsters)
        )
        return (*ours, "vs", *theirs) if theirs else tuple(ours)
    if isinstance(event, ev.RoomExplored):
        room, *links = chance_in(event)
        return (*([] if event.given else [room]), *links[event.given_links :])
    return () if event.given else chance_in(event)
