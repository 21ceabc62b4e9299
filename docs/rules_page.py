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

These rules come from a player's condensed rules for Munchkin Quest, written in Traditional Chinese, with one
house rule. **Stated** is what that source says, in our words. **Ruling** is how we settle what it leaves
open. The chapters describe the `weber` ruleset, and most IDs link to a worked example. A rule that only
repeats part of another is listed among [the options](#rulesets-and-options).

A player's *table* is all their face-up cards. The *active* player is the one whose turn it is, through the
monster turn after it. We read the source's 能力牌 and 主角牌 as the *ability* deck, and 出口, 入口 and
起始點 as the *Entrance*.

## Asking about the rules

`mq rules` takes a rule's ID, or a question in English or Chinese.

```console
$ mq rules what happens when I die
death.return  Returning from death
...
```

It searches by words and gives no ruling, so read the rule that it finds. It does not understand negation,
and cards are found by `mq cards`. Of 80 questions that it was not tuned on, it puts the right rule first for
68, and in the first three for 77 (`pytest -s tests/text/test_search.py`). Those are model-written and
model-labelled, by the model that wrote the keywords, so expect less from your own. To mend a miss, add the
question to `tests/text/questions/tuning.txt`, and a phrase to the catalogue's topic `asked` or `synonym`.
"""

REPEATS = {
    "setup.start": "setup.level setup.health setup.moves setup.gold setup.abilities setup.treasures",
    "move.cost": "move.passage move.door move.locked move.hidden",
    "explore.reward": "explore.monsters",
    "deal.room": "deal.sale",
    "deal.no-trade": "deal.trade",
    "search.roll": "search.cost",
    "search.once": "search.times",
    "fight.strength": "fight.items fight.levels",
    "fight.loss": "help.loss",
    "flee.roll": "flee.die flee.together flee.result",
    "flee.fail": "flee.bad-stuff",
    "help.ask": "help.max help.give",
    "help.levels": "help.worth",
    "monster.limit": "monster.bases",
    "monster.fine": "monster.own-fine monster.own-cards",
    "turn.order": "roam.every",
    "roam.refill": "roam.refill-below roam.refill-count",
    "cards.slots": "cards.hands",
    "cards.big": "cards.big-cost",
    "cards.identity": "cards.races cards.classes",
    "power.roll": "power.die",
    "power.once": "power.times",
    "level.buy": "level.times",
    "death.return": "death.gold death.table death.hand death.purse death.levels death.room "
    "death.abilities death.treasures death.turn",
    "boss.appear": "boss.room boss.level",
    "boss.win": "boss.joint",
}
"""For a rule, the options whose own text says only a part of it again. The chapters leave those out."""


def page() -> str:
    return "\n".join([OPENING, *_chapters(), *_options(), *_questions()])


def _chapters() -> Iterator[str]:
    repeats = {Rule(option) for options in REPEATS.values() for option in options.split()}
    for chapter, rules in groupby((rule for rule in Rule if rule not in repeats), chapter_title):
        yield f"## {chapter}\n"
        for text in map(rule_text, rules):
            parts = (("Stated", text.stated), ("Ruling", text.ruling))
            yield " ".join(
                ["-", _linked(text.rule), *(f"**{name}:** {said}" for name, said in parts if said)]
            )
        yield ""


def _options() -> Iterator[str]:
    yield "## Rulesets and options\n"
    yield "A ruleset is a named set of options. `--rules NAME` picks one, and `--set OPTION=VALUE` changes"
    yield "one option. An option's name is also a rule's ID.\n"
    yield from (f"- {ruleset_note(name).replace(name, f'`{name}`', 1)}" for name in RULESETS)
    differing, same = [], []
    for text in map(rule_text, Rule):
        if option := text.option:
            values = [f"`{typed(value)}`" for _, value in option.values]
            if len(set(values)) > 1:
                differing.append((_linked(text.rule), *values, option.meaning, option.evidence))
            else:
                same.append((_linked(text.rule), values[0], option.meaning))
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
    yield "Each links to the scenario that shows it.\n"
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
