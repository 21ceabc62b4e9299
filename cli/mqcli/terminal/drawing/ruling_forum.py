"""A scenario's ruling as Markdown, ready to paste into a forum."""

from collections.abc import Iterator, Sequence

from mqcore.languages import Lang
from mqcore.scenario.report import Answer, Entry, Report
from mqcore.text.markdown import code, escape, fenced
from mqcore.text.phrases import phrase


def report_markdown(report: Report) -> str:
    return "\n\n".join(block for block in _blocks(report) if block)


def result_markdown(mark: str, file: str, title: str, details: Sequence[str], lang: Lang) -> list[str]:
    """One scenario of many, as an item of a list."""
    item = f"- **{phrase(lang, f'judge.{mark}')}** {code(file)} {escape(title) if title != file else ''}"
    return [item.rstrip(), *(f"  - {escape(detail)}" for detail in details)]


def _blocks(report: Report) -> Iterator[str]:
    lang = report.lang
    yield f"## {escape(report.title)}"
    yield f"> {escape(report.question)}" if report.question else ""
    if report.undecided:
        yield from (f"### {phrase(lang, 'judge.no-ruling-heading')}", escape(phrase(lang, "judge.no-ruling")))
    for objection in report.undecided:
        yield from (escape(objection.why), objection.advice)
        yield fenced(objection.lines, "toml") if objection.lines else ""
    yield from map(escape, report.notes)
    if report.texts:
        yield f"### {phrase(lang, 'judge.texts')}"
        yield "\n".join(
            f"- **{escape(card.name)}**\n  - **{phrase(lang, 'judge.text')}** {escape(card.text)}"
            f"\n  - **{phrase(lang, 'judge.applied')}** {escape(card.applied)}"
            for card in report.texts
        )
        yield escape(phrase(lang, "judge.texts-advice"))
    for answer in report.answers:
        yield from _answer(answer, lang)
    if report.comparison:
        yield f"### {phrase(lang, 'judge.side-by-side')}"
        if report.table:
            head, *rows = (f"| {' | '.join(map(escape, row))} |" for row in report.table)
            yield "\n".join([head, "|---" * len(report.table[0]) + "|", *rows])
        yield from (f"**{escape(sentence)}**" for sentence in report.comparison)
    if report.rules or report.footnotes:
        yield f"### {phrase(lang, 'judge.rules')}"
    # The rules' texts are our own, and their backticks are meant.
    yield "\n".join(
        f"- `{rule.rule}` **{rule.title}**"
        + "".join(f"\n  - **{label}** {text}" for label, text in rule.parts)
        for rule in report.rules
    )
    yield from map(escape, report.footnotes)


def _answer(answer: Answer, lang: Lang) -> Iterator[str]:
    yield f"### {phrase(lang, 'judge.play', rulesets=answer.rulesets)}"
    items, depth = [], 0
    for entry in answer.play:
        # What was due in the position comes before any line of the script, and has none to stand under.
        depth = depth or int(entry.number is not None)
        level = 0 if entry.number is not None else depth + (entry.kind == "working")
        items.append(f"{'  ' * level}- {_item(entry, lang)}")
    yield "\n".join(items)
    if answer.unmet:
        yield f"### {phrase(lang, 'judge.unmet')}"
        yield "\n".join(f"- {escape(each)}" for each in answer.unmet)
    yield f"### {phrase(lang, 'judge.outcome', rulesets=answer.rulesets)}"
    yield "\n".join(f"- {escape(line)}" for line in answer.outcome)
    yield from map(escape, answer.caveats)
    yield f"**{escape(answer.summary)}**"


def _item(entry: Entry, lang: Lang) -> str:
    if entry.number is None:
        return escape(entry.text) + (f" (`{entry.rule}`)" if entry.rule else "")
    text = escape(entry.text) if entry.kind == "comment" else code(entry.text)
    mark = f" **{phrase(lang, f'judge.{entry.kind}')}**" if entry.kind in ("held", "failed") else ""
    return phrase(lang, "judge.at-line", line=entry.number, what=text) + mark
