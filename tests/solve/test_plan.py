"""The plan in words. `comparing.py` checks that to follow it has the chance that is given."""

import pytest

from mqcore.text.plan import plan_lines
from mqcore.whatif.solve.solving import solve_state
from tests.solve.comparing import check_against
from tests.solve.plain import Search
from tests.solve.test_traps import HOLDS, card, trap

POWER = 'abilities.monk = { kind = "class", power = [{ do = "boost", n = 3 }] }\n'


@pytest.mark.parametrize(
    ("position", "words"),
    [
        (trap(0, "", "health = 3"), [("In each round, roll the dice, then resolve the round.", [])]),
        (
            trap(0, card('do = "set-die"'), HOLDS, troll="level = 6; dice = 1"),
            [
                (
                    "Roll the dice.",
                    [
                        "If you are short and turning one die would win, play Card on the die that gains "
                        "most, then resolve the round.",
                        "Otherwise, resolve the round.",
                    ],
                )
            ],
        ),
        (
            trap(0, POWER + card('do = "boost", n = 1'), f'{HOLDS}; table = ["monk"]'),
            [
                (
                    "Roll the dice.",
                    [
                        "If you are 1 short, play Card, then resolve the round.",
                        "If you are 2 to 3 short, try the power (if it works, resolve the round; if it "
                        "fails, nothing can help).",
                        "If you are 4 short, try the power (if it works, play Card, then resolve the "
                        "round; if it fails, nothing can help).",
                        "Otherwise, resolve the round.",
                    ],
                )
            ],
        ),
    ],
)
def test_a_plan_in_words(position, words):
    assert [*plan_lines(solve_state(position[0].state), "en")] == words


def test_a_choice_that_follows_the_kill_is_no_part_of_the_plan():
    cards = """
    items.card.effects = [{ do = "boost", n = 4 }]
    items.dip.effects = [{ do = "draw", deck = "ability" }]
    items.junk = {}
    abilities.luck = { kind = "special", triggers = [{ on = "drawn", effects = [{ do = "boost", n = 1 }] }] }
    items.toll.triggers = [{ on = "drawn", effects = [{ do = "lose", from = "hand" }] }]
    play.deck = ["luck", "toll"]
    """
    case, _ = trap(1, cards, 'hand = ["card", "dip", "junk"]', troll="treasures = 1")
    forks = ["If you are short, play Card, then resolve the round.", "Otherwise, resolve the round."]
    assert [*plan_lines(solve_state(case.state), "en")] == [("Roll the dice.", forks)]
    check_against(Search(case.state, **case.question), case)
