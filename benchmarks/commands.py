"""Every command and its function, on a usual and a ten-times input: `python -m benchmarks.commands`."""

import os
import resource
import shlex
import shutil
import sys
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final, NamedTuple

import click

import mqcore
from benchmarks.fixtures import unfinished_game
from benchmarks.measuring import Side, measure
from benchmarks.processes import MQ, run

PACKS: Final = ("core", "deep")
SCALES: Final = (1, 10)
_USUAL_EVENTS: Final = 1_400
_LONG_ENOUGH: Final = 1_000
"""Milliseconds, past which one round tells enough."""


class Inputs:
    """Files of one pack and one size, each made when it is first wanted."""

    def __init__(self, folder: Path, pack: str, scale: int, seed: int) -> None:
        folder.mkdir()
        self.folder, self.pack, self.scale, self.seed = folder, pack, scale, seed
        self.new, self.copy = folder / "new", folder / "copy.jsonl"
        self.games = 10 * scale

    def __getitem__(self, name: str) -> str:
        return shlex.quote(str(getattr(self, name)))

    def reset(self) -> None:
        """Each round starts from the same files."""
        shutil.copy(self.log, self.copy)
        if self.new.is_dir():
            shutil.rmtree(self.new)
        self.new.unlink(missing_ok=True)

    @cached_property
    def log(self) -> Path:
        path = self.folder / "game.jsonl"
        return unfinished_game(path, _USUAL_EVENTS * self.scale, self.pack, self.seed).path

    @cached_property
    def last(self) -> int:
        return mqcore.replay(self.log).seq

    @cached_property
    def action(self) -> str:
        return mqcore.moves(self.log)[0]

    @cached_property
    def other(self) -> Path:
        """It parts early, which is the most work for `diff`."""
        path = self.folder / "other.jsonl"
        mqcore.branch(self.log, path, at=100, seed="other")
        mqcore.auto(path, turns=mqcore.replay(self.log).turn.number)
        return path

    @cached_property
    def shelf(self) -> Path:
        folder = self.folder / "shelf"
        folder.mkdir()
        for number in range(self.games):
            game = mqcore.Game.new(seed=self.seed + number, pack=self.pack)
            game.auto()
            game.save(folder / f"{number}.jsonl")
        return folder

    @cached_property
    def fight(self) -> int:
        """The event at which the game's last fight starts."""
        return mqcore.find(self.log, "event.type == fight_started", every=True).matches[-1].event.seq

    @cached_property
    def start(self) -> int:
        """The last few actions begin here."""
        return self.last - 30 * self.scale

    @cached_property
    def scenario(self) -> Path:
        path = self.folder / "scenario.toml"
        mqcore.extract(self.log, path, start=self.start, pack=self.pack)
        return path

    @cached_property
    def box(self) -> Path:
        """The pack, with 10 cards of one's own."""
        cards = (
            f'[monsters.monster-{n}]\nlevel = {1 + n % 9}\nbad = [{{ do = "hurt", n = 1 }}]\n'
            f'[items.item-{n}]\nvalue = 100\nslot = "hand"\nbonus = {1 + n % 3}\n'
            for n in range(5 * self.scale)
        )
        path = self.folder / "box.toml"
        path.write_text(f'extends = "{self.pack}"\n{"".join(cards)}', encoding="utf-8")
        return path

    @cached_property
    def cards(self) -> str:
        return self.pack if self.scale == 1 else os.fspath(self.box)

    @cached_property
    def question(self) -> str:
        return " ".join(["may I play a potion after the monster has rolled"] * self.scale)


class Job(NamedTuple):
    words: str
    """Each `{name}` is that attribute of `Inputs`."""
    function: Callable[[Inputs], object] | None = None
    statuses: tuple[int, ...] = (0,)


