"""The chance that events hold."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

from mqcore.model import events as ev
from mqcore.model.actions import Given
from mqcore.model.breakdown import Throw
from mqcore.model.words import BOSS, UNKNOWN
from mqcore.rules.engine.chance import Kind

ByChance = (
    ev.DiceRolled | ev.RoomSearched | ev.FleeRolled | ev.PowerRolled | ev.DieRolled | ev.MonsterDieRolled
    | ev.DieCast | ev.CardDrawn | ev.CardShown | ev.CardPicked | ev.MonsterAppeared | ev.RoomExplored
)  # fmt: skip
"""The events that hold chance, which are those with a `given`."""


class Fall(NamedTuple):
    """One value of chance, under the words of the `Need` that it met."""

    kind: Kind
    purpose: str | None
    """None for a card that was shown as it was drawn, whose event does not say why."""
    who: str | None
    value: int | str
    is_given: bool


def falls(event: ev.Event) -> Iterator[Fall]:
    """In the order in which the rules asked."""
    if not isinstance(event, ByChance) or getattr(event, "cast", False):
        return
    match event:
        case ev.DiceRolled():
            sides: dict[Kind, tuple[Throw, ...]] = {
                "munchkin-die": event.munchkins,
                "monster-die": event.monsters,
            }
            for kind, throws in sides.items():
                for throw in throws:
                    for count, die in enumerate(throw.dice):
                        yield Fall(kind, "fight", throw.who, die, count < throw.given)
        case ev.RoomSearched():
            yield Fall("munchkin-die", "search", event.seat, event.die, event.given)
        case ev.FleeRolled():
            yield Fall("munchkin-die", "flee", event.seat, event.die, event.given)
        case ev.PowerRolled():
            yield Fall("munchkin-die", "power", event.seat, event.die, event.given)
        case ev.DieCast():
            yield Fall("munchkin-die", event.on.removesuffix("-roll"), event.seat, event.die, event.given)
        case ev.DieRolled():
            yield Fall("munchkin-die", "card", event.who, event.die, event.given)
        case ev.MonsterDieRolled():
            yield Fall("colour", event.rule, None, event.colour, event.given)
        case ev.CardDrawn():
            yield Fall(event.deck, event.rule, event.seat, event.card, event.given)
        case ev.CardShown():
            yield Fall(
                event.deck, None, event.seat if event.deck in UNKNOWN else None, event.card, event.given
            )
        case ev.CardPicked():
            yield Fall("pick", "", event.seat, event.card, event.given)
        case ev.MonsterAppeared():
            if event.monster != BOSS:
                yield Fall("monster", event.rule, None, event.card or event.monster, event.given)
        case ev.RoomExplored():
            yield Fall("room", event.rule, None, event.card or event.room, event.given)
            for count, side in enumerate(event.drawn):
                yield Fall("link", side, None, getattr(event.links, side), count < event.given_links)
        case _:
            assert_never(event)


def chance_in(event: ev.Event) -> Given:
    """What brackets must give to bring the event about."""
    given = _in_brackets(falls(event))
    return (*given, "vs") if given and type(event) is ev.DiceRolled and "vs" not in given else given


def from_seed(events: Iterable[ev.Event]) -> Given:
    """The chance in these events that no brackets gave, in the words that brackets would use."""
    return tuple(
        value
        for event in events
        for value in _in_brackets(fall for fall in falls(event) if not fall.is_given)
    )


def _in_brackets(of_one_event: Iterable[Fall]) -> Given:
    given: list[int | str] = []
    for fall in of_one_event:
        if fall.kind == "monster-die" and "vs" not in given:
            given.append("vs")
        given.append(fall.value)
    return tuple(given)
