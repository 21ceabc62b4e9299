"""One seat's legal actions at one moment, the best first."""

from collections.abc import Callable
from typing import Final

from mqcore.analysis.review.review import judged_seat
from mqcore.analysis.review.rollouts import Rollouts, advice
from mqcore.game.game import Game
from mqcore.game.reading import LogOrGame, history_of
from mqcore.model.actions import Action
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.rules.engine.legal import legal_actions
from mqcore.views.sample import check_all_known
from mqcore.views.state import Viewer, view

_ALL_TRIALS: Final = 720
_FEWEST_TRIALS: Final = 8
_MOST_TRIALS: Final = 90


class Rated(Value, frozen=True):
    action: Action
    chance: float
    loss: float
    """Against the best."""
    margin: float
    """Twice the loss's standard error. A smaller loss may be the luck of the trials."""


class Ranking(Value, frozen=True):
    seat: Seat | None
    """None if the game is over."""
    actions: tuple[Rated, ...]
    hint: Action | None
    """The expert's action, or None if it would pass."""
    state: State
    """As the seat sees it."""


def rank(
    log: LogOrGame,
    at: int,
    *,
    seat: Seat | None = None,
    viewer: Viewer | None = None,
    on_progress: Callable[[float], None] = lambda done: None,
) -> Ranking:
    """After the last whole action at or before event `at`. The seat is by default the one waited on."""
    state = Game.load(history_of(log, viewer), at).state
    check_all_known(state)
    chooser = judged_seat(state, seat, viewer) or state.waiting
    if chooser == "public":
        raise BadInput("review.no-public-moves")
    if chooser is None or not (legal := legal_actions(state, chooser)):
        return Ranking(chooser, (), None, view(state, chooser or "public"))
    hint = advice(state, legal)
    actions = list(dict.fromkeys([hint, *legal] if hint else legal))
    rollouts = Rollouts(state, chooser, whole_turn=not (state.fight or state.choice))
    count = min(max(_ALL_TRIALS // len(actions), _FEWEST_TRIALS), _MOST_TRIALS)
    chances = {}
    for action in actions:
        chances[action] = round(rollouts.chance(action, count), 4)
        on_progress(len(chances) / len(actions))
    actions.sort(key=lambda action: -chances[action])
    best, rated = actions[0], []
    for action in actions:
        margin = 2 * rollouts.gain(best, action, count)[0].error
        rated.append(
            Rated(action, chances[action], round(chances[best] - chances[action], 4), round(margin, 4))
        )
    return Ranking(chooser, tuple(rated), hint, view(state, chooser))
