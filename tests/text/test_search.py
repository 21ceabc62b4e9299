"""`find_rules` answers questions. With `-s`, the scores are printed."""

from pathlib import Path

import pytest

from mqcore.languages import LANGS, messages
from mqcore.model.rule import Rule
from mqcore.search.examples import look_up
from mqcore.search.lookup import find_rules
from mqcore.text.rulebook import rule_text


@pytest.mark.parametrize("name", ["tuning", "checking"])
@pytest.mark.parametrize("in_english", [True, False], ids=["en", "zh-TW"])
def test_most_questions_find_their_rule_among_the_first_three(name, in_english):
    lines = (Path(__file__).parent / f"questions/{name}.txt").read_text("utf-8").splitlines()[1:]
    asked = [line.split(" ", 1) for line in lines if line.isascii() == in_english]
    found = [({Rule(rule) for rule in rules.split(",")}, find_rules(question)) for rules, question in asked]
    first, among_three = (sum(bool(right & set(rules[:n])) for right, rules in found) for n in (1, 3))
    print(f"{name}: of {len(asked)}, {first} first and {among_three} in the first three")
    assert among_three >= 0.85 * len(asked)


@pytest.mark.parametrize("lang", LANGS)
def test_a_rule_is_found_by_its_title(lang):
    assert [rule for rule in Rule if rule not in find_rules(rule_text(rule, lang).title)[:3]] == []


@pytest.mark.parametrize("lang", LANGS)
def test_only_rules_have_ways_to_ask_for_them(lang):
    assert set(messages(lang, "asked")) <= set(Rule)


@pytest.mark.parametrize(
    "nonsense",
    [
        "xyzzy",
        "how to bake a cake",
        "who is the president",
        "purple elephant sandwich",
        "???",
        "今天天氣如何",
        "珍珠奶茶好喝嗎",
        "火星人入侵地球",
        "台北捷運怎麼搭",
        "你好嗎",
    ],
)
def test_nonsense_finds_nothing(nonsense):
    assert find_rules(nonsense) == []


def test_every_rule_that_has_the_word_is_still_found():
    having = {rule for rule in Rule if "Entrance" in rule_text(rule).ruling + rule_text(rule).stated}
    assert len(having) > 5
    assert having <= set(find_rules("entrance"))


def test_a_slip_of_the_keyboard_is_forgiven():
    assert find_rules("monstr movment")[0] == Rule("roam.follow")


@pytest.mark.parametrize(
    ("asked", "questions"),
    [
        ("幫手要不要骰", ["helper-rolls"]),
        ("what if I lose to the boss", ["losing-to-the-boss"]),
        ("幫手可以升級嗎", []),
    ],
)
def test_a_dispute_is_shown_only_for_much_the_same_question(asked, questions):
    assert [each.id for each in look_up(asked).questions] == questions
