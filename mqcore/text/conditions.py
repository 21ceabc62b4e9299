"""Conditions in words: `self.class == wizard` is `your class is Wizard`, or in the story `Ann's class`."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Final, NamedTuple

from mqcore.languages import Lang
from mqcore.model.breakdown import Finding
from mqcore.model.effects import TAKEN
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.words import SEATS, PathValue
from mqcore.notation.quoting import one_line
from mqcore.rules.conditions import LATE_ROLES, ROLES, Clause, format_value
from mqcore.rules.sums import read_condition, read_path
from mqcore.text.names import mention, mention_in, seat_name, tag_name
from mqcore.text.phrases import count, if_any, joined, listing, phrase, word

if TYPE_CHECKING:
    from mqcore.rules.paths import Path

_OPERATORS: Final = {"==": "is", "!=": "is-not", "<": "under", "<=": "at-most", ">": "over", ">=": "at-least"}
_PRONOUNS: Final = {"you": 2, "they": 2, "it": 1}


class Person(NamedTuple):
    name: str
    whose: str
    number: int = 1
    """2 for `you` and `they`, which take a plural verb."""


def named(name: str, lang: Lang) -> Person:
    return Person(name, phrase(lang, "condition.whose", who=name))


def person(key: str, lang: Lang) -> Person:
    """One who has no name, such as `you` or `fighter`."""
    name = phrase(lang, f"condition.who-{key}")
    if key in _PRONOUNS:
        return Person(name, phrase(lang, f"condition.whose-{key}"), _PRONOUNS[key])
    return named(name, lang)


class Voice(NamedTuple):
    """How a card's roles and IDs are spoken of."""

    pack: Pack
    lang: Lang
    cast: Mapping[str, Person]
    state: State | None = None
    """Where the players' names are."""
    moments: tuple[str, ...] = ()
    """The trigger's `on` or the card's `when`, which say what there is to cancel or to turn."""

    def casting(self, /, **roles: Person) -> "Voice":
        return self._replace(cast={**self.cast, **roles})

    def who(self, role: str) -> Person:
        if role in LATE_ROLES and role not in self.pack.definition:
            return person(f"the-{role}", self.lang)
        if role in ROLES and role not in LATE_ROLES:
            return self.cast.get(role) or person(role, self.lang)
        return named(self.name(role), self.lang)

    def name(self, thing: str) -> str:
        if self.state:
            return mention(thing, self.state, self.lang)
        return seat_name(thing, self.lang) if thing in SEATS else mention_in(self.pack, thing, self.lang)


def card_voice(pack: Pack, lang: Lang) -> Voice:
    """A card speaks to whom it concerns, who is also its target unless it is aimed."""
    return Voice(pack, lang, dict.fromkeys(("self", "target"), person("you", lang)))


def story_voice(state: State, lang: Lang, seat: str | None, target: str | None, card: str | None) -> Voice:
    """The story calls by name whichever of these it knows."""
    roles = {"self": seat, "target": target or seat, "this": card}
    cast = {role: named(mention(who, state, lang), lang) for role, who in roles.items() if who}
    return Voice(state.pack, lang, cast, state)


def condition_words(text: str, voice: Voice) -> str:
    """The condition as a statement. What only a damaged log could hold is quoted."""
    try:
        alternatives = read_condition(text).alternatives
    except BadInput:
        return one_line(text)
    told = [_all_of((_clause(clause, voice) for clause in each), voice.lang) for each in alternatives]
    return joined(told, voice.lang, "condition.or")


def finding_words(found: Iterable[Finding], voice: Voice) -> str:
    """What the paths of a false condition held, as a statement."""
    return _all_of((_finding(each, voice) for each in found), voice.lang)


def foe_words(text: str, voice: Voice, *, of_monster: bool) -> str | None:
    """Such as `against any Wizard`, if all that the condition asks is who is on the other side."""
    sides = ("self.race ==", "self.class ==", "self.tags has") if of_monster else ("fight.monster-tags has",)
    parts = [each.rpartition(" ") for each in text.split(" or ")]
    if any(start not in sides or value == "none" or {*value} & {*".,"} for start, _, value in parts):
        return None
    if any(value in voice.pack.item for *_, value in parts):
        return None
    foes = [
        phrase(
            voice.lang,
            "condition.foe-named" if value in voice.pack.definition else "condition.foe-tagged",
            name=tag_name(value, voice.pack, voice.lang),
        )
        for *_, value in parts
    ]
    return phrase(voice.lang, "condition.against", foes=listing(foes, voice.lang, either=True))


