"""What `legal_actions` offers where random play seldom looks, and the samples that it picks."""

import pytest

from mqcore.notation.actions import format_action
from mqcore.rules.engine.legal import legal_actions
from tests.scenario.sketch import sketch, verdict_of

TREASURES = """
[items.gem]
value = 600

[items.pearl]
value = 300

[items.coin]
value = 100

[items.crown]
slot = "head"
value = 900
"""
CLEARED = "set troll.at = none"


def listed(text, *verbs):
    verdict = verdict_of(text)
    assert verdict.passed
    legal = legal_actions(verdict.state, verdict.state.waiting)
    return [format_action(action).removeprefix("red: ") for action in legal if action.verb in verbs]


@pytest.mark.parametrize(
    ("gold", "table", "payment"),
    [
        (1000, [], ["buy-level"]),
        (999, [], ["buy-level gem"]),
        (400, [], ["buy-level gem"]),
        (399, [], ["buy-level gem pearl"]),
        (0, ["crown"], ["buy-level gem pearl coin"]),
    ],
)
def test_a_level_is_paid_for_with_as_few_treasures_as_gold_leaves_wanting(gold, table, payment):
    red = f'gold = {gold}\nhand = ["coin", "gem", "pearl", "tonic"]\ntable = {table}'
    assert listed(sketch(CLEARED, red=red, tables=TREASURES), "buy-level") == payment


@pytest.mark.parametrize(("table", "payment"), [(["crown"], ["buy-level coin crown"]), ([], [])])
def test_the_table_pays_for_a_level_only_after_the_hand(table, payment):
    red = f'gold = 0\nhand = ["coin", "tonic"]\ntable = {table}'
    assert listed(sketch(CLEARED, red=red, tables=TREASURES), "buy-level") == payment


@pytest.mark.parametrize(("gold", "offers"), [(99, []), (100, ["ask blue gold 100"])])
def test_help_is_asked_for_nothing_for_a_treasure_and_for_gold_that_one_has(gold, offers):
    assert listed(sketch(red=f"gold = {gold}"), "ask") == ["ask blue", "ask blue treasure 1", *offers]


@pytest.mark.parametrize(("offer", "paid"), [("gold 250", 250), ("", 100)])
def test_a_helper_is_offered_the_gold_that_was_promised_or_else_a_sample(offer, paid):
    text = sketch(f"red: ask blue {offer}", "blue: accept", "red: fight [6 6 vs 1]")
    assert listed(text, "pay") == [f"pay {paid} to blue"]


def test_charity_may_give_each_card_or_drop_each_treasure():
    text = sketch(CLEARED, "red: end", top="options.turn.charity = 1", red='hand = ["axe", "huge"]')
    assert listed(text, "give", "drop") == ["give axe to blue", "drop axe", "give huge to blue", "drop huge"]


def test_a_power_for_oneself_alone_is_listed_once():
    beggar = '[abilities.beggar]\nkind = "class"\npower = [{ do = "gold", n = 100, who = "self" }]'
    assert listed(sketch(red='table = ["beggar"]', tables=beggar), "power") == ["power"]


def test_a_die_can_be_turned_to_each_face():
    nudge = '[items.nudge]\neffects = [{ do = "set-die" }, { do = "boost", n = 1, who = "self" }]'
    text = sketch("red: roll [1 vs 1]", red='hand = ["nudge"]', tables=nudge)
    wanted = [f"play nudge{target} to {face}" for target in ("", " on troll") for face in range(1, 7)]
    assert listed(text, "play") == wanted
