"""Plays games, and keeps of each only what the statistics need."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Literal

from mqcore.analysis.sim.counts import CardDraws, Counting, Counts, DrawWatcher
from mqcore.analysis.sim.plan import Plan, Variant, game_seed
from mqcore.analysis.sim.race import Race, race
from mqcore.bots.bot import Bot
from mqcore.bots.lineup import find_bot
from mqcore.game.game import Game
from mqcore.model.errors import MqError
from mqcore.model.events import Event, Seated
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import FrozenDict, Value
from mqcore.model.words import Seat
from mqcore.rules.setup import start
from mqcore.table.table import Table

Outcome = Literal["won", "monsters", "unfinished", "failed"]


class GameResult(Value, frozen=True):
    """How one seed went under one ruleset."""

    number: int
    seed: str
    variant: Variant
    bots: tuple[str, ...]
    outcome: Outcome
    winners: tuple[Seat, ...]
    counts: Counts
    error: MqError | None
    cards: Mapping[str, CardDraws] | None = None
    race: Race = Race()
    acted: Mapping[str, int] = FrozenDict()
    """How often each house rule acted. One that never did is left out."""
    counted: Mapping[str, int] = FrozenDict()
    """How often each condition of `count` came true."""


Trial = tuple[GameResult, ...]
"""One seed's game under each ruleset."""


def play_batch(plan: Plan, numbers: range) -> list[Trial]:
    """The one task that a worker is given. It is pure, so it can be run again if the worker is lost."""
    bots = {name: find_bot(plan.functions.get(name, name)) for name in plan.bots}
    return [tuple(_play(plan, side, bots, n) for side in range(len(plan.variants))) for n in numbers]


def _play(plan: Plan, side: int, bots: Mapping[str, Bot], number: int) -> GameResult:
    variant, pack = plan.variants[side], plan.packs[side]
    seed, names = game_seed(plan.seed, number), plan.seating(number)
    seated = {seat: bots[name] for seat, name in zip(plan.seats, names, strict=True)}
    counting = plan.origin.counting() if plan.origin else Counting()
    watcher = DrawWatcher(plan.origin.state if plan.origin else None) if plan.cards else None
    counter = plan.counters[side].fork() if plan.counters else None
    times = counter.times if counter else {}
    try:
        for new, state in _groups(plan, variant, pack, seated, seed):
            counting.see(new, state)
            if watcher:
                watcher.see(new, state)
            if counter:
                counter.see(new, state)
    except MqError as error:
        # A copy has no traceback, which would keep the whole game alive.
        return GameResult(
            number,
            seed,
            variant,
            names,
            "failed",
            (),
            counting.counts(),
            copy(error),
            counted=FrozenDict(times),
        )
    except Exception as error:
        error.add_note(f"seed {seed}, {variant.name}")
        raise
    winners = state.winners or ()
    outcome: Outcome = "unfinished" if state.winners is None else "won" if winners else "monsters"
    cards = watcher.cards(winners) if watcher else None
    ran, acted = race(counting.standings.levels, winners), FrozenDict(counting.acted)
    return GameResult(
        number,
        seed,
        variant,
        names,
        outcome,
        winners,
        counting.counts(),
        None,
        cards,
        ran,
        acted,
        FrozenDict(times),
    )


def _groups(
    plan: Plan, variant: Variant, pack: Pack, bots: Mapping[Seat, Bot], seed: str
) -> Iterator[tuple[tuple[Event, ...], State]]:
    """What `mq new` or `mq branch`, and then `mq auto`, would write, with the state after each part."""
    if origin := plan.origin:
        game = Game(origin.state, origin.this_turn)
        for new in origin.branch(game, seed, variant.ruleset, variant.options):
            yield new, game.state
    else:
        setup = start(seed, tuple(map(Seated, plan.seats)), variant.ruleset, variant.options, pack)
        game = Game(setup.state)
        yield setup.events, setup.state
    for new in Table(game, bots).play():
        yield new, game.state
