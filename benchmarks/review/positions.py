"""The ends of turns in finished games, as arrays to fit the model to and to measure it on."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any, Final, NamedTuple

import numpy as np
from msgspec.structs import replace

from benchmarks.review.games import finished_games
from mqcore.analysis.review.review import turn_ends
from mqcore.analysis.review.signs import SIGNS, signs
from mqcore.model.state import State
from mqcore.model.words import SEATS
from mqcore.storage.packs.load import load_pack

BATCH: Final = 500
"""The games that one process plays at a time."""
_NO_PACK: Final[Any] = None


class Positions(NamedTuple):
    """A row for each, in the order of play. A game's last turn is left out: its outcome is no forecast."""

    signs: np.ndarray
    """This and the next two have a column for each of the four seats."""
    seated: np.ndarray
    won: np.ndarray
    turns_left: np.ndarray
    pack: np.ndarray

    @property
    def game(self) -> np.ndarray:
        """Its number."""
        return np.cumsum(self.turns_left == 1) - (self.turns_left == 1)


def positions(seed: str, games: int, keep: Path | None) -> Positions:
    """Games that are found in the folder `keep` are not played again, and the others are put there."""
    with ProcessPoolExecutor() as pool:
        batches = pool.map(partial(_batch, seed, keep), range(-(-games // BATCH)))
        return Positions(*map(np.concatenate, zip(*batches, strict=True)))


def _batch(seed: str, keep: Path | None, number: int) -> Positions:
    rows = []
    for name, (*earlier, last) in _games(seed, keep, number):
        pack, empty = load_pack(name), len(SEATS) - len(last.seats)
        seated = [True] * len(last.seats) + [False] * empty
        won = [seat in (last.winners or ()) for seat in last.seats] + [False] * empty
        for left, bare in zip(range(len(earlier), 0, -1), earlier, strict=True):
            state = replace(bare, pack=pack)
            by_seat = [signs(state, player) for player in state.players] + [(0,) * len(SIGNS)] * empty
            rows.append((np.array(by_seat, np.float32), seated, won, left, name))
    return Positions(*map(np.array, zip(*rows, strict=True)))


def _games(seed: str, keep: Path | None, number: int) -> list[tuple[str, list[State]]]:
    """Each one's pack, by name, and its turns without it."""
    file = keep and keep / f"{seed}{number:03}.pk"
    if file and file.exists():
        kept: list[tuple[str, list[State]]] = pickle.loads(file.read_bytes())
        return kept
    games = [
        (pack, [replace(state, pack=_NO_PACK, dungeon=replace(state.dungeon)) for state in turn_ends(groups)])
        for pack, groups in finished_games(f"{seed}{number}-", BATCH)
    ]
    if file:
        file.write_bytes(pickle.dumps(games))
    return games
