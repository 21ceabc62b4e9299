"""How syrupy keeps a transcript: as a text file of its own, compared line by line."""

import glob
from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice
from pathlib import Path
from typing import Any, Final

from syrupy.data import SnapshotCollections
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.types import SerializedData

DIFF_LINES: Final = 60
"""Once a game has gone another way, all the rest of it differs. The cause is at the top."""


def is_log(case: Path) -> bool:
    return case.name.lower().endswith((".jsonl", ".jsonl.gz"))


class TranscriptExtension(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT

    def discover_snapshots(self, **where: Any) -> SnapshotCollections:
        """Only those whose case is gone. syrupy would delete the golden file of a case that was not run."""
        orphans = SnapshotCollections()
        for collection in super().discover_snapshots(**where):
            if _is_orphan(Path(collection.location)):
                orphans.add(collection)
        return orphans

    def diff_lines(self, serialized_data: SerializedData, snapshot_data: SerializedData) -> Iterator[str]:
        golden, now = str(snapshot_data).splitlines(), str(serialized_data).splitlines()
        lines = unified_diff(golden, now, "golden file", "this run", n=2, lineterm="")
        yield from islice(lines, DIFF_LINES)
        if more := sum(1 for _ in lines):
            yield f"... and {more:,} more lines"


def _is_orphan(golden: Path) -> bool:
    """The golden file of `FOLDER/NAME.toml` is `FOLDER/__snapshots__/NAME/ruling.txt`."""
    if golden.name not in ("ruling.txt", "story.txt"):
        return False
    cases = golden.parents[2].glob(f"{glob.escape(golden.parent.name)}.*")
    return not any(
        case.stem == golden.parent.name and is_log(case) == (golden.stem == "story") for case in cases
    )
