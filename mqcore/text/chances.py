"""Chances in words."""

from fractions import Fraction
from typing import Final

from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.rules.odds import winning_chance
from mqcore.text.phrases import count, phrase

_LONGEST: Final = 10**15
"""A longer denominator tells a reader nothing."""


def percent(chance: Fraction) -> str:
    """Never rounded to a certainty."""
    tenths = round(chance * 1000)
    if 0 < chance < 1 and tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"


def times(chance: Fraction, lang: Lang) -> str:
    """Such as `5 times in 12 (41.7%)`."""
    share = percent(chance)
    if chance.denominator > _LONGEST:
        return phrase(lang, "answering.about", percent=share)
    return count(lang, "answering.times", chance.numerator, of=f"{chance.denominator:,}", percent=share)


def round_chance(state: State, lang: Lang) -> str:
    """How the fight's round stands. Empty if there is none to come."""
    if state.fight is None or state.fight.must_flee:
        return ""
    chance = winning_chance(state)
    if state.fight.throws is not None:
        return phrase(lang, "play.dice-win" if chance else "play.dice-lose")
    exact = f"{chance} ({percent(chance)})" if 0 < chance < 1 else percent(chance)
    return phrase(lang, "play.chance", chance=exact)
