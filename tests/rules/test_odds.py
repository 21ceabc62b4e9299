"""The chance that is shown to players, against every throw of the dice put to the rules."""

from fractions import Fraction
from itertools import product

import pytest

from mqcore.model.events import MonsterKilled
from mqcore.notation.actions import parse_action
from mqcore.rules.engine.decide import advance
from mqcore.rules.odds import winning_chance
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
