"""Golden files in syrupy: how they are kept and compared, and those whose case is gone."""

import glob
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import unified_diff
from pathlib import Path
from typing import Any, Final

import pytest
from syrupy.data import SnapshotCollections
from syrupy.extensions.base import SnapshotCollectionStorage
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.types import SerializedData

from mqcore.storage.log.reader import is_log_name
from mqcore.testing.causes import KEPT
from mqcore.testing.transcript import MARK

_NAMES: Final = {f"{test}{ending}" for test in ("ruling", "story") for ending in (".txt", KEPT)}


class TranscriptExtension(SingleFileSnapshotExtension):
    """How syrupy keeps a transcript: as a text file of its own, compared line by line."""

    file_extension = "txt"
    _write_mode = WriteMode.TEXT

    def discover_snapshots(self, **where: Any) -> SnapshotCollections:
        """`orphans` finds those that are unused. Other text files are the project's own snapshots."""
        return SnapshotCollections()

    def diff_lines(self, serialized_data: SerializedData, snapshot_data: SerializedData) -> Iterator[str]:
        golden, now = str(snapshot_data).splitlines(), str(serialized_data).splitlines()
        if golden and MARK not in golden[0]:
            yield "The golden file holds words, and not facts. Record it once more with --snapshot-update."
        else:
            yield from unified_diff(golden, now, "golden file", "this run", n=2, lineterm="")


def shield_golden_files(config: pytest.Config) -> None:
    """Hide the golden files from all of syrupy's extensions, for this run.

    Any of them takes a file for litter if no test of the run has used it, and an update deletes it.
    """
    discover = SnapshotCollectionStorage.discover_snapshots

    def discover_the_rest(storage: SnapshotCollectionStorage, **where: Any) -> SnapshotCollections:
        rest = SnapshotCollections()
        for collection in discover(storage, **where):
            if Path(collection.location).name not in _NAMES:
                rest.add(collection)
        return rest

    patch = pytest.MonkeyPatch()
    patch.setattr(SnapshotCollectionStorage, "discover_snapshots", discover_the_rest)
    config.add_cleanup(patch.undo)


def orphans(folders: Iterable[Path], dirname: str) -> list[Path]:
    """The golden file of `FOLDER/NAME.toml` is `FOLDER/__snapshots__/NAME/ruling.txt`."""
    found = []
    for snapshots in sorted({each for folder in folders for each in folder.rglob(glob.escape(dirname))}):
        cases = {(case.stem, _test_of(case.name)) for case in snapshots.parent.iterdir()}
        files = (file for file in sorted(snapshots.glob("*/*")) if file.name in _NAMES)
        found += [file for file in files if (file.parent.name, file.name.partition(".")[0]) not in cases]
    return found


def _test_of(name: str) -> str | None:
    return (
        "story" if is_log_name(name) else "ruling" if name.lower().endswith((".toml", ".toml.gz")) else None
    )


def delete(files: Iterable[Path]) -> None:
    for file in files:
        file.unlink()
        with suppress(OSError):  # Only folders that are now empty go.
            file.parent.rmdir()
            file.parents[1].rmdir()
