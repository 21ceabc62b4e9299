import json
import runpy
import tomllib
from pathlib import Path

import pytest
from wcwidth import wcswidth

from mqcore.model.rule import Rule
from mqcore.search import examples

ROOT = Path(__file__).parents[2]


@pytest.fixture
def found(mq):
    return lambda *words, **expected: json.loads(mq("rules", "--json", *words, **expected).stdout)


def ids(entries):
    return [each["id"] for each in entries]


def test_a_rule_shows_what_is_stated_apart_from_our_ruling_and_then_its_example(mq):
    rule, example = mq("rules", "ＦＩＧＨＴ.loss").stdout.split("Worked example")
    assert rule.splitlines()[:3] == [
        "fight.loss  Losing a round",
        "  Stated    On a loss the fighter and each helper lose 1 Health.",
        "  Ruling    1 each, however many monsters.",
    ]
    assert "loses 1 Health" in example


def test_an_option_shows_each_rulesets_value_its_evidence_and_that_rulebook_is_partial(mq, found):
    shown = " ".join(mq("rules", "help.dice").stdout.split())
    assert "`each` in weber and plain; `one` in rulebook." in shown
    assert "Evidence Weak. The rulebook's worked fight" in shown
    assert "is our reading. rulebook is partial" in shown
    (rule,) = found("help.dice")["rules"]
    assert rule["option"]["values"] == {"weber": "each", "plain": "each", "rulebook": "one"}
    assert rule["ruling"] is None


@pytest.mark.parametrize(
    ("words", "rule"),
    [
        ("tie", "fight.compare"),
        ("Does my helper roll a die?", "help.dice"),
        ("fleeing failed", "flee.fail"),
        ("平手", "fight.compare"),
        ("幫手骰子", "help.dice"),
        ("洗劫一空", "search.looted"),
    ],
)
def test_words_of_either_language_find_their_rule_first(found, words, rule):
    assert ids(found(*words.split())["rules"])[0] == rule


@pytest.mark.parametrize("words", ["potion", "藥水", "potion-from-afar"])
def test_a_question_is_answered_under_both_rulesets(mq, found, words):
    shown = " ".join(mq("rules", words).stdout.split())
    assert "weber Anywhere. rulebook In the same room or an adjacent one." in shown
    (question,) = found(words)["questions"]
    assert question["answers"] == {"weber": "Anywhere.", "rulebook": "In the same room or an adjacent one."}
    assert question["deciding_options"][0]["options"] == ["cards.range"]


def test_a_question_that_is_played_out_ends_with_the_rules_that_decide_it(mq):
    rules = " ".join(mq("rules", "potion-from-afar").stdout.split("The rules that decided it")[1].split())
    assert "weber An item can be played into a fight from any distance." in rules
    assert "rulebook An item can be played into a fight only from the same or an adjacent room." in rules


def test_a_questions_answers_part_just_where_its_scenario_does_and_by_one_option(found):
    for question in found()["questions"]:
        options = [option for cause in question["deciding_options"] for option in cause["options"]]
        if question["id"] == "losing-to-the-boss":  # Its lost round also forces a flight in the rulebook.
            options.remove("fight.rounds")
        assert len(options) == len(set(question["answers"].values())) - 1, question["id"]


def test_a_question_that_the_rulesets_agree_on_says_so(mq):
    assert "the same under weber and rulebook" in " ".join(mq("rules", "answering-a-card").stdout.split())


def test_an_example_in_the_json_is_a_scenario_that_passes(mq, found):
    assert found("fight.compare") == found("fight.compare", "--lang", "zh-TW")
    mq("judge", "-", input=found("fight.compare")["example"]["toml"])


def test_nothing_found_is_status_1_and_a_misspelt_id_gets_a_suggestion(mq, found):
    assert "Did you mean fight.compare?" in mq("rules", "fihgt.compare", status=1).stderr
    assert found("xyzzy", status=1) == {"rules": [], "example": None, "questions": []}
    mq("rules", "???", status=1)


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_every_rule_is_listed_and_shown_in_80_columns(mq, lang):
    index = mq("rules", "--lang", lang).stdout
    assert [rule for rule in Rule if f"  {rule} " not in index] == []
    shown = index + "".join(mq("rules", rule, "--lang", lang).stdout for rule in Rule)
    assert [line for line in set(shown.splitlines()) if wcswidth(line) > 80] == []


def test_the_wheel_puts_the_scenarios_where_an_installed_copy_looks(tmp_path, monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wheel = project["tool"]["hatch"]["build"]["targets"]["wheel"]
    cases = tmp_path / wheel["sources"]["scenarios"]
    cases.mkdir(parents=True)
    monkeypatch.setattr(examples, "__file__", str(tmp_path / "mqcore/search/examples.py"))
    for name in ("rules", "disputes"):
        assert f"scenarios/{name}" in wheel["only-include"]
        assert examples.folder(name) == cases / name


def test_the_rules_page_is_current():
    page = runpy.run_path(str(ROOT / "docs/rules_page.py"))["page"]()
    assert (ROOT / "docs/players/rules.md").read_text("utf-8") == page, "Run: python docs/rules_page.py"
