"""The same work on each of many logs, on every core. One that is bad does not stop the others."""

import os
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import partial
from typing import Final, Generic, NamedTuple, TypeAlias, TypeVar

from mqcore.game.arguments import IN_MEMORY, LogOrGame, history_of
from mqcore.model.errors import BadInput, MqError, Notice
from mqcore.storage.files.reading import STDIN, files_in, note_input, source_name
from mqcore.storage.files.writing import check_vacant, make_folder
from mqcore.storage.history import History
from mqcore.storage.log.reader import Log, is_log_name

Answer = TypeVar("Answer")
Sources: TypeAlias = "LogOrGame | Iterable[LogOrGame]"
"""Logs, folders of them, and games."""
Shelved = str | History
"""A file's name, or the past of a game in memory."""

_PIPES: Final = ("/dev/fd/", "/dev/stdin", "/proc/self/")
"""Like standard input, they are open in this process alone."""
_WORTH_WORKERS: Final = 2**20
"""Fewer bytes than these are read before a worker could start."""


class Reading(NamedTuple, Generic[Answer]):
    """What came of one log: an answer, or else an error."""

    file: str
    answer: Answer | None
    error: BadInput | None = None


def log_files(sources: Sources, *, once: bool = True) -> list[Shelved]:
    """Each file as it is named, and the logs in each folder and its subfolders. Each `once`, or as given.

    A folder that has no log, or cannot be listed, stands for itself, and is found bad in its turn. Games are
    numbered by their places.
    """
    files: dict[object, Shelved] = {}
    several = sources if isinstance(sources, Iterable) and not isinstance(sources, str) else [sources]
    for place, source in enumerate(several, 1):
        if not isinstance(source, str | os.PathLike):
            files[place] = history = copy(history_of(source))
            history.name = history.name or f"{IN_MEMORY} {place}"
            continue
        name = os.fspath(source)
        for file in (_logs_in(name) if _is_folder(name) else ()) or [name]:
            files.setdefault(os.path.realpath(file) if once else (place, file), file)
    return list(files.values())


def names_in(folder: str, sources: Iterable[str], force: bool = False) -> dict[str, str]:
    """For each log, a vacant name in the folder for what is made of it. The folder is made too.

    One that was found in a subfolder goes in the like subfolder.
    """
    names: dict[str, str] = {}
    for source in sources:
        for file in on_disk(log_files(source)):
            note_input(file, file)
            within = os.path.relpath(file, source) if _is_folder(source) else os.path.basename(file)
            names.setdefault(file, os.path.join(folder, re.sub(r"(?i)\.gz$", "", within)))
        if source == STDIN or (os.path.exists(source) and not _is_folder(source) and source not in names):
            raise BadInput("rebase.no-name").at(source_name(source))
    taken: dict[str, str] = {}
    for file, name in names.items():
        if not os.path.samefile(other := taken.setdefault(name.casefold(), file), file):
            raise BadInput("rebase.same-name", one=other, other=file).at(name)
        check_vacant(name, force)
    for name in names.values():
        make_folder(os.path.dirname(name))
    return names


def on_disk(files: Iterable[Shelved]) -> list[str]:
    return [file for file in files if isinstance(file, str) and file != STDIN and os.path.isfile(file)]


def rereadable(files: Sequence[Shelved]) -> list[Shelved]:
    """All but pipes, and what is no log at all."""
    return [*on_disk(files), *(file for file in files if isinstance(file, History))]


def _is_folder(name: str) -> bool:
    return name != STDIN and os.path.isdir(name)


def _logs_in(folder: str) -> list[str]:
    found: list[str] = []
    for file in files_in(folder, lambda error: found.append(error.filename)):
        # A named pipe would never end, but a link that leads nowhere is a log that has gone missing.
        if is_log_name(file) and (os.path.isfile(file) or not os.path.exists(file)):
            found.append(file)
    return found


def read_each(
    sources: Sources,
    work: Callable[[History], Answer],
    on_progress: Callable[[float], object] = lambda _: None,
    *,
    once: bool = True,
) -> Iterator[Reading[Answer]]:
    """In the order of `log_files`. `work` and its answers cross to other processes, so they must pickle.

    An answer should be small: a state holds its pack, which takes longer to send than a game does to read.
    """
    files = log_files(sources, once=once)
    for done, (reading, notices) in enumerate(_in_order(files, work), 1):
        for notice in notices:
            warnings.warn(notice, stacklevel=2)
        yield reading
        on_progress(done / len(files))


_Read = tuple[Reading[Answer], list[Notice]]


def _in_order(files: Sequence[Shelved], work: Callable[[History], Answer]) -> Iterator[_Read[Answer]]:
    names = [
        file for file in files if isinstance(file, str) and file != STDIN and not file.startswith(_PIPES)
    ]
    if len(names) == len(files) > 1 and sum(map(os.path.getsize, on_disk(names))) > _WORTH_WORKERS:
        return _from_workers(names, work)
    return (_read(file, work) for file in files)


def _from_workers(files: Sequence[str], work: Callable[[History], Answer]) -> Iterator[_Read[Answer]]:
    from concurrent.futures import BrokenExecutor

    from mqcore.processes import in_batches

    for file in files:
        note_input(file, file)
    done = 0
    try:
        for answer in in_batches(partial(_read, work=work), files, len(files)):
            yield answer
            done += 1
    except BrokenExecutor:
        raise BadInput("logfile.worker-died").at(files[done]) from None


def _read(file: Shelved, work: Callable[[History], Answer]) -> _Read[Answer]:
    name, notices = source_name(file) if isinstance(file, str) else file.name, list[Notice]()

    def note(notice: MqError) -> None:
        assert isinstance(notice, Notice)
        notices.append(notice)

    try:
        if not isinstance(file, str):
            return Reading(name, work(file)), notices
        if _is_folder(file):
            os.listdir(file)
            raise BadInput("logfile.no-logs")
        return Reading(name, work(Log(file, notify=note))), notices
    except OSError as error:
        return Reading(name, None, BadInput("file.unreadable", cause=error.strerror).at(name)), notices
    except BadInput as error:
        return Reading(name, None, error.at(name).with_traceback(None)), notices
