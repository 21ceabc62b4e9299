"""The rules in words: what the source states, kept apart from what we rule."""

from collections.abc import Iterable, Mapping
from functools import cache

from mqcore.languages import Lang, rule_entry
from mqcore.model.options import DEFAULT_RULESET, RULESETS, Options, OptionValue
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.notation.quoting import one_line
from mqcore.text.blocks import Article, Block, Gap, Paragraph, WithCode
from mqcore.text.names import title
from mqcore.text.narrator import typed
from mqcore.text.phrases import clauses, count, listing, phrase, prose


class OptionText(Value, frozen=True):
    """What a rule that is also an option can be set to."""

    values: tuple[tuple[str, bool | int | str], ...]
    """Each ruleset's name and value."""
    meaning: str
    evidence: str
    """Why we believe `rulebook` to differ here. Empty if it does not."""


class RuleText(Value, frozen=True):
    """One rule as `weber` has it. Either `stated` or `ruling` may be empty."""

    rule: Rule
    title: str
    stated: str
    ruling: str
    option: OptionText | None


def rule_text(rule: Rule | str, lang: Lang = "en") -> RuleText:
    rule = Rule(rule)
    entry = rule_entry(lang, rule)
    option = None
    if "option" in entry:
        values = tuple((name, _values_in(name)[rule]) for name in RULESETS)
        option = OptionText(values, entry["option"], entry.get("evidence", ""))
    return RuleText(rule, entry["title"], entry.get("stated", ""), entry.get("ruling", ""), option)


@cache
def _values_in(ruleset: str) -> Mapping[str, OptionValue]:
    return RULESETS[ruleset].by_rule()


def rule_parts(rule: Rule | str, lang: Lang = "en") -> tuple[tuple[str, str], ...]:
    """Labels and their text: Stated, Ruling and, for an option, Option and Evidence."""
    text = rule_text(rule, lang)
    parts = [("rule.stated", text.stated), ("rule.ruling", text.ruling)]
    if text.option:
        parts.append(("rule.option", prose((_values(text.option, lang), text.option.meaning), lang)))
        parts.append(("rule.evidence", text.option.evidence))
    return tuple((phrase(lang, label), body) for label, body in parts if body)


def rule_lines(rule: Rule | str, lang: Lang = "en") -> tuple[str, ...]:
    """Each part of the rule on a line, behind its label."""
    return tuple(phrase(lang, "rule.part", label=label, text=text) for label, text in rule_parts(rule, lang))


def rule_article(rule: Rule, lang: Lang) -> Article:
    """The reference. What a game cites is in `in_force`."""
    parts = [(label, WithCode(body)) for label, body in rule_parts(rule, lang)]
    return Article(rule_text(rule, lang).title, parts, rule=rule)


def is_changed(rule: Rule, options: Options) -> bool:
    return options.by_rule().get(rule) != RULESETS[DEFAULT_RULESET].by_rule().get(rule)


def rulebook_caveat(rules: Iterable[Rule], lang: Lang) -> list[Block]:
    """That `rulebook` is partial, if any of the rules describes it."""
    describes = any((option := rule_text(rule, lang).option) and option.evidence for rule in rules)
    return [Gap(), Paragraph(ruleset_note("rulebook", lang), "aside")] if describes else []


def ruleset_note(name: str, lang: Lang = "en") -> str:
    """What a ruleset is. That of `rulebook` says that it is partial, and belongs wherever it is described."""
    return phrase(lang, f"rule.ruleset-{name}") if name in RULESETS else ""


def rules_named(ruleset: str, options: Options, pack: Pack | None, lang: Lang) -> str:
    """The ruleset's name, and what a game changes in it: `weber (with flee.roll=4)`."""
    changes = [f"{rule}={typed(value)}" for rule, value in options.unlike(ruleset).items()]
    if pack and pack.house:
        names = listing((title(rule, lang) for rule in pack.house), lang)
        changes.append(count(lang, "rule.house-rules", len(pack.house), names=names))
    name = one_line(ruleset)
    return phrase(lang, "rule.changed", ruleset=name, changes=listing(changes, lang)) if changes else name


def rules_of(state: State, lang: Lang) -> str:
    return rules_named(state.ruleset, state.options, state.pack, lang)


def chapter_title(rule: Rule, lang: Lang = "en") -> str:
    return phrase(lang, f"rule.chapter-{rule.partition('.')[0]}")


def _values(option: OptionText, lang: Lang) -> str:
    rulesets: dict[str, list[str]] = {}
    for name, value in option.values:
        rulesets.setdefault(typed(value), []).append(name)
    if len(rulesets) == 1:
        return phrase(lang, "rule.value-in-all", value=next(iter(rulesets)))
    each = (
        phrase(lang, "rule.value-in", rulesets=listing(rulesets[value], lang), value=value)
        for value in rulesets
    )
    return phrase(lang, "rule.values", values=clauses(each, lang))
