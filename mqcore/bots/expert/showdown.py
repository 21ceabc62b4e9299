"""The round that would win the game, with the dice down. Each play is tried out by the rules themselves."""

from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.bots.sensible.answering import answer
from mqcore.bots.sensible.fight_odds import fight_odds
from mqcore.bots.sensible.plays import Aimed, aimed, price_of
from mqcore.bots.sensible.tricks import Trick, best_aims, towards
from mqcore.model.actions import Action, UsePower
from mqcore.model.errors import MqError
from mqcore.model.state import Fight, Player, State
from mqcore.model.words import Seat
from mqcore.rules.boss import winners
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.powers import highest_working_roll
from mqcore.views.sample import sample

_MOST_TRIES: Final = 80
_MOST_ANSWERS: Final = 8
_REPRIEVE: Final = 300
"""A play that only breaks the fight up counts as this much dearer, since the rival can come straight back."""
_SAFE_LEAD: Final = 3


class _Verdict(NamedTuple):
    """Who would win, and by how much."""

    winners: tuple[Seat, ...]
    lead: int


def showdown(view: State, me: Player, fight: Fight, legal: Sequence[Action], rng: Random) -> Action | None:
    """Stops a win that it has no part in, and makes its own of one that it would have to share."""
    if fight.throws is None or not winners(view):
        return None
    now = _verdict(view)
    if now.lead <= 0 or now.winners == (me.seat,):
        return None
    # What is aimed outside the fight is tried last, and only if there is time.
    plays = [each for each in aimed(legal) if type(each) is not UsePower or highest_working_roll(view, me)]
    plays.sort(key=lambda each: not fight.includes(each.target or me.seat))
    world = sample(view, rng)
    tried = [(each, after) for each in plays[:_MOST_TRIES] if (after := _after(world, each, rng))]
    if me.seat in now.winners:
        fewer = [
            (len(after.winners), price_of(view, each), n)
            for n, (each, after) in enumerate(tried)
            if me.seat in after.winners and len(after.winners) < len(now.winners) and after.lead > 0
        ]
        return tried[min(fewer)[2]][0] if fewer else None
    found = [
        Trick(each, now.lead - after.lead, price_of(view, each))
        if after.winners
        else Trick(each, now.lead, price_of(view, each) + _REPRIEVE)
        for each, after in tried
    ]
    spoilers = best_aims(view, me, fight, [trick for trick in found if trick.swing > 0])
    # If its own cards fall short, it throws them in and hopes that the others do too.
    return towards(now.lead, spoilers) or towards(1, spoilers)


def _verdict(state: State) -> _Verdict:
    lead, ours, theirs = fight_odds(state)
    if ours or theirs:
        lead += (ours - theirs) * 7 // 2 - _SAFE_LEAD
    return _Verdict(winners(state), lead)


def _after(world: State, action: Aimed, rng: Random) -> _Verdict | None:
    """Supposing that a power works, and that every choice on the way is answered sensibly."""
    try:
        state = advance(world, replace(action, given=(1,)) if type(action) is UsePower else action).state
        for _ in range(_MOST_ANSWERS):
            if choice := state.choice:
                chosen = answer(
                    state, state.player(choice.seat), choice, legal_actions(state, choice.seat), rng
                )
                state = advance(state, chosen).state
    except MqError:  # A chain of effects with no end.
        return None
    return None if state.over else _verdict(state)
