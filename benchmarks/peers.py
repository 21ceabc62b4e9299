"""Other libraries, set up as their own documentation sets them up, with their defaults."""

from collections.abc import Callable, Iterable
from uuid import UUID

from catanatron import Color, Game, RandomPlayer  # type: ignore[import-untyped]
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Purse(Aggregate):
    """As small as an aggregate gets: an event holds one number, and applying it is one addition."""

    @event("Opened")
    def __init__(self) -> None:
        self.gold = 0

    @event("Filled")
    def fill(self, gold: int) -> None:
        self.gold += gold


def rebuilding_aggregates(lengths: Iterable[int]) -> Callable[[], int]:
    """Store an aggregate of each length in memory. The work is to get them all back, counting events."""
    application = Application[UUID](env={"PERSISTENCE_MODULE": "eventsourcing.popo"})
    stored: list[UUID] = []
    for length in lengths:
        purse = Purse()
        for gold in range(length - 1):
            purse.fill(gold)
        application.save(purse)
        stored.append(purse.id)

    def rebuild() -> int:
        purses: list[Purse] = [application.repository.get(key) for key in stored]
        return sum(purse.version for purse in purses)

    return rebuild


def random_catan(games: int) -> int:
    """Play whole games between four random players, and count their actions."""
    actions = 0
    for seed in range(1, games + 1):
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        actions += len(game.state.actions)
    return actions
