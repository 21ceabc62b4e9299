"""Which parts of a pack the cases in a folder exercise, and new cases for those that none does."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from itertools import count
from typing import Final

from msgspec.structs import asdict

from mqcore.languages import Lang
from mqcore.model.errors import BadInput, MqError
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.notation.words import normalise
from mqcore.output.history import errors_json
from mqcore.output.state import Json
from mqcore.processes import Result, Task, in_batches
from mqcore.scenario.files import holds_scenario
from mqcore.storage.files.overwrite_guard import tracking_files
from mqcore.storage.files.reading import STDIN, Source, files_in
from mqcore.storage.files.toml import Document
from mqcore.storage.files.writing import make_folder
from mqcore.storage.log.reader import is_log_name
from mqcore.storage.packs.changes import card_of, subjects
from mqcore.storage.packs.doubts import read_over, refuse_doubts
from mqcore.storage.packs.load import CORE, base_of, is_log, load_pack, read_pack
from mqcore.storage.packs.shapes import with_those_named
from mqcore.storage.packs.writing import name_from
from mqcore.testing.cover.drafting import Draft, Why, draft, obstacle, write_draft
from mqcore.testing.cover.measuring import Job, Place, forget_logs, measure_file, measure_logs
from mqcore.testing.cover.parts import Part

_WORTH_A_WORKER: Final = 4
_SUBJECT_STEPS: Final = 4
"""For the progress bar: a subject takes about as long as so many files."""


class CoveredPart(Value, frozen=True):
    subject: str
    key: str
    value: object
    cases: tuple[str, ...]
    """Those that notice any change to it."""
    unnoticed: tuple[tuple[str, object], ...] = ()
    """Each change that none does: `to` and a value, `gone`, or `always` or `never` and a clause."""
    why: Why | None = None
    """None if it is covered. With `unwritten`, a case can be written."""


class Coverage(Value, frozen=True, gc=True):
    pack: Pack
    parts: tuple[CoveredPart, ...]
    cases: int
    """How many counted, with those that were written."""
    written: tuple[str, ...]
    others: int
    """How many scenarios name another pack."""
    errors: tuple[MqError, ...]
    """For each case that cannot be read, or fails by itself."""

    _in_repr = ("complete", "cases", "missing")

    @property
    def missing(self) -> tuple[CoveredPart, ...]:
        return tuple(part for part in self.parts if part.why)

    @property
    def complete(self) -> bool:
        """Whether every part that could be covered is."""
        return all(part.why != "unwritten" for part in self.parts)


@tracking_files()
def cover(
    folder: Source,
    *,
    pack: Source,
    write: bool = False,
    own: bool = False,
    lang: Lang = "en",
    on_progress: Callable[[float], object] | None = None,
) -> Coverage:
    """A part is covered if each small change to it would change the facts of some case in the folder.

    With `write`, scenarios are added for the rest. With `own`, what a built-in pack has alike is left out.
    """
    folder, on_progress = os.fspath(folder), on_progress or (lambda _: None)
    if not os.path.isdir(folder) and (os.path.lexists(folder) or not write):
        raise BadInput("cover.no-folder").at(folder)
    job = _job(os.fspath(pack), folder, own, lang)
    if write:
        make_folder(folder)
    files = [file for file in files_in(folder) if is_log_name(file) or holds_scenario(file)]
    cases, errors, others = defaultdict[Place, list[str]](list), list[MqError](), 0
    done, steps = count(1), len(files) + _SUBJECT_STEPS * len(job.wanted)
    for file, noticed in zip(files, _shared_out(partial(measure_file, job), files), strict=True):
        on_progress(next(done) / steps)
        errors += [noticed] if isinstance(noticed, MqError) else ()
        others += noticed is None
        for place in noticed if isinstance(noticed, list) else ():
            cases[place].append(file)
    logs = [file for file in files if is_log_name(file) and all(error.file != file for error in errors)]
    # Rooms take longest. Mixed in with the rest, they keep the progress even.
    asked = {subject: set[int]() for subject in sorted(job.wanted, key=lambda key: key.partition(".")[2])}
    for subject, number in cases:
        asked[subject].add(number)
    drafts: list[Draft] = []
    try:
        for subject, by_logs, more in _shared_out(partial(_subject, job, logs), [*asked.items()]):
            on_progress((len(files) + _SUBJECT_STEPS * (next(done) - len(files))) / steps)
            drafts += more
            for number, noticing in by_logs.items():
                cases[subject, number] += noticing
    finally:
        forget_logs()
    written = [write_draft(case, folder) for case in drafts if write]
    for case, file in zip(drafts, written, strict=False):
        for place in case.notices:
            cases[place].append(file)
    unwritten = {place for case in drafts for place in case.notices if place not in cases}
    parts = tuple(part for subject in job.wanted for part in _report(job, subject, cases, unwritten))
    counted = len(files) - len(errors) - others + len(written)
    return Coverage(job.pack, parts, counted, tuple(written), others, tuple(errors))


def _shared_out(work: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    try:
        yield from in_batches(work, tasks, len(tasks) // _WORTH_A_WORKER)
    except BrokenExecutor:
        raise BadInput("cover.worker-died") from None


def _subject(
    job: Job, logs: list[str], asked: tuple[str, set[int]]
) -> tuple[str, dict[int, list[str]], list[Draft]]:
    """What the logs notice of it, and cases for what neither they nor the scenarios do."""
    subject, by_scenarios = asked
    by_logs = {number: found for number, found in measure_logs(job, logs, subject).items() if found}
    return subject, by_logs, draft(job, subject, by_scenarios | by_logs.keys())


def coverage_json(found: Coverage) -> Json:
    def entry(part: CoveredPart) -> Json:
        unnoticed = [{"how": how, "what": what} for how, what in part.unnoticed]
        return {"card": card_of(part.subject)} | asdict(part) | {"unnoticed": unnoticed}

    return {
        "complete": found.complete,
        "parts": len(found.parts),
        "covered": len(found.parts) - len(found.missing),
        "missing": [*map(entry, found.missing)],
        "exercised": [entry(part) for part in found.parts if not part.why],
        "cases": found.cases,
        "written": found.written,
        "others": found.others,
        "errors": errors_json(found.errors),
    }


def _job(source: str, folder: str, own: bool, lang: Lang) -> Job:
    if source == STDIN or is_log(source):
        raise BadInput("cover.no-pack-file")
    sources: list[Document] = []
    pack = read_pack(source, sources)
    refuse_doubts(read_over(sources, pack, {}))
    # What a pack says nothing about is the rules' own.
    usual = {key: value for key, value in subjects(load_pack()).items() if not card_of(key)}
    if own and (sources or normalise(source) != CORE):
        usual = subjects(base_of(sources[0]) if sources else load_pack())
    wanted = tuple(key for key, value in subjects(pack).items() if usual.get(key) != value)
    return Job(pack, tuple(sources), name_from(folder, source), wanted, lang)


def _report(
    job: Job, subject: str, cases: dict[Place, list[str]], unwritten: set[Place]
) -> Iterator[CoveredPart]:
    numbers, idle = count(), list[Part]()
    for part in job.parts(subject):
        places = {change: (subject, next(numbers)) for change in part.changes}
        unnoticed = [change for change, place in places.items() if place not in cases]
        why: Why | None = None
        if not unwritten.isdisjoint(places.values()):
            why = "unwritten"
        elif unnoticed:
            why = "within" if any(map(part.is_within, idle)) else "not-found"
            why = "text" if job.has_text(with_those_named(job.pack, [card_of(subject) or ""])) else why
            why = obstacle(job, subject) or why
            idle += [part] * any(change.how == "gone" for change in unnoticed)
        files = sorted({file for place in places.values() for file in cases.get(place, ())})
        told = tuple((change.how, change.told) for change in unnoticed)
        yield CoveredPart(subject, part.key, part.value, tuple(files), told, why)
