"""The files of the cases that one subject of a pack still needs."""

import os
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Literal, NamedTuple

from mqcore.languages import say
from mqcore.model.errors import BadInput
from mqcore.scenario.load import given_scenario
from mqcore.storage.files.writing import write_new
from mqcore.storage.packs.changes import card_of, subjects
from mqcore.storage.packs.origins import top_key
from mqcore.storage.packs.writing import to_toml
from mqcore.testing.cover.measuring import Job, Place, noticed_by, quietly
from mqcore.testing.cover.seeking import Found, seek
from mqcore.testing.cover.sketch import Stage, Take, script
from mqcore.testing.rerun import Edit, ScenarioCase
from mqcore.testing.transcript import scenario_transcript
from mqcore.text.names import title

Why = Literal["unwritten", "text", "no-copies", "odds", "setup", "within", "not-found"]


class Draft(NamedTuple):
    stem: str
    text: str
    notices: list[Place]


def obstacle(job: Job, subject: str) -> Why | None:
    """Why no scenario could exercise it, if that is plain without trying."""
    card = job.pack.definition.get(card_of(subject) or "")
    if subject == "links":
        return "odds"
    if subject in ("options.setup.abilities", "options.setup.treasures"):
        return "setup"
    if card and not job.pack.copies(card.id):
        return "no-copies"
    return "text" if job.has_text([*job.pack.house_ids, card_of(subject) or ""]) else None


def draft(job: Job, subject: str, known: set[int]) -> list[Draft]:
    """`known` are the numbers of the changes that are noticed already."""
    edits = job.edits(subject)
    if len(known) == len(edits) or obstacle(job, subject):
        return []
    stage = Stage(job.pack, subject, subjects(job.pack)[subject])

    def as_file(take: Take) -> set[Edit]:
        with suppress(BadInput), quietly():
            scenario = given_scenario(_text(job, stage, take, ()), job.pack, job.sources)
            if not scenario_transcript(scenario).failures:
                return {edits[number] for _, number in noticed_by(job, ScenarioCase(scenario), [subject])}
        return set()

    noticed, parts = {edits[number] for number in known}, job.parts(subject)
    found = _needed(seek(stage, parts, noticed, as_file), noticed)
    drafts = []
    for case in found:
        news, noticed = case.notices - noticed, noticed | case.notices
        keys = [part.key for part in parts if any(change.edit in news for change in part.changes)]
        stem = f"{stage.card}--{top_key(case.part.key)}" if stage.card else subject.replace(".", "--", 1)
        places = [(subject, number) for number, edit in enumerate(edits) if edit in case.notices]
        drafts.append(Draft(stem, _text(job, stage, case.take, keys), places))
    return drafts


def _needed(found: list[Found], noticed: set[Edit]) -> list[Found]:
    """A later case often does all that an earlier one did."""
    for case in [*found]:
        others = [other for other in found if other is not case]
        if case.notices <= noticed.union(*(other.notices for other in others)):
            found = others
    return found


def _text(job: Job, stage: Stage, take: Take, keys: Sequence[str]) -> str:
    name = title(job.pack.definition[stage.card], job.lang) if stage.card else stage.subject
    about = ", ".join(dict.fromkeys(filter(None, map(top_key, keys))))
    heading = {"title": f"{name}: {about}" if about else name, "pack": job.name, "golden": True}
    return to_toml(heading | stage.tables(take.sketch), script(take, say(job.lang, "cover.refused")))


def write_draft(draft: Draft, folder: str) -> str:
    names = (f"{draft.stem}{f'-{number}' if number > 1 else ''}.toml" for number in count(1))
    file = next(path for name in names if not os.path.lexists(path := os.path.join(folder, name)))
    write_new(file, draft.text.encode())
    return file
