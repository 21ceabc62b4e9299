"""The plan in words. `comparing.py` checks that to follow it has the chance that is given."""

import tomllib
from pathlib import Path

import pytest

from mqcore.text.plan import plan_lines
from mqcore.whatif.solve.solving import solve_state
from tests.solve.comparing import check_against
from tests.solve.plain import Search
from tests.solve.positions import Case
from tests.solve.test_traps import HOLDS, card, spur, trap

POWER = 'abilities.monk = { kind = "class", power = [{ do = "boost", n = 3 }] }\n'
CHICKEN = 'house.chicken.triggers = [{ on = "rolled", effects = [{ do = "set-die", n = -1 }] }]\n'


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


FOLLOWED = {
    "a round's die that a card lowers is told by the shortfall": (
        trap(0, CHICKEN + card('do = "boost", n = 2'), HOLDS),
        [
            "Roll the dice.",
            "If you are 1 to 2 short, play Card, then resolve the round.",
            "Otherwise, resolve the round.",
        ],
    ),
    "the shortfall counts a bonus that hangs on a face": (
        trap(0, spur("self.die == 1", 3) + card('do = "boost", n = 1'), HOLDS),
        [
            "Roll the dice.",
            "If you are 1 short, play Card, then resolve the round.",
            "Otherwise, resolve the round.",
        ],
    ),
    "a power's die that may be answered neither works nor fails yet": (
        trap(
            0,
            POWER + card('do = "set-die", n = -2') + 'items.card.when = "power-roll"',
            f'{HOLDS}; table = ["monk"]',
            troll="level = 11",
        ),
        [
            "Roll the dice.",
            "If you are 3 short, try the power (if the power's die shows 1 or 2 before any card changes it, "
            "choose an answer to the power's roll (none), then resolve the round; if the power's die shows "
            "3 or 4 before any card changes it, choose an answer to the power's roll (Card), then resolve "
            "the round; if the power's die shows 5, 6, 7, 8, 9 or 10 before any card changes it, nothing can "
            "help).",
            "Otherwise, resolve the round.",
        ],
    ),
    "a die to flee that may be answered forks the plan": (
        trap(
            0,
            card('do = "set-die", n = 2') + 'items.card.when = "flee-roll"',
            HOLDS,
            troll="level = 20",
            goal="survive",
        ),
        [
            "Try to flee west.",
            "If the die to flee shows 1 or 2 before any card changes it, nothing can help.",
            "If the die to flee shows 3 or 4 before any card changes it, choose an answer to the flee roll "
            "(Card).",
            "If the die to flee shows 5 or 6 before any card changes it, choose an answer to the flee roll "
            "(none).",
        ],
    ),
    "a card for one's own die is not aimed at another that gains as much": (
        trap(0, card('do = "set-die", who = "self"'), HOLDS, troll="level = 4; dice = 1"),
        [
            "Roll the dice.",
            "If you are short and turning Red's die would win, play Card to turn Red's die to 6, then "
            "resolve the round.",
            "Otherwise, resolve the round.",
        ],
    ),
    "dice that would be voided are not rolled": (
        trap(
            0,
            card('do = "slay", if = "target.level > 9"')
            + 'monsters.ogre = { level = 20, dice = 0, treasures = 0, at = "crypt", base = "red" }',
            HOLDS,
        ),
        ["Play Card on Ogre, then roll the dice, then resolve the round."],
    ),
    "a card that is sure to win comes before throws that cannot be told apart": (
        trap(
            0,
            card('do = "boost", n = 10') + 'items.ace.effects = [{ do = "set-die", to = 6, who = "self" }]',
            'hand = ["card", "ace"]',
            troll="level = 5; dice = 1",
        ),
        ["Play Card, then roll the dice, then resolve the round."],
    ),
}


@pytest.mark.parametrize(("position", "words"), FOLLOWED.values(), ids=FOLLOWED)
def test_a_plan_that_can_be_followed(position, words):
    case, _ = position
    stages = plan_lines(solve_state(case.state, **case.question), "en")
    assert [each for start, forks in stages for each in (start, *forks)] == words
    check_against(Search(case.state, **case.question), case)


@pytest.mark.parametrize("keys", tomllib.loads(Path(__file__).with_name("faces.toml").read_text())["cases"])
def test_a_plan_is_followed_where_cards_read_faces(keys):
    case = Case(**{key: tuple(value) if type(value) is list else value for key, value in keys.items()})
    check_against(Search(case.state, **case.question), case)
