"""What an undo costs in a long game, and what a log's undos cost `verify`."""

import shutil
from contextlib import suppress
from pathlib import Path
from typing import Final

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, Side, milliseconds
from benchmarks.processes import MQ, run
from mqcore import Game, Refused, verify
from mqcore.model.events import Acted

_UNDOS: Final = 300
_VERIFIED_EVENTS: Final = 3000
_SHORT_EVENTS: Final = 400


def _verify(fixtures: Fixtures) -> Pair:
    """In one of the two, actions that need no chance are taken back and then made again."""
    plain = Game.load(fixtures.long.path, at=_VERIFIED_EVENTS)
    actions = [event for event in plain.events if type(event) is Acted]
    hesitant, undos = Game.load(fixtures.long.path, at=actions[0].seq - 1), 0
    for acted in actions:
        hesitant.do(acted.action)
        if undos < _UNDOS:
            with suppress(Refused):
                hesitant.undo()
                hesitant.do(acted.action)
                undos += 1
    if undos < _UNDOS:
        raise RuntimeError(f"Only {undos} actions could be taken back.")

    def side(game: Game, name: str) -> Side:
        game.save(log := fixtures.folder / name, force=True)
        if departure := verify(log).departure:
            raise RuntimeError(f"{name} departs at event {departure.seq}, so the rest would not be timed.")
        return milliseconds(lambda: verify(log))

    return side(hesitant, "undos.jsonl"), side(plain, "no-undos.jsonl")


def _short_log(fixtures: Fixtures) -> Path:
    Game.load(fixtures.long.path, at=_SHORT_EVENTS).save(log := fixtures.folder / "short.jsonl", force=True)
    return log


def _in_memory(fixtures: Fixtures) -> Pair:
    def side(log: Path) -> Side:
        """One action is made first, as in play: a block that was loaded whole is folded again to find it."""
        game = Game.load(log)
        game.do(game.moves()[0])
        return milliseconds(lambda: [game.copy().undo(reroll=True) for _ in range(100)])

    return side(fixtures.long.path), side(_short_log(fixtures))


def _on_a_copy(log: Path, command: str, *words: str) -> Side:
    copy = log.with_suffix(".copy")
    return milliseconds(lambda: run(MQ, command, shutil.copy(log, copy), *words))


def _long_and_short(fixtures: Fixtures) -> Pair:
    long, short = fixtures.long.path, _short_log(fixtures)
    return _on_a_copy(long, "undo", "--reroll"), _on_a_copy(short, "undo", "--reroll")


def _undo_and_do(fixtures: Fixtures) -> Pair:
    log = fixtures.long.path
    return _on_a_copy(log, "undo", "--reroll"), _on_a_copy(log, "do", Game.load(log).moves()[0])


ROWS: Final = (
    Row("undo-verify", "verify of 3,000 events and 300 undos", "the same game without them", "ms", _verify),
    Row("undo-game", "100 times Game.undo, in a game ten times as long", "at event 400", "ms", _in_memory),
    Row("undo-long", "mq undo, on a log ten times as long", "on 400 events", "ms", _long_and_short),
    Row("undo-do", "mq undo, on a log ten times as long", "mq do, on the same", "ms", _undo_and_do),
)
