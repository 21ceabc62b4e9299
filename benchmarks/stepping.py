"""`mq step` on a terminal, with a long log and with a usual one. It needs Linux."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from time import perf_counter
from typing import Final

import mqcore
from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, Side
from benchmarks.processes import MQ


@cache
def _long(folder: Path) -> Path:
    """40,000 events, against a Boss that cannot be beaten."""
    game = mqcore.Game.new(players=4, seed="long", settings=["boss.level=1000", "death.all=false"])
    while game.state.seq < 40_000:
        game.auto(turns=10)
    game.save(folder / "40000.jsonl")
    return folder / "40000.jsonl"


def _on_a_terminal(log: Path, measure: Callable[[list[float], float], float]) -> Side:
    """Gives `measure` the milliseconds to the first screen and to each jump's, and the peak megabytes."""
    import pexpect

    last = mqcore.replay(log).seq

    def side() -> float:
        times, start = list[float](), perf_counter()
        child = pexpect.spawn(MQ, ["step", f"{log}@0"], dimensions=(45, 150), env={"TERM": "xterm-256color"})
        child.delaybeforesend = None
        for keys, seq in [
            ("", 0),
            *[("G", last), ("k", last - 1), (f"g{last // 2}\r", last // 2), ("\x1b[H", 0)] * 3,
        ]:
            child.send(keys)
            child.expect_exact(f" {seq}/{last} ")
            times.append((perf_counter() - start) * 1000)
            start = perf_counter()
        status = Path(f"/proc/{child.pid}/status").read_text()
        child.close(force=True)
        return measure(times, int(status.partition("VmHWM:")[2].split()[0]) / 1024)

    return side


def _step(measure: Callable[[list[float], float], float], fixtures: Fixtures) -> Pair:
    return _on_a_terminal(_long(fixtures.folder), measure), _on_a_terminal(fixtures.usual.path, measure)


ROWS: Final = (
    Row(
        "step-start",
        "the first screen, of 40,000 events",
        "of a usual game",
        "ms",
        partial(_step, lambda times, _: times[0]),
    ),
    Row(
        "step-jump",
        "the slowest of 12 jumps",
        "in a usual game",
        "ms",
        partial(_step, lambda times, _: max(times[1:])),
    ),
    Row(
        "step-memory",
        "at the peak",
        "with a usual game",
        "MB",
        partial(_step, lambda _, peak: peak),
        rounds=1,
    ),
)
