"""The pack that a log holds, for commands that take a log wherever they take a pack."""

import io
import os
from contextlib import suppress

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.storage.files.reading import STDIN, Content, Source, open_source
from mqcore.storage.log.reader import Log, Notify, warn_in_python
from mqcore.storage.packs.load import load_pack


def pack_in(source: Source, notify: Notify = warn_in_python, *, for_new_game: bool = False) -> Pack:
    """As `load_pack`, or a log's pack as it stands at the log's end."""
    if _is_log(source):
        return Log(source, notify=notify).state().pack
    return load_pack(source, for_new_game=for_new_game)


def _is_log(source: Source) -> bool:
    """It only peeks, since standard input cannot be read twice. No TOML begins with a brace."""
    if source != STDIN and not os.path.isfile(source):
        return False
    with suppress(BadInput), open_source(source) as file:
        if isinstance(file, io.BufferedReader):
            start = file.peek()
        else:
            start = file.read(io.DEFAULT_BUFFER_SIZE)
            file.seek(0)
        return next(iter(Content(io.BytesIO(start), limits.LOG_BYTES))).lstrip().startswith(b"{")
    return False
