"""Finds rules and cards by ID, or by words of either language."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Final, TypeVar

from mqcore.languages import LANGS, alternatives
from mqcore.model.cards import Definition
from mqcore.model.errors import MqError
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.words import BOSS
from mqcore.notation.words import normalise
from mqcore.storage.cache import cached
from mqcore.storage.packs.load import built_in_name
from mqcore.text.names import printed_on, title
from mqcore.text.phrases import word
from mqcore.text.rulebook import rule_lines, rule_text

if TYPE_CHECKING:
    from mqcore.search.ranking import Index

Key = TypeVar("Key")
Entry = tuple[str, str]
"""A headline and a body, both normalised."""

_WORD: Final = r"[\u3400-\u9fff]+|[^\W\u3400-\u9fff]+(?:[.-][^\W\u3400-\u9fff]+)*"
"""Slow to compile, and a look-up by ID does without."""
_ENDING: Final = re.compile(r"(?<=\w{3})(?:ing|ed|(?<!s)s)$")
_FILLERS: Final = frozenset(
    ("a", "an", "the", "i", "my", "we", "it", "is", "are", "do", "does", "can", "may", "what", "how", "when")
)
_DICE: Final = ("die", "dice")
_ID: Final = re.compile(r"[a-z]+\.[a-z-]+")
"""A misspelt ID is better served by a suggestion than by the rules that share half of it."""
_MOST_RULES: Final = 5
_NEAR_BEST: Final = 0.5
_SAME_QUESTION: Final = 0.6
"""A bare yes or no to a question that only resembles the one asked would mislead."""


class NotFound(MqError):
    """A look-up with no result. Commands exit with status 1."""


def find_rules(words: str) -> list[Rule]:
    """The rule with this ID, or else those that answer the words best or have them all, the best first."""
    if (wanted := normalise(words).strip()) in set(Rule):
        return [Rule(wanted)]
    if not wanted:
        return list(Rule)
    whole = matching(words, _about_rules())
    if _ID.fullmatch(wanted):
        return whole
    ranked = {Rule(rule): each for rule, each in _rule_index().rank(words).items()}
    least = _NEAR_BEST * max((each.score for each in ranked.values()), default=0)
    best = [rule for rule in ranked if ranked[rule].score >= least][:_MOST_RULES]
    return [*dict.fromkeys([*(rule for rule in ranked if rule in best or rule in whole), *whole])]


def find_questions(words: str, questions: Mapping[str, tuple[list[str], str]], folder: str) -> list[str]:
    """Of a folder's questions, each with wordings and a title: those with all the words, or one alike."""
    entries = {name: _entry([name, *asked], [about]) for name, (asked, about) in questions.items()}
    if (whole := matching(words, entries)) or _ID.fullmatch(normalise(words)):
        return whole
    from mqcore.search.ranking import Passage, index_of

    passages = {name: Passage(*each) for name, each in questions.items()}
    ranked = index_of("question-index", lambda: passages, folder, background=_rule_index()).rank(words)
    return [name for name in ranked if ranked[name].likeness >= _SAME_QUESTION][:1]


def no_rule(words: str, other_ids: Iterable[str] = ()) -> NotFound:
    return NotFound("reference.no-rule", words=words).suggest(normalise(words), [*map(str, Rule), *other_ids])


def find_cards(pack: Pack, words: str) -> list[Definition]:
    """The card, monster or room of this ID or name, or else those with all the words, the best first."""
    things = {key: thing for key, thing in pack.definition.items() if key != BOSS}
    if not words.strip():
        return list(things.values())
    wanted = normalise(words).strip()
    found = [wanted] if wanted in things else []
    found = found or [key for key, thing in things.items() if wanted in map(normalise, _names(thing))]
    found = found or matching(words, _about_cards(pack))
    if not found:
        raise NotFound("reference.no-card", words=words).suggest(wanted, things)
    return [things[key] for key in found]


def _entry(headline: Iterable[str], body: Iterable[str]) -> Entry:
    return normalise(" ".join(headline)), normalise(" ".join(body))


def matching(words: str, entries: Mapping[Key, Entry]) -> list[Key]:
    """The entries that have all the words. Words in the headline rank first."""
    typed = re.findall(_WORD, normalise(words))
    stems = [_ENDING.sub("", each) for each in [each for each in typed if each not in _FILLERS] or typed]
    if words.strip() and not stems:
        return []
    scores = {}
    for key, (headline, body) in entries.items():
        if all(_has(f"{headline} {body}", stem) for stem in stems):
            scores[key] = sum(_has(headline, stem) for stem in stems)
    return sorted(scores, key=lambda key: -scores[key])


def _has(text: str, stem: str) -> bool:
    if stem in _DICE:
        return re.search(r"\bdic?e", text) is not None
    if stem[0] < "\u3400" or stem[0] > "\u9fff":
        return re.search(rf"(?<![a-z0-9]){re.escape(stem)}", text) is not None
    # Chinese is typed without spaces: it is enough that each character is there with one of its neighbours.
    pairs = [stem[at : at + 2] in text for at in range(max(len(stem) - 1, 1))]
    return all(before or after for before, after in zip([False, *pairs], [*pairs, False], strict=True))


@cache
def _rule_index() -> "Index":
    from mqcore.search.ranking import Passage, index_of

    def passage(rule: Rule) -> Passage:
        texts = [rule_text(rule, lang) for lang in LANGS]
        asked = (each for lang in LANGS for each in alternatives(lang, f"asked.{rule}"))
        body = " ".join(f"{text.stated} {text.ruling}" for text in texts)
        return Passage([*(text.title for text in texts), *asked], body)

    return index_of("rule-index", lambda: {rule.value: passage(rule) for rule in Rule})


@cache
def _about_rules() -> dict[Rule, Entry]:
    return cached("rule-texts", dict[Rule, Entry], lambda: {rule: _about_rule(rule) for rule in Rule})


def _about_rule(rule: Rule) -> Entry:
    titles = (rule_text(rule, lang).title for lang in LANGS)
    return _entry([rule, *titles], (line for lang in LANGS for line in rule_lines(rule, lang)))


def _about_cards(pack: Pack) -> dict[str, Entry]:
    def describe_all() -> dict[str, Entry]:
        return {key: _about_card(thing, pack) for key, thing in pack.definition.items() if key != BOSS}

    name = built_in_name(pack)
    return cached(f"card-texts-{name}", dict[str, Entry], describe_all) if name else describe_all()


def _about_card(thing: Definition, pack: Pack) -> Entry:
    from mqcore.text.descriptions import describe, kind_of

    kinds = (word(kind_of(thing), lang) for lang in LANGS)
    texts = (text for lang in LANGS for text in (describe(thing, pack, lang), printed_on(thing, lang)))
    return _entry([thing.id, *_names(thing), *kinds], texts)


def _names(thing: Definition) -> list[str]:
    return [title(thing, lang) for lang in LANGS]
