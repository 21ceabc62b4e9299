"""A suite that `mq cover` writes, beside 20 whole games as golden files.

The changes are made to the pack's file, and read by the loader, as a designer's are. They are not those by
which `mq cover` judges itself.
"""

import re
import sys
from collections.abc import Iterator
from copy import deepcopy
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, Final, NamedTuple

import mqcore
from benchmarks.fixtures import Fixtures
from benchmarks.measuring import Pair, Row, milliseconds
from benchmarks.processes import MQ, run
from mqcore.model.pack import Pack
from mqcore.storage.log.reader import Log
from mqcore.storage.packs.load import load_pack
from mqcore.storage.packs.origins import keyed
from mqcore.storage.packs.writing import definition_table, name_from, to_toml
from mqcore.testing.rerun import Edit, LogCase
from mqcore.testing.transcript import scenario_transcript

_GAMES: Final = 20
_LEFT_OUT: Final = {"monsters": ("levels", "treasures", "dice", "copies"), "items": ("copies",)}
"""Numbers that are 1 unless they are given."""


class _Project(NamedTuple):
    folder: Path
    pack: Path
    base: str

    def change(self, tables: dict[str, Any]) -> None:
        self.pack.write_text(to_toml({"extends": self.base} | tables), "utf-8")


@cache
def _project(folder: Path, pack: str) -> _Project:
    (games := folder / "designer" / "games").mkdir(parents=True)
    project = _Project(games.parent, games.parent / "pack.toml", name_from(str(games.parent), pack))
    project.change({})
    mqcore.cover(project.folder / "cases", pack=project.pack, write=True)
    for seed in range(_GAMES):
        game = mqcore.Game.new(players=2 + seed % 3, seed=f"golden-{seed}", pack=project.pack)
        game.auto(turns=200)
        game.save(games / f"{seed}.jsonl")
    return project


def _numbers(node: Any, rng: Random, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], object]]:
    """Each number, also in a condition, with another in its place: a step or two up or down."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, dict | list):
            yield from _numbers(value, rng, (*path, key))
        elif type(value) is int:
            yield (*path, key), value + rng.choice((-1, 1, 1, 2)) * (100 if abs(value) >= 100 else 1)
        elif key in ("if", "only-if"):
            for found in re.finditer(r"(?<= )\d+(?= |$)", value):
                other = int(found[0]) + rng.choice((-1, 1))
                yield (*path, key), f"{value[: found.start()]}{other}{value[found.end() :]}"


def _mutants(project: _Project) -> Iterator[tuple[str, str, Pack]]:
    """Each that a pack may say. It is in the project's file until the next is asked for."""
    project.change({})
    rng = Random(0)
    for card, subject in keyed(load_pack(project.pack)):
        section = subject.partition(".")[0]
        table = dict.fromkeys(_LEFT_OUT.get(section, ()), 1) | definition_table(card)
        for path, value in _numbers(table, rng):
            node = changed = deepcopy(table)
            for key in path[:-1]:
                node = node[key]
            node[path[-1]] = value
            project.change({section: {card.id: changed}})
            try:
                pack = load_pack(project.pack, for_new_game=True)
            except mqcore.BadInput:
                continue
            yield subject, f"{'.'.join(map(str, path))} = {value}", pack
    project.change({})


def _facts(case: Path) -> object:
    try:
        return scenario_transcript(case)
    except mqcore.BadInput as error:
        return error.reason


def _caught(fixtures: Fixtures) -> Pair:
    project = _project(fixtures.folder, fixtures.pack)
    golden = {case: _facts(case) for case in sorted((project.folder / "cases").iterdir())}
    games = [LogCase(Log(log), load_pack(project.pack)) for log in (project.folder / "games").iterdir()]
    by_suite, by_games = [], []
    for subject, told, pack in _mutants(project):
        name = subject.partition(".")[2]
        own = (case for case in golden if case.name.startswith(f"{name}--"))
        by_suite.append(any(_facts(case) != golden[case] for case in own))
        if len(by_suite) % 10 == 0:
            edit = Edit(subject, pack.definition[name])
            by_games.append(any(next(game.changes(edit), None) for game in games))
        if not by_suite[-1]:
            print(f"Not caught: {subject}: {told}", file=sys.stderr)
    print(f"{sum(by_suite):,} of {len(by_suite):,} caught, by {len(golden):,} cases", file=sys.stderr)
    return lambda: 100 * sum(by_suite) / len(by_suite), lambda: 100 * sum(by_games) / len(by_games)


def _pytest(project: _Project, folder: str, *words: str) -> None:
    options = ("-c", project.folder / "pytest.ini", "-o", f"mq_folders={folder}", "-o", "mq_pack=pack.toml")
    run(sys.executable, "-m", "pytest", "-q", *options, project.folder / folder, *words)


def _running(fixtures: Fixtures) -> Pair:
    project = _project(fixtures.folder, fixtures.pack)
    (project.folder / "pytest.ini").write_text("[pytest]\n")
    for folder in ("cases", "games"):
        _pytest(project, folder, "--snapshot-update")
    return milliseconds(partial(_pytest, project, "cases")), milliseconds(partial(_pytest, project, "games"))


def _writing(fixtures: Fixtures) -> Pair:
    project, numbers = _project(fixtures.folder, fixtures.pack), iter(range(1000))
    return (
        milliseconds(
            lambda: run(
                MQ, "cover", project.folder / f"new-{next(numbers)}", "--pack", project.pack, "--write"
            )
        ),
        milliseconds(lambda: run(MQ, "cover", project.folder / "cases", "--pack", project.pack)),
    )


ROWS: Final = (
    Row("cover-mutants", "changes caught by the suite", "by 20 games, of each tenth", "%", _caught, rounds=1),
    Row("cover-pytest", "pytest on the suite", "on 20 games", "ms", _running, rounds=3),
    Row("cover-write", "mq cover --write, from nothing", "mq cover on the suite", "ms", _writing, rounds=1),
)
