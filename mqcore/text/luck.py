"""The luck that brings an outcome, in words."""

from collections.abc import Sequence

from mqcore.languages import Lang
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import AS_UNKNOWN, UNKNOWNS
from mqcore.scenario.verdict import Luck
from mqcore.text.names import mention
from mqcore.text.phrases import count, listing, phrase, word


def routes_words(
    routes: Sequence[Sequence[Luck]], sides: dict[int | None, tuple[str, str]], state: State, lang: Lang
) -> str:
    """`sides` are, for a line, the two who roll if each has just one die."""
    lines = {luck.line for route in routes for luck in route}

    def told(luck: Luck) -> str:
        what = _luck(luck, sides.get(luck.line), state, lang)
        is_placed = len(lines) > 1 and luck.line
        return phrase(lang, "judge.row-at-line", what=what, line=luck.line) if is_placed else what

    both, either = phrase(lang, "answering.and-if"), phrase(lang, "answering.or-if")
    return either.join(both.join(map(told, route)) for route in routes)


def _luck(luck: Luck, duel: tuple[str, str] | None, state: State, lang: Lang) -> str:
    if luck.purpose == "fight":
        return _margin(luck, duel, state, lang)
    who = mention(luck.who, state, lang) if luck.who else ""
    if luck.kind == "munchkin-die":
        return phrase(lang, f"answering.die-{luck.purpose}", who=who, values=_numbers(luck, lang))
    if luck.kind in ("colour", "link"):
        values = listing((word(str(value), lang) for value in luck.values), lang, either=True)
        if luck.kind == "link":
            return phrase(lang, "answering.link", side=word(luck.purpose, lang), values=values)
        is_base = luck.purpose == Rule.MONSTER_BASE
        return phrase(lang, "answering.colour-base" if is_base else "answering.colour", values=values)
    if luck.kind != "pick" and any(value in AS_UNKNOWN for value in luck.values):
        return phrase(lang, f"answering.plain-{luck.kind}", who=who)
    cards = dict.fromkeys(
        phrase(lang, "phrase.secret") if value in UNKNOWNS else mention(str(value), state, lang)
        for value in luck.values
    )
    values = listing(cards, lang, either=True)
    return phrase(lang, "answering.pick" if luck.kind == "pick" else "answering.draw", who=who, values=values)


def _numbers(luck: Luck, lang: Lang) -> str:
    values, among = luck.values, luck.among
    if len(values) > 2 and values == among[-len(values) :]:
        return phrase(lang, "answering.or-more", n=values[0])
    if len(values) > 2 and values == among[: len(values)]:
        return phrase(lang, "answering.or-less", n=values[-1])
    return listing(map(str, values), lang, either=True)


def _margin(luck: Luck, duel: tuple[str, str] | None, state: State, lang: Lang) -> str:
    """By how much the munchkins' dice beat the monsters'."""
    values, among = luck.values, luck.among
    low, high = int(values[0]), int(values[-1])
    if duel:
        ours, theirs = (phrase(lang, "answering.die-of", who=mention(who, state, lang)) for who in duel)
    else:
        ours, theirs = phrase(lang, "answering.our-dice"), phrase(lang, "answering.their-dice")

    def say(key: str, n: object = "", **sides: str) -> str:
        return count(lang, f"answering.margin-{key}", 1 if duel else 2, by=n, **sides)

    if values == among[-len(values) :]:
        if low > 0:
            return say("beats" if low == 1 else "beats-by", low, one=ours, other=theirs)
        return (
            say("short-of", 1 - low, one=theirs, other=ours)
            if low
            else say("matches", one=ours, other=theirs)
        )
    if values == among[: len(values)]:
        if high < 0:
            return say("beats" if high == -1 else "beats-by", -high, one=theirs, other=ours)
        return (
            say("short-of", high + 1, one=ours, other=theirs)
            if high
            else say("matches", one=theirs, other=ours)
        )
    exactly = listing((f"{int(value):+}" if value else "0" for value in values), lang, either=True)
    return say("is", exactly, one=ours, other=theirs)
