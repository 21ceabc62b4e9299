"""How syrupy keeps a transcript: as a text file of its own, compared line by line."""

import glob
from collections.abc import Callable, Iterator
from difflib import unified_diff
from itertools import islice
from pathlib import Path
from typing import Any, Final

import pytest
from syrupy.data import SnapshotCollections
from syrupy.extensions.base import SnapshotCollectionStorage
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.types import SerializedData

from mqcore.testing.facts import MARK

DIFF_LINES: Final = 60
"""Once a game has gone another way, all the rest of it differs. The cause is at the top."""


def is_log(case: Path) -> bool:
    return case.name.lower().endswith((".jsonl", ".jsonl.gz"))


class TranscriptExtension(SingleFileSnapshotExtension):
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
