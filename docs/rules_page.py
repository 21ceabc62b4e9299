"""Writes rules.md from the text that `mq rules` shows. Run it as `python docs/rules_page.py`."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from mqcore.model.options import RULESETS
from mqcore.model.rule import Rule
from mqcore.search.examples import SIDES, folder, look_up
from mqcore.text.names import translated
from mqcore.text.narrator import typed
from mqcore.text.rulebook import chapter_title, rule_text, ruleset_note

PAGE = Path(__file__).parent / "players" / "rules.md"

OPENING = """\
<!-- Generated from mqcore/languages/en/ and scenarios/ by `python docs/rules_page.py`. -->

# The rules

The source of these rules is a player's condensed rules for Munchkin Quest, written in Traditional Chinese,
with one house rule. **Stated** is what the source says, in our words. **Ruling** is how we settle what it
leaves open. Events, refusals and scenarios cite the IDs, and `mq rules ID` shows one rule with its worked
example, in either language.

A player's *table* is all their face-up cards: equipment, race, class, reusable items and lasting curses. The
*active* player is the one whose turn it is, through the monster turn after it. Where the source names a
deck or room in more than one way, we read 能力牌 and 主角牌 as the *ability* deck, and 出口, 入口 and
起始點 as the *Entrance*.
"""


def page() -> str:
    return "\n".join([OPENING, *_chapters(), *_options(), *_questions()])


def _chapters() -> Iterator[str]:
    for chapter, rules in groupby(Rule, chapter_title):
        rows = [(_linked(text.rule), text.stated, text.ruling) for text in map(rule_text, rules)]
        yield from (f"## {chapter}", "", *_table(("Rule", "Stated", "Ruling"), rows))


def _options() -> Iterator[str]:
    yield "## Rulesets and options\n"
    yield "A ruleset is a named set of options. `--rules NAME` picks one, and `--set OPTION=VALUE` changes"
    yield "one option. An option's name is also a rule's ID. The tables above describe `weber`.\n"
    yield from (f"- {ruleset_note(name).replace(name, f'`{name}`', 1)}" for name in RULESETS)
    differing, same = [], []
    for text in map(rule_text, Rule):
        if option := text.option:
            values = [f"`{typed(value)}`" for _, value in option.values]
            if len(set(values)) > 1:
                differing.append((f"`{text.rule}`", *values, option.meaning, option.evidence))
            else:
                same.append((f"`{text.rule}`", values[0], option.meaning))
    yield from (
        "",
        *_table(("Option", *(f"`{name}`" for name in RULESETS), "Meaning", "Evidence"), differing),
    )
    yield from (
        "The other options are the same in all three.",
        "",
        *_table(("Option", "Value", "Meaning"), same),
    )


def _questions() -> Iterator[str]:
    yield "## Questions that players ask\n"
    yield "`mq rules WORDS` finds these and plays them out. Each links to the scenario that shows it.\n"
    rows = []
    for each in look_up("").questions:
        question = f"[{translated(each.scenario.question, 'en')}](../../scenarios/disputes/{each.id}.toml)"
        weber, rulebook = each.answers().values()
        rows.append((question, weber, "The same." if rulebook == weber else rulebook))
    yield from _table(("Question", *(f"`{side}`" for side in SIDES)), rows)


def _linked(rule: Rule) -> str:
    has_example = (folder("rules") / f"{rule}.toml").is_file()
    return f"[`{rule}`](../../scenarios/rules/{rule}.toml)" if has_example else f"`{rule}`"


def _table(titles: tuple[str, ...], rows: Iterable[tuple[str, ...]]) -> list[str]:
    return [*(f"| {' | '.join(row)} |" for row in (titles, ("---",) * len(titles), *rows)), ""]


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
