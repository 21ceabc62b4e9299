"""An event in words, for a program: finds the state that its sentence needs."""

from collections import deque

from mqcore.game.arguments import LogOrGame, check_playing, history_of
from mqcore.languages import Lang
from mqcore.model.errors import BadInput
from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.reducers.groups import Moment
from mqcore.storage.history import History, Past
from mqcore.text.narrator import sentence
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer


def describe(
    event: Moment | Event,
    game: "LogOrGame | State | None" = None,
    *,
    lang: Lang = "en",
    viewer: Viewer | None = None,
) -> str:
    """The sentence that `mq log` prints for a moment, or for an event with its game or the state after it.

    With a viewer, or with a state that is a view, it tells no secret.
    """
    if isinstance(event, Moment) and game is None:
        moment = event
    elif not isinstance(event, Event) or game is None:
        raise TypeError("describe takes a moment alone, or an event with its game, log or state")
    elif isinstance(game, State):
        # Another state would do for most sentences, and make a few of them false.
        if game.seq != event.seq:
            raise BadInput("story.other-state", seq=event.seq, other=game.seq)
        moment = Moment(event, game)
    else:
        moment = _moment(history_of(game, viewer), event.seq)
        if seen_by(moment, viewer).event != seen_by(Moment(event, moment.state), viewer).event:
            raise BadInput("story.other-game", seq=event.seq)
    check_playing(moment.state, viewer)
    # A view may come with the event as the log has it.
    seen = seen_by(seen_by(moment, moment.state.viewer), viewer)
    return sentence(seen.event, seen.state, lang, seen.taken_back)


def _moment(history: History, seq: int) -> Moment:
    # Reading from the end is quick for what has just happened, and needs no past before that.
    if isinstance(history, Past) and (found := history.moments(seq - 1, seq)):
        return found[0]
    undos = history.undos()
    event, state = deque(history.states(seq), maxlen=1)[0]
    return Moment(event, state).marked(undos.of(event))
