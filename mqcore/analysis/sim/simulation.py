"""Runs many games and measures them."""

import os
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, suppress
from typing import Final

from mqcore.analysis.sim.games import Trial
from mqcore.analysis.sim.plan import Plan, plan_bots, plan_counters, plan_variants, read_origin
from mqcore.analysis.sim.results import Simulation
from mqcore.analysis.sim.tally import Tally
from mqcore.analysis.sim.workers import Workers, can_hand_out, in_order, local_workers
from mqcore.bots.lineup import DEFAULT_BOT, Lineup
from mqcore.game.arguments import LogOrGame
from mqcore.game.game import DEFAULT_PLAYERS, each_of
from mqcore.model.errors import BadInput
from mqcore.notation.seats import first_seats
from mqcore.processes import cores
from mqcore.storage.files.reading import Source

DEFAULT_GAMES: Final = 100
MOST_JOBS: Final = 1024


def simulate(
    games: int = DEFAULT_GAMES,
    *,
    players: int | None = None,
    rules: str | None = None,
    settings: Iterable[str] = (),
    bot: Lineup = DEFAULT_BOT,
    pack: Source | None = None,
    seed: str | int | None = None,
    count: Iterable[str] = (),
    cards: bool = False,
    rotate: bool = False,
    sweep: str | None = None,
    versus_pack: Source | None = None,
    from_: "LogOrGame | None" = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    on_game: Callable[[Trial], None] | None = None,
) -> Simulation:
    """Let bots play so many games under one ruleset, or the same seeds under more. The words are `mq sim`'s.

    The result does not depend on `jobs` (by default, one for each core) or on `scheduler`. `on_game` is given
    each seed's games, in order. Ctrl-C stops the run, and what is done is returned as a `partial` result.
    """
    if games < 1:
        raise BadInput("sim.no-games", n=games)
    if jobs is not None and not 1 <= jobs <= MOST_JOBS:
        raise BadInput("sim.jobs", n=jobs, most=MOST_JOBS)
    conditions = each_of(count)
    origin = None if from_ is None else read_origin(from_, conditions)
    wanted = DEFAULT_PLAYERS if players is None else players
    seats = origin.state.seats if origin else tuple(seated.seat for seated in first_seats(wanted))
    if players not in (None, len(seats)):
        raise BadInput("sim.from-players", players=players, seats=len(seats))
    variants, packs, compares = plan_variants(origin, rules, each_of(settings), sweep, pack, versus_pack)
    counters = plan_counters(conditions, origin, seats, variants, packs)
    names, functions = plan_bots(bot, seats)
    seed = os.urandom(4).hex() if seed is None else str(seed)
    plan = Plan(seed, seats, names, functions, variants, packs, compares, origin, rotate, cards, counters)
    tally = Tally.empty(plan)
    with suppress(KeyboardInterrupt), _workers(plan, games, jobs, scheduler) as workers:
        for trial in in_order(workers, games):
            tally = tally.plus(trial)
            if on_game:
                on_game(trial)
    return tally.result(games)


def _workers(
    plan: Plan, games: int, jobs: int | None, scheduler: str | None
) -> AbstractContextManager[Workers]:
    if scheduler is not None:
        from mqcore.analysis.sim.cluster import cluster_workers

        return cluster_workers(plan, scheduler)
    return local_workers(plan, min(jobs or cores(), games) if can_hand_out(plan) else 1)
