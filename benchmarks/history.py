"""Each history tool that only reads or copies, on a whole game, beside a replay of it."""

from functools import partial
from typing import Final

from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, milliseconds
from benchmarks.processes import MQ, run

# Each is asked a question that takes it to the game's last event.
_COMMANDS: Final = (
    "log {log}",
    "branch {log} --at {last} -o {folder}/branch.jsonl --force",
    "diff {log} {folder}/other.jsonl",
    "why {log} {last}",
    "blame {log} red.strength",
    "find {log} red.strength>=5 --all",
)


def _tool(command: str, fixtures: Fixtures) -> Pair:
    game, other = fixtures.usual, fixtures.folder / "other.jsonl"
    if not other.exists():
        # Two games that part early are the most work for `diff`, since it has to fold both.
        run(MQ, "branch", game.path, "--at", 100, "--seed", "other", "-o", other)
        run(MQ, "auto", other)
    words = [
        word.format(log=game.path, last=game.events - 1, folder=fixtures.folder) for word in command.split()
    ]
    status = 1 if words[0] == "diff" else 0
    return milliseconds(lambda: run(MQ, *words, status=status)), milliseconds(
        lambda: run(MQ, "replay", game.path)
    )


ROWS: Final = tuple(
    Row(
        f"history-{command.split()[0]}",
        "mq " + command.replace("{folder}/", "").format(log="game.jsonl", last="LAST"),
        "mq replay game.jsonl",
        "ms",
        partial(_tool, command),
    )
    for command in _COMMANDS
)
