"""Makes a test of each scenario and log in the folders that a project names, and sums up what has changed."""

import os
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, NamedTuple, cast

import pytest
from syrupy.assertion import SnapshotAssertion

from mqcore.model.errors import BadInput
from mqcore.model.events import GameStarted
from mqcore.model.pack import Pack
from mqcore.model.words import DECKS
from mqcore.reducers.evolve import evolve
from mqcore.scenario.files import holds_scenario
from mqcore.scenario.load import named_pack, read_scenario
from mqcore.storage.files.toml import Document, read_toml
from mqcore.storage.log.reader import Log, is_log_name
from mqcore.storage.packs.doubts import read_over, refuse_doubts
from mqcore.storage.packs.load import built_in, no_cards, pack_named_in
from mqcore.testing import golden_files
from mqcore.testing.causes import Baseline, Cause, summary
from mqcore.testing.golden_files import TranscriptExtension
from mqcore.testing.rerun import LogCase, ScenarioCase
from mqcore.testing.transcript import Transcript, log_transcript, scenario_transcript
from mqcore.text.errors import explain

OWN: Final = "own"
DIFF_LINES: Final = 60
EXPLAINED_DIFF_LINES: Final = 12
"""Where the summary will name the cause."""

_CAUSES: Final = "mq-causes"
_WHICH_PACK: Final = (
    "This log was made with a pack of your own, and would pass whatever became of that pack's file.\n"
    'In pytest\'s configuration, set mq_pack = "PATH/TO/PACK.toml" to check logs against that file,\n'
    'or mq_pack = "own" to check each against its own copy.'
)


class _LogsPack(NamedTuple):
    """What `mq_pack` says. With `own`, it has no pack."""

    pack: Pack | None = None
    sources: Sequence[Document] = ()


_PACK: Final = pytest.StashKey[_LogsPack | None]()


class Folders:
    """The part of the plugin that is registered only in a project that asks for it."""

    def __init__(self, config: pytest.Config, folders: Sequence[Path]) -> None:
        self._folders = [Path(os.path.abspath(folder)) for folder in folders]
        self._causes: dict[bool, dict[str, Sequence[Cause]]] = {False: {}, True: {}}
        """By whether the case has passed, as it does when its change is accepted."""
        self._stuck = 0
        """How many of those that failed cannot be accepted."""
        self._orphans: list[str] = []
        golden_files.shield_golden_files(config)
        config.stash[_PACK] = _named_pack(config)
        if config.args_source == pytest.Config.ArgsSource.TESTPATHS:
            # A folder is named once: it need not be in `testpaths` as well.
            for folder in sorted(self._folders):
                if not any(folder.is_relative_to(config.rootpath / path) for path in config.args):
                    config.args.append(str(folder))

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path.name.startswith(".") or not any(map(file_path.is_relative_to, self._folders)):
            return None
        if is_log_name(file_path.name) or holds_scenario(str(file_path)):
            return Case.from_parent(parent, path=file_path)
        return None

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.when == "call" and (found := dict(report.user_properties).get(_CAUSES)):
            causes, is_stuck = cast(tuple[list[Cause], bool], found)
            self._causes[report.passed][report.nodeid.partition("::")[0]] = causes
            self._stuck += is_stuck

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        """Syrupy looks for unused files only beside tests that ran, and a folder may have none left."""
        config, option = session.config, session.config.option
        if (
            hasattr(config, "workerinput")
            or option.collectonly
            or getattr(option, "disable_unused_snapshots", 0)
        ):
            return
        asked = [config.invocation_params.dir / word.partition("::")[0] for word in config.args]
        within = [Path(os.path.abspath(path)) for path in asked]
        found = golden_files.orphans(
            self._folders, getattr(option, "snapshot_dirname", None) or "__snapshots__"
        )
        if not (found := [file for file in found if any(map(file.parents[2].is_relative_to, within))]):
            return
        names = [os.path.relpath(file, config.rootpath) for file in found if file.suffix == ".txt"]
        counted = f"{len(names)} snapshot{'s' * (len(names) != 1)} unused, since the case is gone"
        if option.update_snapshots and not getattr(option, "no_cleanup", False):
            golden_files.delete(found)
            self._orphans = [f"{counted}, and now deleted:", *names] if names else []
            if session.exitstatus == pytest.ExitCode.NO_TESTS_COLLECTED:
                session.exitstatus = pytest.ExitCode.OK
        elif names:
            self._orphans = [f"{counted}. To delete, run pytest --snapshot-update:", *names]
            is_green = session.exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED)
            if is_green and not (option.warn_unused_snapshots or option.update_snapshots):
                session.exitstatus = pytest.ExitCode.TESTS_FAILED

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: Any) -> Generator[None, None, None]:
        """After pytest's own list of failures, so that it is the last thing on the screen."""
        yield
        failed = [*summary(self._causes[False])]
        if self._stuck:
            failed.append(
                f"{self._stuck:,} cannot be accepted: see above. Mend each or, if mq cover wrote it, "
                "delete it and run mq cover --write."
            )
        if self._stuck < len(self._causes[False]):
            failed.append(f"To accept {'the rest' if self._stuck else 'all of it'}: pytest --snapshot-update")
        sections = {
            "golden files with no case": self._orphans,
            "accepted, by cause": [*summary(self._causes[True])],
            "what changed, by cause": failed,
        }
        for title, lines in sections.items():
            if lines:
                terminalreporter.write_sep("=", f"mq: {title}")
                terminalreporter.write_line("\n".join(lines))


