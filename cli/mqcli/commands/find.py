import os
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import click

from mqcli import flags
from mqcli.logs import notify, open_log
from mqcli.terminal.console import Line, complain, echo_json, echo_json_list, show
from mqcli.terminal.drawing.history import draw_matches
from mqcli.terminal.progress import reading_logs
from mqcore.history.find import ask_each, found, read_query
from mqcore.languages import Lang, say
from mqcore.model.errors import BadInput
from mqcore.output.history import errors_json, match_json
from mqcore.output.state import Json
from mqcore.query.query import Query
from mqcore.storage.history import History
from mqcore.text.narrator import sentence
from mqcore.text.phrases import count


@click.command("find")
@click.argument("logs", metavar="LOG...", nargs=-1, required=True)
@click.argument("condition")
@click.option(
    "--all", "every", is_flag=True, help="List every time that it comes true, not each log's first."
)
@flags.json
@flags.lang
def command(logs: tuple[str, ...], condition: str, every: bool, as_json: bool, lang: Lang) -> None:
    """Find the event at which a condition becomes true.

    A CONDITION is PATH OP VALUE, with one of == != < <= > >= has lacks, or several with `and`, `or`, `not`
    and parentheses. A path may begin with `any` or `every` player, or with `event`. Each LOG may be a folder.
    Each line begins with the event's number, or FILE@N. The status is 1 if the condition never holds, and 2
    if a log is bad.

    \b
    Example:
      mq find game.jsonl "red.level >= 5"
      mq find game.jsonl "fight.munchkins has blue and blue.health < 3" --all
      mq find games "event.type == munchkin_died and event.seat.level >= 8" --all
    """
    if len(logs) > 1 or os.path.isdir(logs[0]):
        raise click.exceptions.Exit(_in_many(logs, condition, every, as_json, lang))
    log = open_log(logs[0])
    query = read_query(log, condition).checked()
    answer = _answer(log, query, every, as_json, lang, named=False)
    if as_json:
        echo_json({"condition": query.text, "matches": answer.records})
    show(answer.lines)
    if query.is_loose:
        complain(say(lang, "query.loose"))
    if not (answer.records or answer.lines):
        complain(say(lang, "trace.never", condition=query.text, seq=log.last))
        raise click.exceptions.Exit(1)


class _Answer(NamedTuple):
    """One log's matches, ready to print, since states are too large to send between processes."""

    records: list[Json]
    lines: list[Line]
    strangers: list[str]
    is_loose: bool


def _answer(
    log: History, query: Query, every: bool, as_json: bool, lang: Lang, named: bool = True
) -> _Answer:
    if as_json:
        records, lines = [*map(match_json, found(log, query, every).matches)], []
    else:
        sentences: list[str] = []
        matches = found(
            log, query, every, lambda event, state: sentences.append(sentence(event, state, lang))
        )
        records, lines = [], [*draw_matches(matches, sentences, lang, log.name if named else None)]
    return _Answer(records, lines, list(query.strangers), query.is_loose)


def _in_many(logs: tuple[str, ...], condition: str, every: bool, as_json: bool, lang: Lang) -> int:
    """Gives the status."""
    tally, lacking, bad = Counter[str](), Counter[str](), list[BadInput]()

    def answers() -> Iterator[tuple[str, _Answer]]:
        ask = partial(ask_each, logs, condition, partial(_answer, every=every, as_json=as_json, lang=lang))
        for file, answer, error in reading_logs(ask, lang):
            if error:
                notify(error)
                bad.append(error)
            elif answer:
                matches = len(answer.records or answer.lines)
                tally.update(logs=1, matches=matches, matched=min(matches, 1), loose=answer.is_loose)
                lacking.update(answer.strangers)
                yield from [(file, answer)] if matches else ()

    if as_json:
        records = ({"file": file, "matches": answer.records} for file, answer in answers())
        echo_json_list("logs", records, lambda: {"unreadable": errors_json(bad)})
    else:
        for _, answer in answers():
            show(answer.lines)
    sys.stdout.flush()
    for name, n in lacking.items():
        complain(count(lang, "trace.lacking", n, name=name))
    if tally["loose"]:
        complain(say(lang, "query.loose"))
    if not as_json:
        key = "trace.total-all" if every and tally["matches"] else "trace.total"
        complain(say(lang, key, matched=tally["matched"], logs=tally["logs"], matches=tally["matches"]))
    if bad:
        complain(say(lang, "trace.unread", n=len(bad)))
    return 2 if bad else 0 if tally["matched"] else 1
