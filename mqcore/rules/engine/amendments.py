"""The groups with which a branch departs from its parent."""

from mqcore.model.events import Branched, OptionsChanged, Reseeded
from mqcore.model.options import Options
from mqcore.model.rule import REVISION
from mqcore.model.state import State
from mqcore.rules.engine.groups import decide_group
from mqcore.rules.engine.play import Decision


def mark_branch(state: State, parent: str) -> Decision:
    return decide_group(state, Branched(state.seq + 1, 1, parent, REVISION))


def change_options(state: State, ruleset: str, options: Options) -> Decision:
    """It may have consequences: a wider hand limit ends charity, say."""
    return decide_group(state, OptionsChanged(state.seq + 1, 1, ruleset, options))


def reseed(state: State, seed: str) -> Decision:
    return decide_group(state, Reseeded(state.seq + 1, 1, seed))
