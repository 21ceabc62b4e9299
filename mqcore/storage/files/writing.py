"""Writes new files so that they appear whole or not at all."""

import errno
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

from mqcore.model.errors import BadInput
from mqcore.storage.files.reading import STDIN, Source, source_name


def write_new(path: Source, data: bytes | Iterable[bytes], force: bool = False) -> None:
    """Put the data on disk under this name. Without `force`, of several writers only one succeeds."""
    name = os.fspath(path)
    check_vacant(path, force)
    target = os.path.realpath(name)
    folder = os.path.dirname(target)
    draft = os.path.join(folder, f".mq-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            file.writelines([data] if isinstance(data, bytes) else data)
            file.flush()
            os.fsync(file.fileno())
        if force:
            os.replace(draft, target)
        else:
            _claim(draft, target)
        _sync_folder(folder)
    except FileExistsError:
        raise BadInput("file.exists").at(name) from None
    except OSError as error:
        raise unwritable(error).at(name) from None
    finally:
        with suppress(OSError):
            os.unlink(draft)


def check_vacant(path: Source, force: bool = False) -> None:
    """Raise what `write_new` would about the name, for a caller with long work to do first."""
    name = os.fspath(path)
    if path == STDIN or not name:
        raise BadInput("file.needs-name")
    if os.path.isdir(name) or not os.path.basename(name):
        raise BadInput("file.folder").at(name)
    if os.path.exists(name) and not os.path.isfile(name):
        raise BadInput("file.special").at(name)
    if os.path.lexists(name) and not force:
        raise BadInput("file.exists").at(name)


def would_overwrite(path: Source, source: str) -> bool:
    """Whether the path is the source, as `source_name` has it, by any link, spelling or redirection."""
    with suppress(OSError, ValueError, AttributeError):
        read = sys.stdin.fileno() if source == source_name(STDIN) else source
        return os.path.samestat(os.stat(read), os.stat(path))
    return False


def encodable(text: str) -> str:
    """The text with `?` for the bytes that an argument or a file's name can hold, and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def check_encodable(text: str | None) -> None:
    """Refuse what would not be stored as it was typed, as from a terminal in another encoding."""
    if text and text != encodable(text):
        raise BadInput("playing.not-text", text=encodable(text))


def unwritable(error: OSError) -> BadInput:
    """The error for a write that the system refused."""
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT | errno.EFBIG:
            return BadInput("file.disk-full", cause=error.strerror)
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return BadInput("file.read-only")
        case errno.ENOENT | errno.ENOTDIR:
            return BadInput("file.no-folder")
        case _:
            return BadInput("file.unwritable", cause=error.strerror)


def _claim(draft: str, target: str) -> None:
    """Give the draft its name unless the name is taken. A link does both in one step."""
    try:
        os.link(draft, target)
    except FileExistsError:
        raise
    except OSError:
        # FAT and some network drives have no links. There the name is reserved first.
        open(target, "xb").close()
        try:
            os.replace(draft, target)
        except OSError:
            os.unlink(target)
            raise


def _sync_folder(folder: str) -> None:
    """Make the new name last. Windows and some file systems cannot, and the file is in place by now."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
