"""Which concern comes first."""

from collections.abc import Sequence
from random import Random
from typing import Final

from mqcore.bots.expert.fighting import fight_on
from mqcore.bots.expert.planning import plan
from mqcore.bots.expert.showdown import showdown
from mqcore.bots.sensible.answering import answer
from mqcore.bots.sensible.curses import scheme
from mqcore.bots.sensible.equipment import best_outfit, buy_level, dress, keeping_worth, pack_away
from mqcore.bots.sensible.forecast import demotes
from mqcore.bots.sensible.meddling import cull
from mqcore.bots.sensible.plays import having
from mqcore.bots.sensible.worth import spite
from mqcore.model.actions import Action, Drop, PlayCard
from mqcore.model.choices import Charity
from mqcore.model.state import Player, State

_LATE: Final = 7
"""From this level on, the Boss is not far off."""
_SPOILER: Final = 90
"""What each point that a card can add to the Boss is then worth."""


def expert(view: State, legal: Sequence[Action], rng: Random) -> Action | None:
    me, fight = view.player(legal[0].seat), view.fight
    if isinstance(view.choice, Charity):
        return _drop(view, me)
    if view.choice:
        return answer(view, me, view.choice, legal, rng)
    if fight:
        action = showdown(view, me, fight, legal, rng) or _scheme(view, me, legal)
        return action or (fight_on(view, me, fight, legal) if me.seat in fight.munchkins else None)
    if me.seat != view.waiting:
        return _scheme(view, me, legal)
    return (
        dress(view, me, legal)
        or pack_away(view, me, legal)
        or _scheme(view, me, legal)
        or buy_level(view, me, legal)
        or cull(view, me, legal)
        or plan(view, me, legal, rng)
    )


def _scheme(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """A rival soon wins a level back, unless it is lost in the round that would win the game."""
    saved = having(view.pack, demotes)[0]
    if not saved.isdisjoint(me.hand):
        legal = [
            each for each in legal if not (type(each) is PlayCard and each.target and each.card in saved)
        ]
    return scheme(view, me, legal)


def _drop(view: State, me: Player) -> Action:
    """It gives a rival nothing."""
    outfit, is_late = best_outfit(view, me), any(each.level >= _LATE for each in view.players)

    def worth(card: str) -> int:
        return max(keeping_worth(view, me, card, outfit), _SPOILER * spite(view.pack.card[card]) * is_late)

    return Drop(me.seat, min(me.hand, key=worth))
