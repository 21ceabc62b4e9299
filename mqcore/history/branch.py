"""A new log that shares another's past."""

import os
from collections.abc import Iterable, Iterator, Sequence

from mqcore.game.arguments import IN_MEMORY, LogOrGame, history_of
from mqcore.game.game import Game, each_of
from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import Event
from mqcore.model.options import OptionValue
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.options import apply_settings, other_ruleset, own_options
from mqcore.reducers.groups import Moment, unfold
from mqcore.rules.engine.amendments import change_options, mark_branch, reseed
from mqcore.rules.engine.chance import check_chance
from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import check_encodable, encodable, would_overwrite, write_new
from mqcore.storage.log.codec import encode


class Branch(Value, frozen=True):
    """What a branch holds beyond its parent's lines."""

    before: State
    """The game after the last event that the two share."""
    events: tuple[Event, ...]
    state: State

    def moments(self) -> Iterator[Moment]:
        return unfold(self.before, self.events)

    def changed_options(self) -> dict[str, tuple[OptionValue, OptionValue]]:
        """The parent's value and the branch's, by rule ID."""
        old, new = self.before.options.by_rule(), self.state.options.by_rule()
        return {rule: (old[rule], new[rule]) for rule in old if old[rule] != new[rule]}


def branch(
    log: LogOrGame,
    new: Source,
    *,
    at: int | None = None,
    actions: Sequence[str] = (),
    rules: str | None = None,
    settings: Iterable[str] = (),
    seed: str | int | None = None,
    force: bool = False,
) -> Branch:
    """Copy the log up to its last whole action at or before `at`, and go on from there in another way.

    The seed applies first, then the ruleset, the settings and the actions. If anything is
    refused, no file is written.
    """
    parent = history_of(log)
    if would_overwrite(new, parent.name):
        raise BadInput("branch.onto-parent").at(os.fspath(new))
    new_seed = None if seed is None else str(seed)
    check_encodable(new_seed)
    made: list[Branch] = []

    def lines() -> Iterator[bytes]:
        before = None
        for group in parent.recorded_groups(at, with_texts=True):
            if parent.ends_by(group, at):
                before = parent.fold(before, group)
                if actions:
                    check_chance(group.events[0], parent.name)
                yield b"\n".join(group.texts) + b"\n"
        assert before is not None
        game = Game(before)
        name = encodable(os.path.basename(parent.name)) or IN_MEMORY
        _amend(game, name, rules, each_of(settings), new_seed)
        for text in each_of(actions):
            try:
                game.do(text)
            except MqError as error:
                raise error.at(key=text) from None
        made.append(Branch(before, game.events, game.state))
        yield encode(game.events)

    write_new(new, lines(), force, secrets_of=parent.name or None)
    return made[0]


def _amend(game: Game, parent: str, rules: str | None, settings: list[str], seed: str | None) -> None:
    game.record(mark_branch(game.state, parent))
    # The seed comes first, since a change of options can set off chance of its own.
    if seed is not None:
        if game.state.real:
            raise BadInput("branch.no-seed")
        game.record(reseed(game.state, seed))
    if rules is not None or settings:
        state = game.state
        ruleset, options = state.ruleset, state.options
        if rules is not None:
            ruleset, options = other_ruleset(rules, state.pack, own_options(ruleset, options, state.pack))
        options = apply_settings(options, settings, state.pack, under_way=True)
        bases = [monster.base for monster in state.monsters]
        # No rule could say which of the monsters would have to go.
        if (most := max(map(bases.count, state.seats))) > options.monster_bases:
            raise BadInput("branch.bases-in-use", n=most)
        game.record(change_options(state, ruleset, options))
