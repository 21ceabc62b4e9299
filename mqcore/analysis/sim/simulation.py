"""Runs many games and measures them."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, redirect_stdout, suppress
from typing import Final

from mqcore.analysis.sim.batches import Workers, in_order
from mqcore.analysis.sim.games import Trial
from mqcore.analysis.sim.local import cores, local_workers
from mqcore.analysis.sim.plan import Plan, check_bots, parse_variants
from mqcore.analysis.sim.results import Simulation
from mqcore.analysis.sim.tally import Tally
from mqcore.bots.lookup import DEFAULT_BOT
from mqcore.game.game import DEFAULT_PLAYERS
from mqcore.game.lineup import lineup
from mqcore.model.errors import BadInput
from mqcore.model.options import DEFAULT_RULESET
from mqcore.notation.seats import first_seats
from mqcore.storage.files.reading import Source
from mqcore.storage.packs.load import CORE, load_pack

DEFAULT_GAMES: Final = 100
MOST_JOBS: Final = 1024


def simulate(
    games: int = DEFAULT_GAMES,
    *,
    players: int = DEFAULT_PLAYERS,
    rules: str = DEFAULT_RULESET,
    settings: Iterable[str] = (),
    bot: str = DEFAULT_BOT,
    pack: Source | None = None,
    seed: str | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_game: Callable[[Trial], None] | None = None,
) -> Simulation:
    """Let bots play so many games under one ruleset, or the same seeds under two. The words are `mq sim`'s.

    The result does not depend on `jobs` (by default, one for each core) or on `scheduler`. `on_game` is given
    each seed's games, in order. Ctrl-C stops the run, and what is done is returned as a `partial` result.
    """
    if games < 1:
        raise BadInput("sim.no-games", n=games)
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise BadInput("sim.jobs", n=jobs, most=MOST_JOBS)
    seats = tuple(seated.seat for seated in first_seats(players))
    plan = Plan(
        seed=os.urandom(4).hex() if seed is None else seed,
        seats=seats,
        bots=tuple(lineup(bot, seats).values()),
        variants=parse_variants(rules, settings),
        pack=load_pack(CORE if pack is None else pack),
    )
    with redirect_stdout(sys.stderr):
        check_bots(plan.bots)
    tally = Tally.empty(plan)
    with suppress(KeyboardInterrupt), _workers(plan, min(jobs or cores(), games), scheduler) as workers:
        for trial in in_order(workers, games):
            tally = tally.plus(trial)
            if on_game:
                on_game(trial)
    return tally.result(games)


def _workers(plan: Plan, jobs: int, scheduler: str | None) -> AbstractContextManager[Workers]:
    if scheduler is None:
        return local_workers(plan, jobs)
    from mqcore.analysis.sim.cluster import cluster_workers

    return cluster_workers(plan, scheduler)
