"""The ways that one action can come out, as few as will do."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from mqcore.model import events as ev
from mqcore.model.actions import Action
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import DRAWN, HIDDEN, Seat
from mqcore.reducers.parts import minus, plus, with_player
from mqcore.rules.engine.chance import Need
from mqcore.rules.engine.decide import carry_out
from mqcore.rules.engine.play import Decision, TooLong
from mqcore.rules.monsters import free_bases
from mqcore.whatif.solve.moves import Rolled
from mqcore.whatif.solve.relevance.plays import Relevance
from mqcore.whatif.solve.start import with_loot
from mqcore.whatif.solve.work import DECIDING, Work
from mqcore.whatif.ways import Way, every_way, open_odds


class _UnknownCard(Exception):
    """It is drawn from a deck whose cards nobody has described."""


def ways_of(
    state: State, action: Action, seat: Seat, found: Relevance | None, work: Work
) -> Iterator[tuple[Way, Decision | None]]:
    """`seat` has the goal. The decision is None where it cannot be known."""

    def decide(way: Way) -> Decision | None:
        work.spend(DECIDING)
        way.ends_with_turn = True
        try:
            return carry_out(state, action, way)
        except (_UnknownCard, TooLong):
            return None

    for count, (way, decision) in enumerate(every_way(decide, partial(_odds, seat, found))):
        if not count:
            # To explore a room can have a million ways, and would take the work of all other moves.
            work.check(way.breadth if way.breadth > 1_000 else 0)
        yield way, decision


def _odds(seat: Seat, found: Relevance | None, need: Need, state: State) -> Mapping[int | str, int]:
    """One value stands for all where it cannot matter which comes."""
    if need.edges is not None:
        bands = groupby(map(int, need.among), partial(bisect, need.edges))
        return {faces[0]: len(faces) for _, band in bands if (faces := [*band])}
    if need.kind in DRAWN:
        if (need.purpose is Rule.DEATH_RETURN and need.who == seat) or (
            found and "deck" not in found.aspects
        ):
            return {DRAWN[need.kind]: 1}
    elif need.kind == "monster" and found and "monster" not in found.aspects and HIDDEN not in need.among:
        return {need.among[0]: 1}
    elif need.kind == "colour" and found and "bases" not in found.aspects:
        return {free_bases(state)[0]: 1}
    if HIDDEN in need.among:
        raise _UnknownCard
    return open_odds(need, state)


def rolled_on(way: Way, decision: Decision | None) -> Rolled | None:
    if len(forks := [fallen for fallen in way.fallen if len(fallen.among) > 1]) != 1:
        return None
    need, value, among = forks[0]
    if type(value) is not int:
        return None
    end = min([int(face) for face in among if int(face) > value], default=len(need.among) + 1)
    is_cast = need.edges is None and ev.DieCast in map(type, decision.events if decision else ())
    return Rolled(need.purpose, tuple(range(value, end)), is_cast or need.purpose == "fight")


def without_drawn_cards(decision: Decision) -> State | None:
    """A card that might have acted as it was drawn, and did not, is as unknown as the rest.

    None if an open choice already offers it.
    """
    state = decision.state
    for event in decision.events if "drawn" in state.pack.triggered else ():
        if type(event) is ev.CardDrawn and event.card in state.pack.card:
            player = state.player(event.seat)
            if event.card in getattr(state.choice, "answers", ()):
                return None
            if event.card in player.hand:
                hand = plus(minus(player.hand, event.card), DRAWN[event.deck])
                state = with_loot(
                    with_player(state, replace(player, hand=hand)), {event.card: DRAWN[event.deck]}
                )
    return state