def path_words(path: "Path", voice: Voice) -> str:
    """Such as `your level` or `the number of helpers`."""
    if path.tag:
        tag, whose = tag_name(path.tag, voice.pack, voice.lang), voice.who(path.subject).whose
        return phrase(voice.lang, f"condition.count-{path.name}", tag=tag, whose=whose)
    if path.owner in ("fight", "game"):
        return phrase(voice.lang, f"condition.{path.owner}-{path.name}")
    return phrase(voice.lang, f"condition.own-{path.name}", whose=voice.who(path.subject).whose)


def _all_of(statements: Iterable[str], lang: Lang) -> str:
    return joined(statements, lang, "condition.and")


def _finding(finding: Finding, voice: Voice) -> str:
    try:
        return _clause(Clause(read_path(finding.path), "==", finding.value), voice)
    except BadInput:
        return one_line(f"{finding.path} == {format_value(finding.value)}")


def _clause(clause: Clause, voice: Voice) -> str:
    """The catalogue's most particular way to say it: for this field and value, this field, or any."""
    path, value, lang = clause.path, clause.value, voice.lang
    test = _OPERATORS.get(clause.operator, clause.operator)
    if isinstance(value, bool):
        test, value = "is" if value == (test == "is") else "is-not", None
    if path.field.kind == "tag" and test == "has" and isinstance(value, tuple) and len(value) > 1:
        return _all_of((_clause(Clause(path, "has", (tag,)), voice) for tag in value), lang)
    field = f"{path.owner}-{path.name}" if path.owner in ("fight", "game") else path.name
    family = "tag-list" if path.field.kind == "tag" else "list" if path.field.is_list else "any"
    keys = [f"{family if path.tag else field}-{test}", f"{family}-{test}", f"any-{test}"]
    if clause.other:
        keys = keys if family != "any" and path.field.kind != "seat" else keys[1:]
    elif isinstance(value, int) or not value:
        keys = [f"{key}-{format_value(value)}" for key in keys[:2]] + keys
    elif isinstance(value, tuple) and all(_is_only_a_card(tag, voice.pack) for tag in value):
        keys.insert(0, f"{field}-{test}-card")
    key = next(key for key in keys if if_any(lang, f"condition.say-{key}"))
    values = _values(path, value, voice)
    told = listing([each.name for each in values], lang, either=test == "lacks")
    if path.owner in ("fight", "game"):
        subject = values[0] if len(values) == 1 else Person(told, told, 1 if test == "lacks" else 2)
    else:
        subject = voice.who(path.subject)
    return count(
        lang,
        f"condition.say-{key}",
        subject.number,
        who=subject.name,
        whose=subject.whose,
        thing=path_words(path, voice),
        value=path_words(clause.other, voice) if clause.other else told,
    )


def _is_only_a_card(tag: str, pack: Pack) -> bool:
    return tag in pack.card and not any(tag in other.tags for other in pack.card.values())


def _values(path: "Path", value: PathValue, voice: Voice) -> list[Person]:
    if isinstance(value, int):
        return [named(f"{value:,}", voice.lang)]
    words = value if isinstance(value, tuple) else (value,) if value else ()
    return [_value(path, each, voice) for each in words] or [named(word("none", voice.lang), voice.lang)]


def _value(path: "Path", value: str, voice: Voice) -> Person:
    kind, lang = path.field.kind, voice.lang
    if value in TAKEN:
        return named(phrase(lang, f"effect.{value.replace('.', '-')}"), lang)
    if kind == "tag":
        return named(tag_name(value, voice.pack, lang), lang)
    if kind in ("link", "marker") or (path.name == "base" and value in SEATS):
        return named(if_any(lang, f"word.{value}") or one_line(value), lang)
    is_role = kind == "seat" or (kind != "card" and value not in voice.pack.definition)
    return voice.who(value) if is_role else named(voice.name(value), lang)
