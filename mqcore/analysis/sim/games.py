"""Plays games, and keeps of each only what the statistics need."""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from typing import Literal

from mqcore.analysis.sim.plan import Plan, Variant, game_seed
from mqcore.bots.bot import Bot
from mqcore.bots.lookup import find_bot
from mqcore.game.game import Game
from mqcore.game.table import Table
from mqcore.model import events
from mqcore.model.errors import MqError
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.rules.setup import start

Outcome = Literal["won", "monsters", "unfinished", "failed"]


class Counts(Value, frozen=True):
    turns: int = 0
    actions: int = 0
    events: int = 0
    deaths: int = 0
    fights: int = 0
    fights_won: int = 0
    fights_helped: int = 0
    monster_turns: int = 0
    """The monsters on the map as each turn opened, added up. The Boss only visits, and is left out."""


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


Trial = tuple[GameResult, ...]
"""One seed's game under each ruleset."""


def play_batch(plan: Plan, numbers: range) -> list[Trial]:
    """The one task that a worker is given. It is pure, so it can be run again if the worker is lost."""
    bots = {seat: find_bot(name) for seat, name in zip(plan.seats, plan.bots, strict=True)}
    return [tuple(_play(plan, variant, bots, number) for variant in plan.variants) for number in numbers]


def _play(plan: Plan, variant: Variant, bots: Mapping[Seat, Bot], number: int) -> GameResult:
    """The game that `mq new` and `mq auto` would write."""
    seed, scorer = game_seed(plan.seed, number), _Scorer()
    try:
        setup = start(
            seed, tuple(map(events.Seated, plan.seats)), variant.ruleset, variant.options, plan.pack
        )
        scorer.see(setup.events, setup.state)
        game = Game(setup.state)
        for new in Table(game, bots).play():
            scorer.see(new, game.state)
    except MqError as error:
        # A copy has no traceback, which would keep the whole game alive.
        return GameResult(number, seed, variant, plan.bots, "failed", (), scorer.counts(), copy(error))
    except Exception as error:
        error.add_note(f"seed {seed}, {variant.name}")
        raise
    winners = game.state.winners
    outcome: Outcome = "unfinished" if winners is None else "won" if winners else "monsters"
    return GameResult(number, seed, variant, plan.bots, outcome, winners or (), scorer.counts(), None)


class _Scorer:
    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._helped = False

    def see(self, new: tuple[events.Event, ...], state: State) -> None:
        counts = self._counts
        counts["events"] += len(new)
        for event in new:
            kind = type(event)
            if kind is events.Acted:
                counts["actions"] += 1
            elif kind is events.TurnStarted:
                counts["turns"] += 1
                counts["monster_turns"] += sum(not monster.boss for monster in state.monsters)
            elif kind is events.MunchkinDied:
                counts["deaths"] += 1
            elif kind is events.FightStarted:
                counts["fights"] += 1
                self._helped = False
            elif kind is events.HelperJoined and not self._helped:
                counts["fights_helped"] += 1
                self._helped = True
            elif type(event) is events.FightEnded and event.outcome == "won":
                counts["fights_won"] += 1

    def counts(self) -> Counts:
        return Counts(**self._counts)
