"""How syrupy keeps a transcript: as a text file of its own, compared line by line."""

from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice
from typing import Final

from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode
from syrupy.types import SerializedData

DIFF_LINES: Final = 60
"""Once a game has gone another way, all the rest of it differs. The cause is at the top."""


class TranscriptExtension(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT

    def diff_lines(self, serialized_data: SerializedData, snapshot_data: SerializedData) -> Iterator[str]:
        golden, now = str(snapshot_data).splitlines(), str(serialized_data).splitlines()
        lines = unified_diff(golden, now, "golden file", "this run", n=2, lineterm="")
        yield from islice(lines, DIFF_LINES)
        if more := sum(1 for _ in lines):
            yield f"... and {more:,} more lines"
