"""Decides a recorded group again, under other rules or cards, with the dice and draws that it had."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Final, cast

from msgspec.structs import replace

from mqcore.model.errors import BadInput
from mqcore.model.events import Acted, Consequence, DiceRolled, Event, GameStarted, Head, Overruled
from mqcore.model.state import State
from mqcore.model.words import UNKNOWN
from mqcore.rules.engine.chance import pick
from mqcore.rules.engine.decide import redecide
from mqcore.rules.engine.play import Decision
from mqcore.rules.engine.recorded_chance import chance_in

Chance = dict[tuple[object, ...], int | str]
"""Each value under what it was for, such as Blue's second treasure, in the order of brackets."""

_TRIES: Final = 16
"""Each try puts at least the first misplaced value right. More than two are rare."""


def redecide_alike(
    state: State | None, head: Head, events: Sequence[Event], past: Sequence[Event] = ()
) -> Decision:
    """Chance goes in brackets only where the seed gives another, so an unchanged game keeps its bytes."""
    if not isinstance(head, Acted | GameStarted | Overruled):
        return redecide(state, head, past)
    recorded = chance_by_purpose(events)
    with suppress(BadInput):
        seeded = redecide(state, head)
        came = chance_by_purpose(seeded.events).items()
        if came <= recorded.items() or came >= recorded.items():
            return seeded
    # Brackets feed values in order, so one draw more or fewer would hand the rest to the wrong seats.
    given = dict(recorded)
    for _ in range(_TRIES):
        decision = _with_what_applies(state, head, given, recorded)
        used = chance_by_purpose(decision.events)
        wanted = {recorded[purpose] for purpose in used if purpose in recorded}
        given = {
            purpose: recorded.get(purpose) or _unless_wanted(value, wanted, decision.state, place)
            for place, (purpose, value) in enumerate(used.items())
        }
        if given == used:
            break
    return decision


def chance_by_purpose(events: Sequence[Event]) -> Chance:
    chance: Chance = {}
    seen = Counter[tuple[object, ...]]()
    for event in events:
        for purpose, value in zip(_purposes(event), chance_in(event), strict=False):
            seen[purpose] += 1
            chance[*purpose, seen[purpose]] = value
    return chance


def _purposes(event: Event) -> Iterator[tuple[object, ...]]:
    if isinstance(event, DiceRolled):
        yield from ((throw.who,) for throw in event.munchkins for _ in throw.dice)
        yield ("vs",)
        yield from ((throw.who,) for throw in event.monsters for _ in throw.dice)
    while isinstance(event, Consequence):
        yield event.type, event.rule, *(getattr(event, name, None) for name in ("seat", "who", "deck"))


def _unless_wanted(value: int | str, wanted: set[int | str], after: State, tick: int) -> int | str:
    """For a draw that the record lacks: the card, or another if the record draws it for something else."""
    deck = after.pack.deck_of.get(str(value))
    if deck is None or value not in wanted:
        return value
    if after.real:
        return UNKNOWN.get(deck, value)
    others = [card for card in after.pile(deck).left if card not in wanted]
    return others[pick(after.seed, "rebase", after.seq + tick, len(others))] if others else value


def _with_what_applies(
    state: State | None, head: Acted | GameStarted | Overruled, given: Chance, recorded: Chance
) -> Decision:
    """Drops from `given` what is no longer used, and from `recorded` too what can no longer come."""
    while True:
        purposes, values = list(given), tuple(given.values())
        try:
            if isinstance(head, Acted):
                return redecide(state, replace(head, action=replace(head.action, given=values)))
            return redecide(state, replace(head, given=values))
        except BadInput as error:
            if error.reason == "chance.unused":
                for place in cast(tuple[int, ...], error.details["places"]):
                    del given[purposes[place]]
            elif error.reason.startswith("chance.") and (value := error.details.get("value")) in values:
                # Of two copies, it is the later that the deck has run out of.
                lost = next(purpose for purpose in reversed(purposes) if given[purpose] == value)
                del given[lost]
                recorded.pop(lost, None)
            else:
                raise