def _named_pack(config: pytest.Config) -> _LogsPack | None:
    """A built-in pack, or a path from the configuration's file, as for `mq_folders`."""
    # An .ini file keeps the quotes that a TOML file needs.
    if not (name := config.getini("mq_pack").strip("\"'")):
        return None
    ini = config.inipath or config.rootpath / "pytest.ini"
    if name == OWN and not ini.with_name(OWN).is_file():
        return _LogsPack()
    try:
        sources: list[Document] = []
        pack = pack_named_in(str(ini), name, "mq_pack", sources)
        refuse_doubts(read_over(sources, pack, {}))
        return _LogsPack(pack, sources)
    except BadInput as error:
        raise pytest.UsageError(explain(error)) from None


class Case(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        # syrupy keeps track of functions only, and names each snapshot after its function.
        test = story if is_log_name(self.path.name) else ruling
        yield CaseTest.from_parent(self, name=test.__name__, callobj=test)


class CaseTest(pytest.Function):
    def reportinfo(self) -> tuple[Path, int, str]:
        """Reports point to the scenario or log, rather than to this module."""
        return self.path, 0, self.path.name


def ruling(snapshot: SnapshotAssertion, request: pytest.FixtureRequest) -> None:
    def causes(golden: Path, is_playable: bool) -> Iterator[Cause]:
        sources: list[Document] = []
        pack = named_pack(read_toml(request.path), sources)
        return Baseline(golden, pack, sources).causes(ScenarioCase(scenario) if is_playable else None)

    def keep(golden: Path) -> None:
        sources = scenario.sources[:-1]
        Baseline(golden, scenario.base, sources).keep(ScenarioCase(scenario).cards if sources else ())

    try:
        transcript = scenario_transcript(scenario := read_scenario(request.path))
    except BadInput as error:
        transcript = Transcript("", (explain(error),))
    _compare(transcript, snapshot, request, causes, keep)


def story(snapshot: SnapshotAssertion, request: pytest.FixtureRequest) -> None:
    named = request.config.stash[_PACK]
    pack, sources = named or _LogsPack()

    def baseline(golden: Path) -> Baseline:
        own = cast(GameStarted, next(Log(request.path).events(0))).pack
        return Baseline(golden, pack or own, sources, own)

    def causes(golden: Path, is_playable: bool) -> Iterator[Cause]:
        return baseline(golden).causes(LogCase(Log(request.path), pack) if is_playable else None)

    try:
        transcript = log_transcript(request.path, pack)
        if not named and _has_users_pack(cast(GameStarted, next(Log(request.path).events(0)))):
            transcript = Transcript(transcript.text, (*transcript.failures, _WHICH_PACK))
    except BadInput as error:
        transcript = Transcript("", (explain(error),))
    _compare(transcript, snapshot, request, causes, lambda golden: baseline(golden).keep())


def _has_users_pack(start: GameStarted) -> bool:
    """A scenario's log also holds the cards that the scenario defines, which no other file has."""
    pack = start.pack
    if start.position is None:
        return pack not in built_in()
    state = evolve(None, start)
    bases = [
        base for base in (*built_in(), no_cards()) if (base.name, base.settings) == (pack.name, pack.settings)
    ]
    undrawn = {card for deck in DECKS for card in state.pile(deck).left} & pack.definition.keys()
    return not any(
        all(base.definition.get(card) == pack.definition[card] for card in undrawn) for base in bases
    )


def _compare(
    transcript: Transcript,
    snapshot: SnapshotAssertion,
    request: pytest.FixtureRequest,
    find_causes: Callable[[Path, bool], Iterator[Cause]],
    keep_baseline: Callable[[Path], None],
) -> None:
    # The fixture itself gets the extension too. Its default one would take other golden files for litter.
    golden = snapshot(extension_class=TranscriptExtension).use_extension(TranscriptExtension)
    if transcript.failures:
        # A case that fails by its own standard is never recorded as right.
        golden.update_snapshots = golden.update_new_snapshots_only = False
    passes = golden == transcript.text
    result = golden.executions[0]
    file, causes = Path(result.snapshot_location), list[Cause]()
    has_changed = result.recalled_data is not None and (result.updated or not passes)
    if has_changed:
        with suppress(BadInput):
            causes += find_causes(file, bool(transcript.text))
        if causes or not transcript.failures:
            request.node.user_properties.append((_CAUSES, ([*map(tuple, causes)], bool(transcript.failures))))
    if golden.update_snapshots or result.created:
        keep_baseline(file)
    if passes and not transcript.failures:
        return
    if result.recalled_data is None and result.exception is None:
        diff = [] if transcript.failures else [f"{file} does not exist yet."]
    else:
        diff = golden.get_assert_diff() if transcript.text and not passes else []
    if more := len(diff[(shown := EXPLAINED_DIFF_LINES if causes else DIFF_LINES) :]):
        diff[shown:] = [f"... and {more:,} more lines"]
    advice = "To accept this run's transcript, run pytest --snapshot-update, and read what it writes."
    pytest.fail("\n".join([*diff, *(transcript.failures or [advice] * (not causes))]), pytrace=False)
