"""Which parts of a pack the cases in a folder exercise, and new cases for those that none does."""

import os
import warnings
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from functools import lru_cache, partial
from itertools import count
from typing import Literal, NamedTuple

from msgspec.structs import asdict

from mqcore.languages import Lang, say
from mqcore.model.errors import BadInput, MqError, Notice
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.notation.words import normalise
from mqcore.output.history import errors_json
from mqcore.output.state import Json
from mqcore.processes import in_batches
from mqcore.scenario.files import holds_scenario
from mqcore.scenario.load import given_scenario, read_scenario
from mqcore.storage.files.overwrite_guard import tracking_files
from mqcore.storage.files.reading import STDIN, Source, files_in
from mqcore.storage.files.toml import Document
from mqcore.storage.files.writing import make_folder, write_new
from mqcore.storage.log.reader import Log, is_log_name
from mqcore.storage.packs.changes import Subjects, card_of, subjects
from mqcore.storage.packs.doubts import read_over, refuse_doubts
from mqcore.storage.packs.load import CORE, base_of, is_log, load_pack, read_pack
from mqcore.storage.packs.origins import Origins, top_key
from mqcore.storage.packs.shapes import with_those_named
from mqcore.storage.packs.texts import unapplied_texts
from mqcore.storage.packs.writing import name_from, to_toml
from mqcore.testing.cover.parts import Change, Part, parts_of
from mqcore.testing.cover.seeking import Found, seek
from mqcore.testing.cover.sketch import Stage, Take, script
from mqcore.testing.rerun import Case, Edit, LogCase, ScenarioCase
from mqcore.testing.transcript import scenario_transcript
from mqcore.text.names import title

Why = Literal["unwritten", "text", "no-copies", "odds", "setup", "within", "not-found"]
Place = tuple[str, int]
"""A change, by its subject and its number among that one's."""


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


class _Job(NamedTuple):
    """All that a worker needs."""

    pack: Pack
    sources: tuple[Document, ...]
    name: str
    """Of the pack, as a scenario in the folder says it."""
    wanted: tuple[str, ...]
    """The subjects."""
    lang: Lang


class _Draft(NamedTuple):
    stem: str
    text: str
    notices: list[Place]


@tracking_files()
def cover(
    folder: Source,
    *,
    pack: Source,
    write: bool = False,
    own: bool = False,
    lang: Lang = "en",
    on_progress: Callable[[float], object] = lambda _: None,
) -> Coverage:
    """A part is covered if each small change to it would change the facts of some case in the folder.

    With `write`, scenarios are added for the rest. With `own`, what a built-in pack has alike is left out.
    """
    folder = os.fspath(folder)
    if not os.path.isdir(folder) and (os.path.lexists(folder) or not write):
        raise BadInput("cover.no-folder").at(folder)
    job = _job(os.fspath(pack), folder, own, lang)
    if write:
        make_folder(folder)
    files = [file for file in files_in(folder) if is_log_name(file) or holds_scenario(file)]
    share = len(files) / (len(files) + len(job.wanted) + 1)
    cases, errors, others = defaultdict[Place, list[str]](list), list[MqError](), 0
    for done, (file, noticed) in enumerate(
        zip(files, in_batches(partial(_measure, job), files), strict=True), 1
    ):
        on_progress(share * done / len(files))
        if isinstance(noticed, MqError):
            errors.append(noticed)
        others += noticed is None
        for place in noticed if isinstance(noticed, list) else ():
            cases[place].append(file)
    known = defaultdict[str, set[int]](set)
    for subject, number in cases:
        known[subject].add(number)
    drafts: list[_Draft] = []
    asked = [(subject, known[subject]) for subject in job.wanted]
    for done, some in enumerate(in_batches(partial(_draft, job), asked), 1):
        on_progress(share + (1 - share) * done / len(asked))
        drafts += some
    written = [_write(draft, folder) for draft in drafts if write]
    for draft, file in zip(drafts, written, strict=False):
        for place in draft.notices:
            cases[place].append(file)
    unwritten = {place for draft in drafts for place in draft.notices if place not in cases}
    parts = tuple(part for subject in job.wanted for part in _report(job, subject, cases, unwritten))
    counted = len(files) - len(errors) - others + len(written)
    return Coverage(job.pack, parts, counted, tuple(written), others, tuple(errors))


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


def _job(source: str, folder: str, own: bool, lang: Lang) -> _Job:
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
    return _Job(pack, tuple(sources), name_from(folder, source), wanted, lang)


@lru_cache(maxsize=2)
def _subjects(pack: Pack) -> Subjects:
    return subjects(pack)


@lru_cache(maxsize=4096)
def _parts(pack: Pack, subject: str) -> list[Part]:
    return parts_of(pack, subject, _subjects(pack)[subject])


def _changes(pack: Pack, subject: str) -> list[Change]:
    return [change for part in _parts(pack, subject) for change in part.changes]


