"""A position in a log, from which every game of a run is played on."""

import os
from collections.abc import Iterator

from mqcore.analysis.sim.counts import Counts, Scorer
from mqcore.game.game import Game
from mqcore.game.reading import history_of, split_moment
from mqcore.model.errors import BadInput
from mqcore.model.events import Acted, Event, TurnStarted
from mqcore.model.options import Options
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.rules.engine.amendments import change_options, mark_branch, reseed
from mqcore.rules.unknown import has_unknown
from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import encodable


class Origin(Value, frozen=True):
    log: str
    state: State
    this_turn: tuple[Event, ...]
    """The turn's actions so far, since the table limits how often a bot acts in one."""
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
    log = history_of(name)
    scorer, this_turn = Scorer(), list[Event]()
    for group in log.groups(at):
        if group.taken_back is None:
            scorer.see(group.events, group.after)
            if any(type(event) is TurnStarted for event in group.events):
                this_turn.clear()
            this_turn += [event for event in group.events if type(event) is Acted]
    state = group.after
    if state.real:
        raise BadInput("sim.from-real").at(log.name)
    if has_unknown(state):
        raise BadInput("sim.from-unknown").at(log.name)
    if state.over:
        raise BadInput("sim.from-over", seq=state.seq).at(log.name)
    return Origin(encodable(log.name), state, tuple(this_turn), scorer.counts())
