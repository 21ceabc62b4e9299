"""The games that the rows share, each played when it is first wanted."""

from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Final, NamedTuple

from mqcore.game.logged import new_game
from mqcore.table.auto import auto

GAMES: Final = 9


class Logged(NamedTuple):
    path: Path
    events: int


def unfinished_game(path: Path, events: int, pack: str = "core", first_seed: int = 0) -> Logged:
    """Of about so many events, from the default bots against a Boss that they cannot beat."""
    seeds = count(first_seed)
    while True:
        state = new_game(path, seed=str(next(seeds)), pack=pack, settings=["boss.level=1000"], force=True)
        while not state.over:
            # Each call reads the log again, so it goes in strides until the end is near.
            state = auto(path, turns=max(1, (events - state.seq) // 150))
            if state.seq >= events:
                return Logged(path, state.seq + 1)


class Fixtures:
    def __init__(self, folder: Path, seeds: range = range(0), pack: str = "deep") -> None:
        self.folder, self.seeds, self.pack = folder, seeds, pack

    @cached_property
    def games(self) -> tuple[Logged, ...]:
        """Whole games between the default bots, of 2, 3 and 4 players."""
        games: list[Logged] = []
        seeds = count()
        while len(games) < GAMES:
            seed = str(next(seeds))
            path = self.folder / f"game-{seed}.jsonl"
            new_game(path, players=2 + len(games) % 3, seed=seed)
            if (state := auto(path)).over:
                games.append(Logged(path, state.seq + 1))
        return tuple(games)

    @cached_property
    def usual(self) -> Logged:
        """The game of median length."""
        return sorted(self.games, key=lambda game: game.events)[GAMES // 2]

    @cached_property
    def long(self) -> Logged:
        """Ten times as many events."""
        return unfinished_game(self.folder / "long.jsonl", 10 * self.usual.events)

    def write(self, name: str, text: str) -> Path:
        path = self.folder / name
        path.write_text(text, encoding="utf-8")
        return path