def _measure(job: _Job, file: str) -> list[Place] | MqError | None:
    """None if it names another pack."""
    try:
        if is_log_name(file):
            return [*_noticed(job, LogCase(Log(file), job.pack), job.wanted)]
        with _quietly():
            scenario = read_scenario(file)
        ours, theirs = (
            [os.path.realpath(each.file) for each in files] for files in (job.sources, scenario.sources[:-1])
        )
        if ours != theirs or scenario.base != job.pack:
            return None
        if scenario_transcript(scenario).failures:
            return MqError("cover.failing").at(file)
        return [*_noticed(job, ScenarioCase(scenario), job.wanted)]
    except BadInput as error:
        return (error if error.file else error.at(file)).with_traceback(None)


def _quietly() -> AbstractContextManager[None]:
    """What is worth a word about the pack has been said once."""
    return warnings.catch_warnings(action="ignore", category=Notice)


def _noticed(job: _Job, case: Case, among: Sequence[str]) -> Iterator[Place]:
    for subject in among:
        if card_of(subject) is None or card_of(subject) in case.cards:
            for number, change in enumerate(_changes(job.pack, subject)):
                if next(case.changes(change.edit), None):
                    yield subject, number


def _obstacle(job: _Job, subject: str) -> Why | None:
    """Why no scenario could exercise it, if that is plain without trying."""
    card = job.pack.definition.get(card_of(subject) or "")
    if subject == "links":
        return "odds"
    if subject in ("options.setup.abilities", "options.setup.treasures"):
        return "setup"
    if card and not job.pack.copies(card.id):
        return "no-copies"
    return "text" if _has_text(job, [*job.pack.house_ids, card_of(subject) or ""]) else None


def _has_text(job: _Job, cards: Collection[str]) -> bool:
    return any(card.id in cards for card, _, _ in unapplied_texts(Origins(job.sources), job.pack))


def _draft(job: _Job, asked: tuple[str, set[int]]) -> list[_Draft]:
    subject, known = asked
    edits = [change.edit for change in _changes(job.pack, subject)]
    if len(known) == len(edits) or _obstacle(job, subject):
        return []
    stage = Stage(job.pack, subject, _subjects(job.pack)[subject])

    def as_file(take: Take) -> set[Edit]:
        with suppress(BadInput), _quietly():
            scenario = given_scenario(_text(job, stage, take, ()), job.pack, job.sources)
            if not scenario_transcript(scenario).failures:
                return {edits[number] for _, number in _noticed(job, ScenarioCase(scenario), [subject])}
        return set()

    noticed, parts = {edits[number] for number in known}, _parts(job.pack, subject)
    found = _needed(seek(stage, parts, noticed, as_file), noticed)
    drafts = []
    for case in found:
        news, noticed = case.notices - noticed, noticed | case.notices
        keys = [part.key for part in parts if any(change.edit in news for change in part.changes)]
        stem = f"{stage.card}--{top_key(case.part.key)}" if stage.card else subject.replace(".", "--", 1)
        places = [(subject, number) for number, edit in enumerate(edits) if edit in case.notices]
        drafts.append(_Draft(stem, _text(job, stage, case.take, keys), places))
    return drafts


def _needed(found: list[Found], noticed: set[Edit]) -> list[Found]:
    """A later case often does all that an earlier one did."""
    for case in [*found]:
        others = [other for other in found if other is not case]
        if case.notices <= noticed.union(*(other.notices for other in others)):
            found = others
    return found


def _text(job: _Job, stage: Stage, take: Take, keys: Sequence[str]) -> str:
    name = title(job.pack.definition[stage.card], job.lang) if stage.card else stage.subject
    about = ", ".join(dict.fromkeys(filter(None, map(top_key, keys))))
    heading = {"title": f"{name}: {about}" if about else name, "pack": job.name, "golden": True}
    return to_toml(heading | stage.tables(take.sketch), script(take, say(job.lang, "cover.refused")))


def _write(draft: _Draft, folder: str) -> str:
    names = (f"{draft.stem}{f'-{number}' if number > 1 else ''}.toml" for number in count(1))
    file = next(path for name in names if not os.path.lexists(path := os.path.join(folder, name)))
    write_new(file, draft.text.encode())
    return file


def _report(
    job: _Job, subject: str, cases: dict[Place, list[str]], unwritten: set[Place]
) -> Iterator[CoveredPart]:
    numbers, idle = count(), list[Part]()
    for part in _parts(job.pack, subject):
        places = {change: (subject, next(numbers)) for change in part.changes}
        unnoticed = [change for change, place in places.items() if place not in cases]
        why: Why | None = None
        if not unwritten.isdisjoint(places.values()):
            why = "unwritten"
        elif unnoticed:
            why = "within" if any(map(part.is_within, idle)) else "not-found"
            why = "text" if _has_text(job, with_those_named(job.pack, [card_of(subject) or ""])) else why
            why = _obstacle(job, subject) or why
            idle += [part] * any(change.how == "gone" for change in unnoticed)
        files = sorted({file for place in places.values() for file in cases.get(place, ())})
        told = tuple((change.how, change.told) for change in unnoticed)
        yield CoveredPart(subject, part.key, part.value, tuple(files), told, why)
