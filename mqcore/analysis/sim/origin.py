"""A position in a log, from which every game of a run is played on."""

import os
from collections.abc import Iterator

from mqcore.analysis.sim.counts import Counts, Scorer
from mqcore.game.game import Game
from mqcore.game.reading import as_log, split_moment, whole_groups
from mqcore.model.errors import BadInput
from mqcore.model.events import Event, TurnStarted
from mqcore.model.options import Options
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.rules.engine.amendments import change_options, mark_branch, reseed
from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import encodable


class Origin(Value, frozen=True):
    log: str
    state: State
    this_turn: tuple[Event, ...]
    """The table limits how often a bot acts in a turn."""
    counts: Counts
    """Of the game up to here."""

    def scorer(self) -> Scorer:
        return Scorer(self.counts, helped=bool(self.state.fight and self.state.fight.promises))

    def branch(self, game: Game, seed: str, ruleset: str, options: Options) -> Iterator[tuple[Event, ...]]:
        """The groups that `mq branch` would write. Bots take their own chance from the event's number."""
        yield game.record(mark_branch(game.state, os.path.basename(self.log)))
        yield game.record(reseed(game.state, seed))
        if (ruleset, options) != (self.state.ruleset, self.state.options):
            yield game.record(change_options(game.state, ruleset, options))


def read_origin(moment: Source) -> Origin:
    """`LOG@N` is the last whole action at or before event N, and `LOG` is its end."""
    name, at = split_moment(os.fspath(moment))
    log, scorer, this_turn = as_log(name), Scorer(), list[Event]()
    for group, state in whole_groups(log, at):
        scorer.see(group.events, state)
        if any(type(event) is TurnStarted for event in group.events):
            this_turn.clear()
        this_turn += group.events
    if state.over:
        raise BadInput("sim.from-over", seq=state.seq).at(log.name)
    return Origin(encodable(log.name), state, tuple(this_turn), scorer.counts())
