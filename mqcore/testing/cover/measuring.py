"""Which changes to a pack the cases in a folder would notice."""

import os
import warnings
from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager
from functools import cache, lru_cache
from itertools import islice
from typing import Final

from mqcore.languages import Lang
from mqcore.model.errors import BadInput, MqError, Notice
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.scenario.load import read_scenario
from mqcore.storage.files.toml import Document
from mqcore.storage.log.reader import Log, is_log_name
from mqcore.storage.packs.changes import card_of, subjects
from mqcore.storage.packs.origins import Origins
from mqcore.storage.packs.texts import unapplied_texts
from mqcore.testing.cover.parts import Part, parts_of
from mqcore.testing.rerun import Case, Edit, LogCase, ScenarioCase
from mqcore.testing.transcript import log_transcript, scenario_transcript

Place = tuple[str, int]
"""A change, by its subject and its number among that one's."""

_LOGS_NAMED: Final = 3
"""A log takes long to ask, so once so many notice a change, no more are asked."""


class Job(Value, frozen=True, gc=True):
    """All that a worker needs."""

    pack: Pack
    sources: tuple[Document, ...]
    name: str
    """Of the pack, as a scenario in the folder says it."""
    wanted: tuple[str, ...]
    """The subjects."""
    lang: Lang

    def parts(self, subject: str) -> list[Part]:
        return _parts(self.pack, subject)

    def edits(self, subject: str) -> list[Edit]:
        return [change.edit for part in self.parts(subject) for change in part.changes]

    def has_text(self, cards: Collection[str]) -> bool:
        return any(card.id in cards for card, _, _ in unapplied_texts(Origins(self.sources), self.pack))


@lru_cache(maxsize=4096)
def _parts(pack: Pack, subject: str) -> list[Part]:
    name = card_of(subject)
    return parts_of(pack, subject, pack.definition[name] if name else subjects(pack)[subject])


def quietly() -> AbstractContextManager[None]:
    """What is worth a word about the pack has been said once."""
    return warnings.catch_warnings(action="ignore", category=Notice)


def noticed_by(job: Job, case: Case, among: Sequence[str]) -> Iterator[Place]:
    for subject in among:
        if card_of(subject) is None or card_of(subject) in case.cards:
            edits = enumerate(job.edits(subject))
            yield from ((subject, number) for number, edit in edits if next(case.changes(edit), None))


def measure_file(job: Job, file: str) -> list[Place] | MqError | None:
    """None if it names another pack. A log is only tried here, and is measured with the other logs."""
    try:
        if is_log_name(file):
            return MqError("cover.failing").at(file) if log_transcript(file, job.pack).failures else []
        with quietly():
            scenario = read_scenario(file)
        if _files(job.sources) != _files(scenario.sources[:-1]) or scenario.base != job.pack:
            return None
        if scenario_transcript(scenario).failures:
            return MqError("cover.failing").at(file)
        return [*noticed_by(job, ScenarioCase(scenario), job.wanted)]
    except BadInput as error:
        return (error if error.file else error.at(file)).with_traceback(None)


def _files(sources: Sequence[Document]) -> list[str]:
    return [os.path.realpath(source.file) for source in sources]


def measure_logs(job: Job, logs: Sequence[str], subject: str) -> dict[int, list[str]]:
    """The logs that notice each change to one subject. A changed pack is built once for all of them."""
    cases = {log: _log_case(log, job.pack) for log in logs}
    having = [log for log in logs if card_of(subject) is None or card_of(subject) in cases[log].cards]
    return {
        number: [*islice((log for log in having if next(cases[log].changes(edit), None)), _LOGS_NAMED)]
        for number, edit in enumerate(job.edits(subject))
    }


@cache
def _log_case(log: str, pack: Pack) -> LogCase:
    return LogCase(Log(log), pack, is_thorough=False)


forget_logs: Final = _log_case.cache_clear
