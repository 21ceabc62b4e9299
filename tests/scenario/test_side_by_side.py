"""Where rulesets disagree, and which option is to blame."""

from mqcore.scenario.comparison import causes, differences
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import parse_scenario
from tests.scenario.sketch import sketch

HELPED = ("red: ask blue", "blue: accept")


def both(*script, rulesets=("weber", "rulebook"), **changes):
    return judge_under(parse_scenario(sketch(*script, **changes)), rulesets)


def blamed(verdicts):
    return [(cause.theirs.ruleset, cause.options, cause.together) for cause in causes(verdicts)]


def rows(verdicts):
    return [(str(each.path or each.line.text), *each.values) for each in differences(verdicts)]


def test_the_same_outcome_has_no_difference_and_no_cause():
    verdicts = both("red: fight [6 vs 1]")
    assert (rows(verdicts), blamed(verdicts)) == ([], [])


def test_a_helpers_die_that_changes_nothing_is_no_difference():
    assert rows(both(*HELPED, "red: fight [6 6 vs 1]")) == []


def test_a_value_that_the_script_asks_about_counts_though_the_end_is_the_same():
    verdicts = both(
        *HELPED, "red: roll [6 6 vs 1]", "expect[weber] fight.munchkin-total == 17", "red: resolve"
    )
    assert rows(verdicts) == [("fight.munchkin-total", 17, 11)]
    assert blamed(verdicts) == [("rulebook", ("help.dice",), False)]


def test_a_script_that_one_ruleset_stops_is_compared_as_far_as_it_went():
    verdicts = both("red: flee west [6]", "set red.gold = 1", "set red.gold = 2")
    assert rows(verdicts)[:3] == [
        ("red: flee west [6]", "accepted", "fight.rounds"),
        ("set red.gold = 1", "accepted", "unreached"),
        ("red.gold", 2, 300),
    ]
    assert blamed(verdicts) == [("rulebook", ("fight.rounds",), False)]


def test_options_that_act_together_are_named_together_and_the_rest_are_not():
    verdicts = both(*HELPED, "red: fight [1 6 vs 3]", "red: flee west [1]", "expect[weber] refused")
    assert blamed(verdicts) == [("rulebook", ("help.dice", "fight.rounds"), True)]


def test_each_ruleset_is_compared_with_the_first():
    verdicts = both("red: flee west [6]", rulesets=("weber", "plain", "rulebook"))
    assert blamed(verdicts) == [("rulebook", ("fight.rounds",), False)]


def test_no_option_is_blamed_when_only_the_scripts_expectations_differ():
    verdicts = both("red: search", "expect[weber] refused", "red: fight [6 vs 1]")
    assert blamed(verdicts) == [("rulebook", (), False)]


def test_an_option_that_the_file_sets_is_no_difference():
    assert blamed(both("red: flee west [6]", tables='[options]\nfight.rounds = "many"')) == []
