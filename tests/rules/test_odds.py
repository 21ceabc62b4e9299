"""The chance that is shown to players, against every throw of the dice put to the rules."""

from fractions import Fraction
from itertools import product

import pytest

from mqcore.model.events import MonsterKilled
from mqcore.notation.actions import parse_action
from mqcore.rules.engine.decide import advance
from mqcore.rules.odds import chance_to_beat, winning_chance
from tests.scenario.sketch import sketch, verdict_of

HELPED = ("red: ask blue", "blue: accept")
NUMB = '[abilities.numb]\nkind = "curse"\ndice = -3'


def wins(state, throw, ours):
    dice = " ".join(map(str, (*throw[:ours], "vs", *throw[ours:])))
    events = advance(state, parse_action(f"red: fight [{dice}]", state)).events
    return any(isinstance(event, MonsterKilled) for event in events)


@pytest.mark.parametrize(
    ("text", "ours", "theirs"),
    [
        pytest.param(sketch(), 1, 1, id="alone"),
        pytest.param(sketch(troll="dice = 2"), 1, 2, id="two dice against"),
        pytest.param(sketch(*HELPED), 2, 1, id="helped"),
        pytest.param(sketch(*HELPED, top='rules = "rulebook"'), 1, 1, id="the helper does not roll"),
        pytest.param(sketch(*HELPED, blue='table = ["numb"]', tables=NUMB), 1, 1, id="fewer than no dice"),
    ],
)
def test_the_chance_is_the_share_of_throws_that_win(text, ours, theirs):
    state = verdict_of(text).state
    throws = list(product(range(1, 7), repeat=ours + theirs))
    won = sum(wins(state, throw, ours) for throw in throws)
    assert 0 < won < len(throws)
    assert winning_chance(state) == Fraction(won, len(throws))


@pytest.mark.parametrize(
    ("line", "chance"), [("red: roll [3 vs 1]", 1), ("red: roll [2 vs 1]", 0), ("set troll.at = none", 0)]
)
def test_nothing_is_left_to_chance_once_the_dice_lie_rolled_or_with_no_fight(line, chance):
    assert winning_chance(verdict_of(sketch(line)).state) == chance


@pytest.mark.parametrize(("ours", "theirs"), [(0, 0), (1, 0), (0, 2), (2, 2), (1, 3)])
def test_the_formula_counts_the_winning_throws_at_every_lead(ours, theirs):
    margins = [sum(throw[:ours]) - sum(throw[ours:]) for throw in product(range(1, 7), repeat=ours + theirs)]
    for lead in range(-20, 21):
        won = sum(lead + margin > 0 for margin in margins)
        assert chance_to_beat(lead, ours, theirs) == Fraction(won, len(margins))


def test_one_throw_in_all_wins_or_loses_at_the_ends_with_hundreds_of_dice():
    assert chance_to_beat(301, 0, 300) == Fraction(1, 6**300)
    assert chance_to_beat(1800, 0, 300) == 1 - Fraction(1, 6**300)
