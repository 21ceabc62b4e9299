"""The chance in events, in the words of brackets. An event that holds chance has a case in both matches."""

from collections.abc import Iterable, Iterator

from mqcore.model import events as ev
from mqcore.model.actions import Given
from mqcore.model.words import BOSS


def chance_in(event: ev.Event) -> Given:
    """What brackets must give to bring the event about."""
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
        case ev.MonsterAppeared() if event.monster != BOSS:
            return (event.monster,)
        case ev.RoomExplored():
            return (event.room, *(getattr(event.links, side) for side in event.drawn))
        case _:
            return ()


def from_seed(events: Iterable[ev.Event]) -> Given:
    """The chance in these events that no brackets gave, in the words that brackets would use."""
    return tuple(value for event in events for value in _from_seed(event))


def _from_seed(event: ev.Event) -> Iterator[int | str]:
    match event:
        case ev.DiceRolled():
            ours, theirs = (
                [die for throw in side for die in throw.dice[throw.given :]]
                for side in (event.munchkins, event.monsters)
            )
            yield from ours
            yield from ("vs",) if theirs else ()
            yield from theirs
        case ev.RoomExplored():
            yield from () if event.given else (event.room,)
            yield from (getattr(event.links, side) for side in event.drawn[event.given_links :])
        case ev.RoomSearched(given=False) | ev.FleeRolled(given=False) | ev.PowerRolled(given=False):
            yield event.die
        case ev.DieRolled(given=False):
            yield event.die
        case ev.CardDrawn(given=False) | ev.CardShown(given=False) | ev.CardPicked(given=False):
            yield event.card
        case ev.MonsterAppeared(given=False) if event.monster != BOSS:
            yield event.monster
        case ev.MonsterDieRolled(given=False):
            yield event.colour