JOBS: Final = (
    Job("--help"),
    Job("new {new} --seed 1 --pack {cards}", lambda on: mqcore.new_game(on.new, seed=1, pack=on.cards)),
    Job("moves {log}", lambda on: mqcore.moves(on.log)),
    Job("do {copy} {action}", lambda on: mqcore.do(on.copy, on.action)),
    Job("undo {copy} --reroll", lambda on: mqcore.undo(on.copy, reroll=True)),
    Job("define {copy} {box}", lambda on: mqcore.define(on.copy, on.box)),
    Job("auto {copy} --turns {games}", lambda on: mqcore.auto(on.copy, turns=on.games)),
    Job("play {copy} --bots none"),
    Job("replay {log}", lambda on: mqcore.replay(on.log)),
    Job("get {log} red.strength", lambda on: mqcore.get(on.log, "red.strength")),
    Job("log {log}", lambda on: [*mqcore.story(on.log)]),
    Job("view {log} -o {new}"),
    Job("branch {log} --at {last} -o {new}", lambda on: mqcore.branch(on.log, on.new, at=on.last)),
    Job(
        "rebase {log} -o {new} --set boss.level=999",
        lambda on: mqcore.rebase(on.log, on.new, settings=["boss.level=999"]),
    ),
    Job("diff {log} {other}", lambda on: mqcore.diff(on.log, on.other), statuses=(1,)),
    Job("why {log} {last}", lambda on: mqcore.why(on.log, on.last)),
    Job("blame {log} red.strength", lambda on: mqcore.blame(on.log, "red.strength")),
    Job("find {log} any.strength>=5 --all", lambda on: mqcore.find(on.log, "any.strength>=5", every=True)),
    Job("verify {log}", lambda on: mqcore.verify(on.log)),
    Job("tree {shelf}", lambda on: mqcore.tree(on.shelf)),
    Job("export {shelf} -o {new}", lambda on: mqcore.export(on.shelf, on.new)),
    Job("judge {scenario}", lambda on: mqcore.judge(on.scenario)),
    Job("solve {log}@{fight}", lambda on: mqcore.solve(on.log, on.fight), statuses=(0, 1)),
    Job("extract {log} --from {start} -o {new}", lambda on: mqcore.extract(on.log, on.new, start=on.start)),
    Job("scenario {new}"),
    Job(
        "cover {new} --pack {box} --own --write",
        lambda on: mqcore.cover(on.new, pack=on.box, own=True, write=True),
    ),
    Job("rules {question}", lambda on: mqcore.find_rules(on.question)),
    Job("cards wand --pack {cards}", lambda on: mqcore.find_cards("wand", on.cards)),
    Job(
        "sim --games {games} --pack {pack} --seed {seed}",
        lambda on: mqcore.simulate(on.games, pack=on.pack, seed=on.seed),
    ),
    Job("review {log}", lambda on: mqcore.review(on.log)),
)
"""`step` and `serve` run until they are stopped, and have rows of their own in `python -m benchmarks`."""


def _cpu() -> float:
    """Milliseconds, of this process and of all that it has waited for."""
    used = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    return sum(usage.ru_utime + usage.ru_stime for usage in used) * 1000


def _timed(work: Callable[[], object], before: Callable[[], None] = lambda: None) -> Side:
    def side() -> float:
        before()
        start = _cpu()
        work()
        return _cpu() - start

    return side


_FLOOR: Final = _timed(lambda: run(sys.executable, "-c", "import click, msgspec"))


def _floors(work: Side, rounds: int) -> float:
    """The first run warms the caches, and counts only where it is too long for them to matter."""
    if (first := work()) > _LONG_ENOUGH:
        return first / measure((_FLOOR, _FLOOR), 3).work
    return measure((work, _FLOOR), rounds).ratio


def _cell(job: Job, inputs: Inputs, rounds: int) -> str:
    words = shlex.split(job.words.format_map(inputs))
    cell = f"{_floors(_timed(lambda: run(MQ, *words, statuses=job.statuses), inputs.reset), rounds):.1f}"
    if function := job.function:
        cell += f" ({_floors(_timed(lambda: function(inputs), inputs.reset), rounds):.1f})"
    return cell


@click.command()
@click.argument("names", nargs=-1)
@click.option("--rounds", type=click.IntRange(min=1), default=5, help="How often to run each: 5 by default.")
@click.option("--seed", default=100, help="The first of the games' seeds.")
def main(names: tuple[str, ...], rounds: int, seed: int) -> None:
    """Time every command, or those named, in multiples of the CPU of importing click and msgspec."""
    click.echo(f"The floor is {measure((_FLOOR, _FLOOR), rounds).work:.0f} ms. Functions are in brackets.\n")
    with TemporaryDirectory() as folder:
        columns = [
            Inputs(Path(folder, f"{pack}-{scale}"), pack, scale, seed) for scale in SCALES for pack in PACKS
        ]
        click.echo(f"| Command | {' | '.join(f'`{on.pack}`, {on.scale}×' for on in columns)} |")
        click.echo("|---" * (1 + len(columns)) + "|")
        for job in JOBS:
            if (name := job.words.split()[0]) in (names or (name,)):
                click.echo(f"| `{name}` | {' | '.join(_cell(job, on, rounds) for on in columns)} |")


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.commands")
