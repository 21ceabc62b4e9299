import os
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Final

import click

from mqcli import flags
from mqcli.logs import notify
from mqcli.terminal.console import echo_json, show
from mqcli.terminal.drawing.document import draw
from mqcore.languages import Lang
from mqcore.model.errors import BadInput, MqError
from mqcore.model.options import Options
from mqcore.notation.options import apply_settings, ruleset_options
from mqcore.notation.words import normalise
from mqcore.output.ruling import error_record, scenario_record
from mqcore.scenario.files import scenario_files
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import read_scenario
from mqcore.scenario.verdict import Verdict
from mqcore.storage.files.reading import source_name
from mqcore.storage.files.toml import Document
from mqcore.storage.files.writing import check_vacant, write_new
from mqcore.storage.log.writer import create_log
from mqcore.storage.packs.load import read_pack
from mqcore.text.blocks import Block, FileResult, Mark
from mqcore.text.markdown import to_markdown
from mqcore.text.phrases import count, prose
from mqcore.text.ruling import brief, report, title_of

_UNREAD: Final = suppress(BrokenPipeError)
"""The status has to speak for every scenario, even if nobody reads the report to its end."""


@click.command("judge")
@click.argument("paths", metavar="FILE_OR_DIR...", nargs=-1, required=True)
@click.option(
    "--rules",
    multiple=True,
    metavar="A,B",
    help=f"Judge by this ruleset instead of the file's, or by several side by side: {flags.RULESET_NAMES}.",
)
@flags.settings
@flags.pack_for("A pack of cards, instead of the one that the file names.")
@click.option("--log", "out", metavar="OUT", help="Write the game as a log, for replay, why and the rest.")
@click.option("--html", "page", metavar="OUT", help="Write the ruling as a page that needs no JavaScript.")
@flags.force
@flags.markdown
@flags.json
@flags.lang
def command(
    paths: tuple[str, ...],
    rules: tuple[str, ...],
    settings: tuple[str, ...],
    pack: str | None,
    out: str | None,
    page: str | None,
    force: bool,
    markdown: bool,
    as_json: bool,
    lang: Lang,
) -> None:
    """Run scenarios and give the ruling.

    One file, or - for standard input, gets the whole ruling. Several files, or a folder and its subfolders,
    get a line each and a total. The status is 1 if an expectation fails, a refusal stops a script, or mq
    cannot be sure of a file and gives no ruling.

    \b
    Example:
      mq judge dispute.toml
      mq judge dispute.toml --rules weber,rulebook
      mq judge dispute.toml --html ruling.html
      mq judge scenarios/
    """
    flags.check_one_form(as_json, markdown)
    names = [name for given in rules for name in normalise(given).split(",")]
    rulesets = list(dict.fromkeys(ruleset_options(name)[0] for name in names))
    # A mistake in a flag is told once, and not for each file.
    apply_settings(Options(), settings)
    sources: list[Document] = []
    cards = None if pack is None else read_pack(pack, sources)
    many = len(paths) > 1 or os.path.isdir(paths[0])
    if out is not None:
        if many or len(rulesets) > 1:
            raise BadInput("judge.one-log")
        check_vacant(out, force)
    if page is not None:
        _check_page(page, out, many, as_json or markdown, force)

    def judge(file: str) -> list[Verdict]:
        scenario = read_scenario(file, cards, sources)
        return judge_under(scenario, rulesets or [scenario.ruleset], settings)

    if many:
        raise click.exceptions.Exit(_judge_many(list(scenario_files(paths)), judge, markdown, as_json, lang))
    verdicts = judge(paths[0])
    passed = all(verdict.passed for verdict in verdicts)
    if out is not None and verdicts[0].undecided:
        notify(MqError("judge.no-log").at(out))
    elif out is not None:
        create_log(out, verdicts[0].events, force)
        if verdicts[0].is_open:
            notify(MqError("answering.one-way-logged").at(out))
    if page is not None:
        from mqweb.static_html.document import ruling_page

        drawn = ruling_page(verdicts, lang)
        if page != "-":
            write_new(page, drawn, force)
    with _UNREAD:
        if page == "-":
            # As bytes: the page says that it is UTF-8, whatever the terminal is.
            click.echo(drawn, nl=False)
        elif as_json:
            echo_json({"passed": passed, "scenarios": [scenario_record(verdicts)]})
        else:
            _print(report(verdicts, lang), markdown)
    raise click.exceptions.Exit(0 if passed else 1)


def _print(blocks: Iterable[Block], markdown: bool) -> None:
    with _UNREAD:
        show(to_markdown(blocks) if markdown else draw(blocks))


def _check_page(page: str, log: str | None, many: bool, prints: bool, force: bool) -> None:
    if many:
        raise BadInput("view.one-ruling")
    if page == "-":
        if prints:
            raise BadInput("view.ruling-and-more")
    elif log is not None and os.path.realpath(log) == os.path.realpath(page):
        raise BadInput("view.ruling-over-log").at(page)
    else:
        check_vacant(page, force)


def _judge_many(
    files: Iterable[str], judge: Callable[[str], list[Verdict]], markdown: bool, as_json: bool, lang: Lang
) -> int:
    """A file that cannot be read does not keep the others from being judged. Returns the exit status."""
    marks: Counter[str] = Counter()
    records = []
    for file in files:
        name = source_name(file)
        try:
            verdicts = judge(file)
        except BadInput as error:
            marks["error"] += 1
            records.append(error_record(name, error))
            _print([] if as_json else [FileResult("error", lang, name)], markdown)
            notify(error)
            continue
        passed = all(verdict.passed for verdict in verdicts)
        mark: Mark = "doubted" if verdicts[0].undecided else "held" if passed else "failed"
        marks[mark] += 1
        if as_json:
            records.append(scenario_record(verdicts))
        else:
            title = title_of(verdicts[0].scenario, lang)
            _print(
                [FileResult(mark, lang, name, "" if title == name else title, brief(verdicts, lang))],
                markdown,
            )
    status = 2 if marks["error"] else 1 if marks["failed"] or marks["doubted"] else 0
    total = [count(lang, "judge.total", marks.total(), passed=marks["held"], failed=marks["failed"])]
    total += [count(lang, "judge.without-ruling", marks["doubted"])] if marks["doubted"] else []
    total += [count(lang, "judge.unreadable", marks["error"])] if marks["error"] else []
    with _UNREAD:
        if as_json:
            echo_json({"passed": status == 0, "scenarios": records})
        else:
            show(["", prose(total, lang)])
    return status
