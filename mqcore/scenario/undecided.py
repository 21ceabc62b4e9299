"""When a scenario gets no ruling: it has a doubt, or a card whose `text` mq cannot apply takes part."""

from collections.abc import Iterable, Iterator
from typing import Final

from mqcore.history.story import seats_in
from mqcore.model import events as ev
from mqcore.model.actions import Equip, PlayCard
from mqcore.model.state import State
from mqcore.scenario.verdict import Played, Stopped, Verdict
from mqcore.storage.files.notices import Doubt
from mqcore.storage.packs.texts import text_doubts

_SUMS: Final = ("strength", "bonus", "moves", "tags")
"""What an expectation can read of a munchkin or monster that their cards help to decide."""


def doubts_about(verdicts: list[Verdict]) -> tuple[Doubt, ...]:
    """One scenario's verdicts stand or fall together, since they are compared."""
    scenario = verdicts[0].scenario
    taking_part = (name for verdict in verdicts for name in _taking_part(verdict))
    return (*scenario.doubts, *text_doubts(scenario.sources, scenario.pack, taking_part))


def _taking_part(verdict: Verdict) -> Iterator[str]:
    """Each card that is played or acts, and whatever concerns anyone in an action or in an expected sum."""
    before = verdict.opening.state
    states = {}
    for event, state in verdict.moments():
        states[event.seq] = state
        if isinstance(event, ev.GameStarted):
            continue
        named = [*seats_in(event), getattr(event, "monster", None)]
        if isinstance(event, ev.Consequence):
            named += (event.cause.source, event.card if isinstance(event, ev.CardPlayed) else None)
        elif isinstance(event, ev.Acted):
            named += _played(event.action)
        yield from (*_with_their_cards(named, before), *_with_their_cards(named, state))
        before = state
    seq = verdict.opening.state.seq
    for step in verdict.steps:
        seq = step.events[-1].seq if isinstance(step, Played) else seq
        if isinstance(step, Stopped) and (action := step.action):
            named = [action.seat, getattr(action, "helper", None), getattr(action, "target", None)]
            yield from _with_their_cards([*named, *_played(action)], states[seq])
    for reading in verdict.readings:
        if reading.path.name in _SUMS:
            yield from _with_their_cards([reading.path.subject], states[reading.seq])


def _played(action: object) -> list[str]:
    return [action.card] if isinstance(action, PlayCard | Equip) else []


def _with_their_cards(named: Iterable[object], state: State) -> Iterator[str]:
    """A fight is one action of all who are in it."""
    names = [name for name in named if isinstance(name, str)]
    if state.fight and any(map(state.fight.includes, names)):
        names += (*state.fight.munchkins, *state.fight.monsters)
    for name in names:
        yield name
        if name in state.seats:
            player = state.player(name)
            # Also an item that its owner may not use, since its text may say that they can.
            yield from (player.at, *player.table, *state.pack.house_ids)
        elif monster := state.monster(name):
            yield from (monster.at, *monster.cards, *(enhancer.source for enhancer in monster.enhancers))
