"""The scenarios in scenarios/ cover the rules. Their transcripts are compared by the pytest plugin."""

from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from mqcore.model.cards import MODIFIERS, HouseRule
from mqcore.model.effects import Effect
from mqcore.model.options import CardOptions, Options, rule_id
from mqcore.model.rule import Rule
from mqcore.model.value import Translated
from mqcore.notation.options import with_option
from mqcore.scenario.judge import judge, judge_under, run
from mqcore.scenario.load import parse_scenario, read_scenario
from mqcore.scenario.verdict import Checked, CheckedRefusal

HERE = Path(__file__).parent
SCENARIOS = HERE.parents[1] / "scenarios"
CASES = sorted((SCENARIOS / "rules").glob("*.toml"))
DISPUTES = sorted((SCENARIOS / "disputes").glob("*.toml"))
DEFAULTS = Options().by_rule()

NOT_SHOWN = {
    Rule.SETUP_ABILITIES: (
        "a scenario states its hands, so nothing is dealt",
        "test_setup.py::test_each_player_is_dealt_as_many_cards_as_the_options_say",
    ),
    Rule.SETUP_TREASURES: (
        "a scenario states its hands, so nothing is dealt",
        "test_setup.py::test_each_player_is_dealt_as_many_cards_as_the_options_say",
    ),
    Rule.CARDS_SECRET: (
        "a scenario's expectations see everything",
        "test_secrecy.py::test_hands_undrawn_cards_and_the_seed_are_secret",
    ),
    Rule.TABLE_UNDO: (
        "a script has no undo",
        "test_amending.py::test_chance_that_was_seen_needs_a_reroll_which_a_later_undo_does_not_take_back",
    ),
    Rule.TABLE_DEFINE: (
        "a scenario defines its cards before it starts",
        "test_amending.py::test_a_correction_takes_effect_at_once",
    ),
}
SHOWN = [rule for rule in Rule if rule not in NOT_SHOWN]

scenario_in = cache(read_scenario)


@cache
def verdict_of(file):
    return judge(scenario_in(file))


def rule_of(file):
    return file.stem.partition("--")[0]


def changing(option):
    """The option's own cases in which it does not have its default value."""
    return [
        file
        for file in CASES
        if rule_of(file) == option and scenario_in(file).options.by_rule()[option] != DEFAULTS[option]
    ]


def test_every_rule_that_play_can_show_has_a_worked_example():
    assert sorted(file.stem for file in CASES if "--" not in file.stem) == sorted(SHOWN)


def test_every_further_case_is_named_after_a_rule():
    assert {rule_of(file) for file in CASES} <= set(SHOWN)


@pytest.mark.parametrize("rule", NOT_SHOWN)
def test_a_rule_that_no_scenario_can_show_has_a_test_instead(rule):
    _, test = NOT_SHOWN[rule]
    file, _, name = test.partition("::")
    assert f"def {name}(" in (HERE / file).read_text(encoding="utf-8")


def test_every_case_passes_and_expects_something():
    assert [file.name for file in CASES if not verdict_of(file).passed] == []
    checks = {
        file: [s for s in verdict_of(file).steps if isinstance(s, Checked | CheckedRefusal)] for file in CASES
    }
    assert [file.name for file in CASES if not checks[file]] == []


@pytest.mark.parametrize("option", [option for option in DEFAULTS if option not in NOT_SHOWN])
def test_an_options_other_value_has_a_case_and_none_passes_with_the_default(option):
    files = changing(option)
    assert files
    for file in files:
        scenario = scenario_in(file)
        restored = with_option(scenario.options, option, DEFAULTS[option])
        assert not run(scenario, scenario.ruleset, restored).passed, file.name


@pytest.mark.parametrize("name", CardOptions.__struct_fields__[2:])
def test_a_house_rule_that_changes_an_option_does_what_the_option_does(name):
    option, tried = rule_id(name), 0
    for file in changing(option):
        scenario = scenario_in(file)
        rule = HouseRule(id="zz", options=(CardOptions(**{name: getattr(scenario.options, name)}),))
        restored = with_option(scenario.options, option, DEFAULTS[option])
        pack = replace(scenario.pack, house=(*scenario.pack.house, rule))
        assert run(replace(scenario, pack=pack), scenario.ruleset, restored).passed, file.name
        tried += 1
    assert tried


def test_the_cases_define_every_effect_and_every_modifier():
    text = "".join(file.read_text(encoding="utf-8") for file in CASES)
    wanted = [f'do = "{effect.__struct_config__.tag}"' for effect in Effect.__args__]
    wanted += [f"\n{modifier.replace('_', '-')} = " for modifier in MODIFIERS]
    assert [each for each in wanted if each not in text] == []


@pytest.mark.parametrize("file", DISPUTES, ids=lambda file: file.stem)
def test_a_dispute_asks_a_question_and_has_both_rulesets_answers(file):
    scenario = scenario_in(file)
    assert isinstance(scenario.question, Translated)
    assert scenario.question.en
    assert scenario.question.zh_tw
    assert {"weber", "rulebook"} <= {ruleset for line in scenario.script for ruleset in line.rulesets}
    assert [verdict.passed for verdict in judge_under(scenario, ["weber", "rulebook"])] == [True, True]


def test_the_fifteen_questions_and_the_opening_story_are_all_there():
    assert len(DISPUTES) >= 16


def test_every_title_is_in_both_languages_and_its_own():
    titles = [scenario_in(file).title for file in CASES + DISPUTES]
    assert [
        title for title in titles if not (isinstance(title, Translated) and title.en and title.zh_tw)
    ] == []
    assert len({title.en for title in titles}) == len({title.zh_tw for title in titles}) == len(titles)


def test_no_scenario_names_a_card_that_it_does_not_define():
    nothing = parse_scenario('pack = "none"\n[players.red]\n[players.blue]').pack
    for file in CASES + DISPUTES:
        scenario = read_scenario(file, nothing)
        # An unknown ID, in the position or on any line of the script, raises BadInput.
        assert run(scenario, scenario.ruleset, scenario.options).steps


def test_the_house_rules_page_lists_every_option():
    page = (SCENARIOS.parent / "docs/designers/house-rules.md").read_text(encoding="utf-8")
    assert [option for option in DEFAULTS if f"`{option}`" not in page] == []
