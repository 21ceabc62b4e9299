"""Cuts a stretch of a log out as a scenario that stands by itself."""

import os

from mqcore.game.arguments import IN_MEMORY, LogOrGame, history_of
from mqcore.languages import Lang, say
from mqcore.model.errors import BadInput, MqError, Notice
from mqcore.model.value import Value
from mqcore.notation.conditions import parse_condition
from mqcore.notation.quoting import one_line
from mqcore.rules.conditions import Condition
from mqcore.scenario.extract.describing import expect_lines
from mqcore.scenario.extract.drafting import Base, Draft, first_draft
from mqcore.scenario.extract.shrinking import Shrinker, first_coming_true
from mqcore.scenario.extract.stretch import Stretch, find_stretches
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario, scenario_from, tags_to_declare
from mqcore.storage.files.overwrite_guard import tracking_files
from mqcore.storage.files.reading import Source
from mqcore.storage.files.writing import check_vacant, encodable, would_overwrite, write_new
from mqcore.storage.packs.doubts import warn
from mqcore.storage.packs.load import CORE, load_pack
from mqcore.storage.packs.writing import name_from, to_toml


class NeverTrue(MqError):
    """The condition to shrink by does not come true in the stretch. Commands exit with status 1."""


class Extract(Value, frozen=True):
    text: str
    """The scenario, as TOML."""
    start: int
    """The event of the log after which its position stands."""
    end: int
    """The last event of the log that it plays again."""
    actions: int


@tracking_files()
def extract(
    log: LogOrGame,
    output: Source | None = None,
    *,
    start: int,
    to: int | None = None,
    shrink: str | None = None,
    pack: Source | None = None,
    force: bool = False,
    lang: Lang = "en",
) -> Extract:
    """The scenario for the stretch from event `start` to event `to`, also written to `output` if given.

    With `shrink`, it keeps only what that condition needs to come true through the same rule and card.
    With `pack`, it names that pack and defines only the cards that differ from it.
    """
    log = history_of(log)
    if output is not None:
        check_vacant(output, force)
        if would_overwrite(output, log.name):
            raise BadInput("extract.onto-log").at(os.fspath(output))
    base = None if pack is None else _base(pack, output)
    stretches = find_stretches(log, start, to)
    if shrink is None:
        stretch, drafted = first_draft(stretches, base)
        expected = expect_lines(stretch.start, stretch.end)
    else:
        latest = [stretch for stretch in stretches if stretch.start.seq == stretches[0].start.seq]
        condition = parse_condition(shrink, latest[0].start)
        stretch, drafted, played = _shrunk(latest, condition, base, log.name)
        expected = _expected(condition, played, lang)
    first, last = stretch.start.seq, stretch.end.seq
    title = say(
        lang, "extract.title", log=one_line(os.path.basename(log.name) or IN_MEMORY), start=first, end=last
    )
    script = [*drafted.actions, f"# {say(lang, 'extract.observed')}", *expected]
    declared = tags_to_declare(scenario_from(drafted.tables, pack=drafted.base.pack), stretch.start)
    text = to_toml({"title": encodable(title)} | declared | drafted.tables, script)
    if output is not None:
        write_new(output, text.encode(), force)
    if judge(parse_scenario(text, pack=drafted.base.pack)).undecided:
        warn([Notice("extract.no-ruling")])
    return Extract(text, first, last, len(drafted.actions))


def _base(pack: Source, output: Source | None) -> Base:
    name = name_from(os.path.dirname(os.path.abspath(output)) if output else os.curdir, os.fspath(pack))
    return Base(load_pack(pack), None if name == CORE else name)


def _shrunk(
    versions: list[Stretch], condition: Condition, base: Base | None, log: str
) -> tuple[Stretch, Draft, Stretch]:
    """The part of the log that matters, its shrunken scenario, and what happens in that.

    The `versions` are of one stretch, with each pack that it had.
    """
    found = [each for version in versions if (each := first_coming_true(version, condition))]
    if not found:
        first, last = versions[0].start.seq, versions[0].end.seq
        raise NeverTrue("extract.never-true", condition=condition, start=first, end=last).at(log)
    stretch, drafted = first_draft([tail for part, _ in found for tail in part.from_last_positions()], base)
    manner = next(manner for part, manner in found if part.start.pack is stretch.start.pack)
    shrinker = Shrinker(drafted, stretch, condition, manner)
    if not shrinker.shrink():
        raise BadInput("extract.not-portable", condition=condition)
    return stretch, shrinker.draft, shrinker.stretch


def _expected(condition: Condition, played: Stretch, lang: Lang) -> list[str]:
    """The condition comes first, as the point of the scenario."""
    end = played.end
    if not condition.holds(end):
        return [f"# {say(lang, 'extract.fleeting', condition=condition)}", *expect_lines(played.start, end)]
    said = {clause.path for clause in condition.clauses if clause.operator == "=="}
    return [f"expect {condition}", *expect_lines(played.start, end, said)]
