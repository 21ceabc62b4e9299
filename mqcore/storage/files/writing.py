"""Writes new files so that they appear whole or not at all."""

import errno
import os
import stat
import sys
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from typing import Final

from mqcore.model.errors import BadInput
from mqcore.storage.files.endings import finishing_with
from mqcore.storage.files.overwrite_guard import identity, touched
from mqcore.storage.files.reading import STDIN, Source, source_name

_NO_FULL_SYNC: Final = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.EINVAL, errno.ENOTTY)
"""How the file systems that lack F_FULLFSYNC, such as SMB and WebDAV, say so."""


def write_new(
    path: Source,
    data: bytes | Iterable[bytes],
    force: bool = False,
    secrets_of: str | None = None,
    *,
    private: bool = False,
) -> None:
    """Put the data on disk under this name. Without `force`, of several writers only one succeeds.

    A file that is replaced keeps its mode. A new one is as private as the file whose secrets it holds.
    A `private` one is its owner's alone, from the first byte.
    """
    pieces = [data] if isinstance(data, bytes) else data
    write_together([path], zip(pieces), force, secrets_of, private=private)


def write_together(
    paths: Sequence[Source],
    pieces: Iterable[Sequence[bytes]],
    force: bool = False,
    secrets_of: str | None = None,
    *,
    private: bool = False,
) -> None:
    """As `write_new`, for files in one folder, with a piece for each at a time.

    None gets its name until all are on disk.
    """
    for path in paths:
        check_vacant(path, force)
    targets = {os.fspath(path): os.path.realpath(path) for path in paths}
    drafts = {
        name: os.path.join(os.path.dirname(target), f".mq-{os.urandom(8).hex()}.tmp")
        for name, target in targets.items()
    }
    name = ""
    try:
        with finishing_with(lambda: _remove(*drafts.values())):
            with ExitStack() as stack:
                files = {}
                for name, draft in drafts.items():
                    opener = partial(
                        os.open, mode=0o600 if private else _mode_like(targets[name], secrets_of)
                    )
                    files[name] = stack.enter_context(open(draft, "xb", opener=opener))
                    if not private:
                        _inherit(draft, targets[name])
                for piece in pieces:
                    for name, data in zip(files, piece, strict=True):
                        files[name].write(data)
                for name in files:
                    files[name].flush()
                    sync_to_disk(files[name].fileno())
            # Again, since making the data may have read the very file.
            for path in paths:
                check_vacant(path, force)
            for name, draft in drafts.items():
                (os.replace if force else _claim)(draft, targets[name])
        touched().saved = name
        _sync_folder(os.path.dirname(targets[name]))
    except FileExistsError:
        raise BadInput("file.exists").at(name) from None
    except OSError as error:
        raise unwritable(error, name) from None


def sync_to_disk(descriptor: int) -> None:
    """Return once what was written would outlast a power cut. macOS's fsync stops at the drive's cache."""
    if sys.platform != "win32":
        import fcntl

        if hasattr(fcntl, "F_FULLFSYNC"):
            try:
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
                return
            except OSError as error:
                if error.errno not in _NO_FULL_SYNC:
                    raise
    os.fsync(descriptor)


def check_vacant(path: Source, force: bool = False) -> None:
    """Raise what `write_new` would about the name, for a caller with long work to do first."""
    name = os.fspath(path)
    if path == STDIN or not name:
        raise BadInput("file.needs-name")
    if os.path.isdir(name) or not os.path.basename(name):
        raise BadInput("file.folder").at(name)
    if os.path.exists(name) and not os.path.isfile(name):
        raise BadInput("file.special").at(name)
    if identity(name) in touched().inputs:
        raise BadInput("file.is-input").at(name)
    if os.path.lexists(name) and not force:
        raise BadInput("file.exists").at(name)
    if os.path.exists(name):
        check_writable(name)


def make_folder(name: str) -> None:
    try:
        os.makedirs(name, exist_ok=True)
    except OSError as error:
        raise unwritable(error, name) from None


def check_writable(name: str) -> None:
    """The system would let root write to a read-only file, and anyone replace it. Its owner meant neither."""
    if not os.stat(name).st_mode & 0o222 or not os.access(name, os.W_OK):
        raise BadInput("file.read-only").at(name)


def would_overwrite(path: Source, source: str) -> bool:
    """Whether the path is the source, as `source_name` has it, by any link, spelling or redirection."""
    read = sys.stdin if source == source_name(STDIN) else source
    return bool(read and (found := identity(read)) and found == identity(os.fspath(path)))


def encodable(text: str) -> str:
    """The text with `?` for the bytes that an argument or a file's name can hold, and UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def check_encodable(text: str | None) -> None:
    """Refuse what would not be stored as it was typed, as from a terminal in another encoding."""
    if text and text != encodable(text):
        raise BadInput("playing.not-text", text=encodable(text))


def unwritable(error: OSError, name: str) -> BadInput:
    """The error for a write that the system refused."""
    match error.errno:
        case errno.ENOSPC | errno.EDQUOT | errno.EFBIG:
            return BadInput("file.disk-full", cause=error.strerror).at(name)
        # Windows answers alike for an open file and for a read-only one, which has been ruled out.
        case errno.EACCES if sys.platform == "win32" and os.path.isfile(name):
            return BadInput("file.in-use").at(name)
        case errno.EACCES | errno.EPERM | errno.EROFS:
            return BadInput("file.read-only").at(name)
        case errno.ENOENT | errno.ENOTDIR:
            return BadInput("file.no-folder").at(name)
        case _:
            return BadInput("file.unwritable", cause=error.strerror).at(name)


def _mode_like(*models: str | None) -> int:
    """The owner may write to it, even if it comes from a read-only archive."""
    modes = (os.stat(model).st_mode for model in models if model and os.path.isfile(model))
    return next(modes, 0o666) & 0o666 | 0o600


def _inherit(draft: str, target: str) -> None:
    """Take over the owner and the mode of the file to be replaced, as far as the system allows."""
    if sys.platform != "win32" and os.path.exists(target):
        old = os.stat(target)
        with suppress(OSError):
            os.chown(draft, old.st_uid if os.geteuid() == 0 else -1, old.st_gid)
        with suppress(OSError):
            os.chmod(draft, stat.S_IMODE(old.st_mode))


def _remove(*drafts: str) -> None:
    for draft in drafts:
        with suppress(OSError):
            os.unlink(draft)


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
            sync_to_disk(descriptor)
        finally:
            os.close(descriptor)


def state_folder() -> str:
    """For what is the user's alone, and must not be shared or under git. It is made if need be."""
    from platformdirs import user_state_dir

    folder = user_state_dir("mq", appauthor=False)
    try:
        os.makedirs(folder, 0o700, exist_ok=True)
    except OSError as error:
        raise unwritable(error, folder) from None
    return folder
