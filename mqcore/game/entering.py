"""What can be entered in a game: an action, or the table's own decision."""

from mqcore.bots.bot import well_formed
from mqcore.model.actions import Action, RollAndResolve
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.notation.actions import parse_action


def read_action(action: str | Action, state: State) -> Action:
    if isinstance(action, str):
        return parse_action(action, state)
    if checked := action if isinstance(action, RollAndResolve) else well_formed(action):
        return checked
    raise BadInput("playing.not-an-action", answer=repr(action)[:80])
