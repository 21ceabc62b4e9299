"""Makes a test of each scenario and log in the folders that a project names, with a golden file in syrupy."""

import glob
import os
from collections.abc import Callable, Iterator, Sequence
from difflib import unified_diff
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, Final

import pytest
from syrupy.assertion import SnapshotAssertion
from syrupy.data import SnapshotCollections
from syrupy.extensions.base import SnapshotCollectionStorage
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.types import SerializedData

from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.scenario.files import holds_scenario
from mqcore.storage.files.toml import Document
from mqcore.storage.packs.doubts import read_over, refuse_doubts
from mqcore.storage.packs.load import pack_named_in
from mqcore.testing.transcript import MARK, Transcript, log_transcript, scenario_transcript
from mqcore.text.errors import explain

_PACK: Final = pytest.StashKey[Pack | None]()

DIFF_LINES: Final = 60
"""Once a game has gone another way, all the rest of it differs. The cause is at the top."""


class Folders:
    """The part of the plugin that is registered only in a project that asks for it."""

    def __init__(self, config: pytest.Config, folders: Sequence[Path]) -> None:
        self._folders = [Path(os.path.abspath(folder)) for folder in folders]
        shield_golden_files(config)
        config.stash[_PACK] = _named_pack(config)
        if config.args_source == pytest.Config.ArgsSource.TESTPATHS:
            # A folder is named once: it need not be in `testpaths` as well.
            for folder in sorted(self._folders):
                if not any(folder.is_relative_to(config.rootpath / path) for path in config.args):
                    config.args.append(str(folder))

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
        if file_path.name.startswith(".") or not any(map(file_path.is_relative_to, self._folders)):
            return None
        if is_log(file_path) or holds_scenario(str(file_path)):
            return Case.from_parent(parent, path=file_path)
        return None


def _named_pack(config: pytest.Config) -> Pack | None:
    """A built-in pack, or a path from the configuration's file, as for `mq_folders`."""
    if not (name := config.getini("mq_pack")):
        return None
    try:
        sources: list[Document] = []
        pack = pack_named_in(str(config.inipath or config.rootpath / "pytest.ini"), name, "mq_pack", sources)
        refuse_doubts(read_over(sources, pack, {}))
        return pack
    except BadInput as error:
        raise pytest.UsageError(explain(error)) from None


class Case(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        # syrupy keeps track of functions only, and names each snapshot after its function.
        test = story if is_log(self.path) else ruling
        yield CaseTest.from_parent(self, name=test.__name__, callobj=test)


class CaseTest(pytest.Function):
    def reportinfo(self) -> tuple[Path, int, str]:
        """Reports point to the scenario or log, rather than to this module."""
        return self.path, 0, self.path.name


def ruling(snapshot: SnapshotAssertion, request: pytest.FixtureRequest) -> None:
    _compare(partial(scenario_transcript, request.path), snapshot)


def story(snapshot: SnapshotAssertion, request: pytest.FixtureRequest) -> None:
    pack = request.config.stash[_PACK]
    _compare(partial(log_transcript, request.path, pack=pack), snapshot)


def _compare(transcribe: Callable[[], Transcript], snapshot: SnapshotAssertion) -> None:
    # The fixture itself gets the extension too. Its default one would take other golden files for litter.
    golden = snapshot(extension_class=TranscriptExtension).use_extension(TranscriptExtension)
    try:
        transcript = transcribe()
    except BadInput as error:
        transcript = Transcript("", (explain(error),))
    if transcript.failures:
        # A case that fails by its own standard is never recorded as right.
        golden.update_snapshots = golden.update_new_snapshots_only = False
    # Even a case that cannot be read is compared, or syrupy would take its golden file for unused.
    matches = golden == transcript.text
    if transcript.failures:
        has_diff = transcript.text and golden.executions[0].recalled_data and not matches
        diff = [*golden.get_assert_diff(), ""] if has_diff else []
        pytest.fail("\n".join([*diff, *transcript.failures]), pytrace=False)
    if not matches:
        result = golden.executions[0]
        is_new = result.recalled_data is None and result.exception is None
        diff = [f"{result.snapshot_location} does not exist yet."] if is_new else golden.get_assert_diff()
        advice = "To accept this run's transcript, run pytest --snapshot-update, and read what it writes."
        pytest.fail("\n".join([*diff, "", advice]), pytrace=False)


def is_log(case: Path) -> bool:
    return case.name.lower().endswith((".jsonl", ".jsonl.gz"))


class TranscriptExtension(SingleFileSnapshotExtension):
    """How syrupy keeps a transcript: as a text file of its own, compared line by line."""

    file_extension = "txt"
    _write_mode = WriteMode.TEXT

    def discover_snapshots(self, **where: Any) -> SnapshotCollections:
        """Other text files there are the snapshots of the project's own tests."""
        return _those(super().discover_snapshots(**where), _is_golden)

    def diff_lines(self, serialized_data: SerializedData, snapshot_data: SerializedData) -> Iterator[str]:
        golden, now = str(snapshot_data).splitlines(), str(serialized_data).splitlines()
        if golden and MARK not in golden[0]:
            yield "The golden file holds words, and not facts. Record it once more with --snapshot-update."
            return
        lines = unified_diff(golden, now, "golden file", "this run", n=2, lineterm="")
        yield from islice(lines, DIFF_LINES)
        if more := sum(1 for _ in lines):
            yield f"... and {more:,} more lines"


def shield_golden_files(config: pytest.Config) -> None:
    """Hide each golden file that has a case from all of syrupy's extensions, for this run.

    Any of them takes a file for litter if no test of the run has used it, and an update deletes it.
    """
    discover = SnapshotCollectionStorage.discover_snapshots

    def discover_the_rest(storage: SnapshotCollectionStorage, **where: Any) -> SnapshotCollections:
        return _those(discover(storage, **where), lambda file: not (_is_golden(file) and _has_case(file)))

    patch = pytest.MonkeyPatch()
    patch.setattr(SnapshotCollectionStorage, "discover_snapshots", discover_the_rest)
    config.add_cleanup(patch.undo)


def _those(found: SnapshotCollections, is_wanted: Callable[[Path], bool]) -> SnapshotCollections:
    wanted = SnapshotCollections()
    for collection in found:
        if is_wanted(Path(collection.location)):
            wanted.add(collection)
    return wanted


def _is_golden(file: Path) -> bool:
    return file.name in ("ruling.txt", "story.txt")


def _has_case(golden: Path) -> bool:
    """The golden file of `FOLDER/NAME.toml` is `FOLDER/__snapshots__/NAME/ruling.txt`."""
    cases = golden.parents[2].glob(f"{glob.escape(golden.parent.name)}.*")
    is_of_its_kind = is_log if golden.stem == "story" else _is_toml
    return any(case.stem == golden.parent.name and is_of_its_kind(case) for case in cases)


def _is_toml(case: Path) -> bool:
    return case.name.lower().endswith((".toml", ".toml.gz"))
