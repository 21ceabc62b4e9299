"""What `mq solve` says: the answer, what it rests on, the plan, and the chance after each first action."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil, floor
from typing import Final

from mqcore.languages import Lang
from mqcore.model.actions import Ask
from mqcore.model.errors import Refused
from mqcore.model.state import State
from mqcore.model.words import HIDDEN, STATED_UNKNOWNS
from mqcore.notation.actions import format_action
from mqcore.notation.quoting import one_line
from mqcore.rules.conditions import Condition
from mqcore.rules.engine.decide import objection
from mqcore.text.actions import deed
from mqcore.text.blocks import Article, Block, Gap, Heading, Items, Paragraph, Table, WithCode
from mqcore.text.chances import percent, times
from mqcore.text.conditions import condition_words, story_voice
from mqcore.text.errors import grounds
from mqcore.text.names import mention, mentions
from mqcore.text.phrases import count, phrase, prose
from mqcore.text.plan import plan_lines
from mqcore.text.ruling import doubt_article
from mqcore.whatif.solve.solving import Chances, Rated, Solution

_READABLE: Final = 1_000_000


def solution_blocks(solution: Solution, lang: Lang) -> Iterator[Block]:
    if solution.is_after_fight:
        yield from (Paragraph(WithCode(phrase(lang, "solve.fight-is-over")), "caveat"), Gap())
    yield Paragraph(_question(solution, lang), "question")
    yield Gap()
    if solution.undecided:
        yield from (Paragraph(phrase(lang, "judge.no-ruling"), "failed"), Gap())
        for doubt in solution.undecided:
            yield from (doubt_article(doubt, solution.state.pack, lang), Gap())
        return
    yield Paragraph(_answer(solution, lang), "upshot")
    yield from (Paragraph(text, "caveat") for text in _caveats(solution, lang))
    if solution.plan:
        yield Heading(phrase(lang, "solve.plan" if solution.exact else "solve.best-plan-found"))
        for start, forks in plan_lines(solution, lang):
            yield Article(start, blocks=[Items(forks)])
        yield from (
            [Paragraph(phrase(lang, "solve.if-they-step-in"), "aside")] if solution.question.rivals else ()
        )
    if (rated := [each for each in solution.actions if each.low or each.high < 1]) and solution.low:
        yield Heading(phrase(lang, "solve.first-actions"))
        rows = [[_action(each, solution.state, lang), _chance(each, lang)] for each in rated]
        yield Table([[phrase(lang, "solve.action"), phrase(lang, "solve.chance")], *rows])
        if others := len(solution.actions) - len(rated):
            yield Paragraph(count(lang, "solve.not-searched", others), "aside")


def _question(solution: Solution, lang: Lang) -> str:
    question, state = solution.question, solution.state
    details = {
        "seat": mention(question.seat, state, lang),
        "until": phrase(lang, f"solve.until-{question.until}"),
    }
    if isinstance(question.goal, Condition) and question.needs_win:
        asked = phrase(lang, "solve.ask-game", **details)
    elif isinstance(question.goal, Condition):
        words = condition_words(str(question.goal), story_voice(state, lang, None, None, None))
        asked = phrase(lang, "solve.ask-condition", condition=words, **details)
    else:
        is_this = state.fight and question.until == "fight"
        asked = phrase(lang, f"solve.ask-{question.goal}{'-this' if is_this else ''}", **details)
    sides = [
        (key, seats) for key, seats in (("with", question.allies), ("against", question.rivals)) if seats
    ]
    told = [
        count(lang, f"solve.{key}", len(seats), seats=mentions(seats, state, lang)) for key, seats in sides
    ]
    return prose(
        [asked, *told, phrase(lang, "solve.others-idle")][
            : 1 + len(told) + (len(question.playing) < len(state.seats))
        ],
        lang,
    )


def _answer(solution: Solution, lang: Lang) -> str:
    low, high = solution.low, solution.high
    if solution.exact and low.denominator > _READABLE:
        exactly = [phrase(lang, "solve.exactly", chance=low)] if low.denominator < _READABLE**5 else []
        return prose([phrase(lang, "solve.about", percent=percent(low)), *exactly], lang)
    if solution.exact:
        return phrase(
            lang,
            "solve.no" if not low else "solve.surely" if low == 1 else "solve.yes",
            times=times(low, lang),
        )
    if solution.without:
        cards = mentions(solution.without, solution.state, lang)
        chance = times(low, lang) if low.denominator <= _READABLE else percent(low)
        known = phrase(lang, "solve.yes-without" if low else "solve.no-without", cards=cards, times=chance)
        return prose([known, count(lang, "solve.may-do-better", len(solution.without), cards=cards)], lang)
    if not low:
        return phrase(lang, "solve.not-found" if high == 1 else "solve.at-most", high=_bound(high, up=True))
    return phrase(
        lang, "solve.at-least" if high == 1 else "solve.between", low=_bound(low), high=_bound(high, up=True)
    )


def _caveats(solution: Solution, lang: Lang) -> Iterator[str]:
    state, question = solution.state, solution.question
    if state.over:
        yield WithCode(phrase(lang, "solve.over"))
        return
    is_hidden = HIDDEN in state.player(question.seat).hand
    if is_hidden and not solution.exact:
        yield phrase(lang, "solve.hidden-cards", seat=mention(question.seat, state, lang))
    if not solution.exact and (solution.ran_out or not is_hidden):
        yield WithCode(phrase(lang, "solve.ran-out" if solution.ran_out else "solve.unknown"))
    if (
        (fight := state.fight)
        and fight.throws is None
        and not state.choice
        and question.is_for(fight.fighter)
    ):
        for seat in (seat for seat in (question.seat, *question.allies) if seat not in fight.munchkins):
            if refusal := objection(state, Ask(fight.fighter, seat)):
                why = grounds(Refused(refusal, state), lang)
                yield phrase(lang, "solve.cannot-join", seat=mention(seat, state, lang), why=why)
    for seat in question.playing:
        if n := sum(card in STATED_UNKNOWNS for card in state.player(seat).hand):
            yield count(lang, "solve.unknown-cards", n, seat=mention(seat, state, lang))


def _chance(chances: Chances, lang: Lang) -> str:
    low, high = chances.low, chances.high
    if not chances.exact:
        return phrase(lang, "solve.bounds", low=_bound(low), high=_bound(high, up=True))
    return f"{percent(low)} ({low})" if 1 < low.denominator < 10_000 else percent(low)


def _bound(chance: Fraction, up: bool = False) -> str:
    """Rounded outwards, so that it stays true, but never down to nothing."""
    places = 1
    while 0 < chance * 10 ** (places + 2) < 1:
        places += 1
    rounded = (ceil if up else floor)(chance * 10 ** (places + 2))
    return f"{rounded / 10**places:.{places}f}".removesuffix(".0") + "%"


def _action(rated: Rated, state: State, lang: Lang) -> str:
    """The notation is English, so other languages have it in words."""
    if rated.action is None:
        return phrase(lang, "solve.wait")
    if lang == "en":
        return one_line(format_action(rated.action))
    return mention(rated.action.seat, state, lang) + deed(rated.action, state, lang)
