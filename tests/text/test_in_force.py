"""A rule is cited as it stands in its game."""

from pathlib import Path

import pytest
from msgspec import inspect

from mqcore.languages import LANGS, rule_amendments
from mqcore.model.options import Options
from mqcore.model.rule import Rule
from mqcore.text.in_force import amended
from mqcore.text.narrator import typed
from mqcore.text.rulebook import rule_text
from tests.scenario.sketch import sketch

DEFAULTS = Options().by_rule()
POTION = Path(__file__).parents[2] / "scenarios" / "disputes" / "potion-from-afar.toml"


def values_of(kind):
    match kind:
        case inspect.UnionType():
            return [value for member in kind.types for value in values_of(member)]
        case inspect.LiteralType():
            return kind.values
        case inspect.BoolType():
            return [True, False]
        case inspect.IntType():
            return [n for n in (0, 1, 7) if n >= kind.ge]
    return []


SETTINGS = [
    (field.encode_name, value)
    for field in inspect.type_info(Options).fields
    for value in values_of(field.type)
    if value != DEFAULTS[field.encode_name] and (value or DEFAULTS[field.encode_name] is not None)
]


def flat(result):
    return " ".join(result.stdout.split())


@pytest.mark.parametrize("lang", LANGS)
def test_every_value_of_every_option_rewords_its_rule(lang):
    assert {option for option, _ in SETTINGS} == DEFAULTS.keys()
    assert [rule for rule in Rule if amended(rule, DEFAULTS, lang)] == []
    for option, value in SETTINGS:
        entries = [entry for key in (option, f"{option}={typed(value)}") for entry in _entries(key, lang)]
        assert option in [rule for rule, _, _ in entries], (option, value)
        text = amended(Rule(option), DEFAULTS | {option: value}, lang)
        assert rule_text(option, lang).option.meaning not in text, (option, value)


def _entries(key, lang):
    return rule_amendments(lang).get(key, ())


@pytest.mark.parametrize("lang", LANGS)
def test_the_words_that_an_option_replaces_are_in_the_rule(lang):
    for key, entries in rule_amendments(lang).items():
        assert {rule for rule, _, _ in entries} == {rule for rule, _, _ in _entries(key, "en")}, key
        for rule, old, _ in entries:
            text = rule_text(rule, lang)
            assert old in ("" if lang == "zh-TW" else " ").join(filter(None, (text.stated, text.ruling))), key


def test_a_throw_is_not_refused_beside_a_rule_that_allows_it(mq):
    said = flat(mq("judge", POTION, "--rules", "rulebook"))
    assert "only from the same or an adjacent room" in said
    assert "fight from any distance" not in said
    assert "From any distance" not in said


def test_a_packs_option_is_in_the_rule_wherever_it_is_cited(mq):
    text = sketch("red: power on troll [4]", red='table = ["bard"]').replace('"none"', '"deep"')
    judged = flat(mq("judge", "-", "--log", "g.jsonl", input=text))
    for said in (judged, flat(mq("why", "g.jsonl", 3))):
        assert "the player's level or less" in said
        assert "below the player's level" not in said


def test_a_card_that_changes_a_rule_is_named_in_it(mq):
    tables = '[items.lance]\nslot = "hand"\noptions = [{ fight.compare = "at-least" }]'
    said = flat(mq("judge", "-", input=sketch("red: fight [4 vs 3]", red='table = ["lance"]', tables=tables)))
    assert "Because of Lance: The munchkins win with the higher total, and also on a tie." in said
    assert "A tie loses" not in said


@pytest.mark.parametrize(
    ("rule", "changes", "wanted"),
    [
        (
            "flee.fail",
            {"fight.rounds": "one", "flee.bad-stuff": False, "flee.fail": 2},
            "A failed escape brings no Bad Stuff, and costs no further Health.",
        ),
        ("flee.roll", {"flee.die": 10, "flee.roll": 8}, "roll a d10 to flee: 8 or more escapes."),
        ("move.cost", {"move.door": 2, "move.hidden": 1}, "Passage 1, door 2, locked 3, hidden 1,"),
        (
            "death.return",
            {"death.hand": "kept", "death.levels": 2, "death.gold": 0},
            "keeps their hand, gives up their gold, loses 2 levels, returns to the Entrance, takes 0 gold,",
        ),
    ],
)
def test_several_options_reword_one_rule(rule, changes, wanted):
    assert wanted in amended(Rule(rule), DEFAULTS | changes, "en")


def test_a_helpers_own_card_is_named_when_they_are_too_far(mq):
    tables = '[items.clogs]\nslot = "feet"\noptions = [{ help.range = 0 }]'
    text = sketch("red: ask blue", blue='table = ["clogs"]', tables=tables)
    said = flat(mq("judge", "-", input=text, status=1))
    assert "Because of Clogs: A helper must be in the same room." in said
