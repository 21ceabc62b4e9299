"""What `judge` says of conditions that were false, and of text that it did not apply."""

import json

import pytest

from mqcore.model.options import CardOptions
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario
from mqcore.text.ruling import brief
from mqcore.text.verdict import VerdictWords, card_texts

FIGHT = """
pack = "none"
[players.red]
level = 4
at = "crypt"
table = [{table}]
[players.blue]
table = ["wizard"]
[rooms.crypt]
at = [1, 0]
[abilities.wizard]
kind = "class"
[play]
script = '''
{script}
'''
[monsters.harpy]
level = 8
at = "crypt"
base = "blue"
{cards}
"""
AGAINST_WIZARDS = 'conditional = [{ class = "wizard", bonus = 3, flee = -1 }]'
HELP = "red: ask blue\nblue: accept\n"


def text(cards, script="red: fight [6 vs 1]", table=""):
    return FIGHT.format(cards=cards, script=script, table=table)


def unmet(*args, **kwargs):
    return VerdictWords(judge(parse_scenario(text(*args, **kwargs)))).unmet


def test_a_monsters_condition_is_told_where_the_round_read_it():
    assert unmet(AGAINST_WIZARDS) == [
        "Line 15: Harpy (strength +3, a roll to flee from it -1) did not count for Red: it would only if "
        "Red's class is Wizard. In fact, Red has no class."
    ]


def test_a_monsters_condition_that_a_helper_meets_is_not_told():
    assert unmet(AGAINST_WIZARDS, HELP + "red: fight [6 6 vs 1]") == []


def test_but_each_munchkin_flees_by_their_own():
    (told,) = unmet(AGAINST_WIZARDS, HELP + "red: flee west [6]")
    assert told.startswith("Line 17: Harpy (a roll to flee from it -1) did not count for Red")


def test_an_expectation_about_a_strength_reads_conditions():
    (told,) = unmet(AGAINST_WIZARDS, "expect harpy.strength == 11\n" + HELP)
    assert told.startswith("Line 15: Harpy (strength +3")


@pytest.mark.parametrize(
    ("cards", "script", "table", "wanted"),
    [
        (
            'options = { if = "self.level <= 3", flee.result = "always" }',
            "red: flee west [6]",
            "",
            "Harpy (it does not give chase) did not hold for Red: it would only if Red's level is at most "
            "3. In fact, Red's level is 4.",
        ),
        (
            '[items.hat]\nslot = "head"\nbonus = 2\nonly = "wizard"',
            "red: fight [6 vs 1]",
            '"hat"',
            "Hat did nothing for Red: it can be used only if Red's class is Wizard. In fact, Red has no "
            "class.",
        ),
        (
            'triggers = [{ on = "win", if = "fight.helpers > 0", effects = [{ do = "gold", n = 1 }] }]',
            "red: fight [6 vs 1]",
            "",
            "Harpy did not act when its moment came (Red wins a fight): it would only if somebody helps. In "
            "fact, nobody helps.",
        ),
        (
            'bad = [{ do = "kill", if = "target.gold == 0" }]',
            "red: flee west [1]",
            "",
            "An effect of Harpy skipped Red: it applies only if Red's gold is 0. In fact, Red's gold is 300.",
        ),
        (
            '[items.gem]\ntriggers = [{ on = "drawn", if = "self.level == 1" }]',
            "red: fight [6 vs 1 gem]",
            "",
            "Gem did not act when its moment came (Red draws it): it would only if Red's level is 1. In "
            "fact, Red's level is 5.",
        ),
        (
            'uses.bribe = { if = "self.gold > 500" }',
            "red: use bribe",
            "",
            "Red could not use Harpy: that is allowed only if Red's gold is more than 500. In fact, Red's "
            "gold is 300.",
        ),
    ],
)
def test_every_kind_of_condition_is_told_with_what_was_found(cards, script, table, wanted):
    assert unmet(cards, script, table) == [f"Line 15: {wanted}"]


def test_a_condition_that_nothing_read_is_told_only_if_it_never_held():
    boots = '[items.boots]\nslot = "feet"\nconditional = [{ min-level = 5, moves = 1 }]'
    assert unmet(boots, "red: fight [6 vs 1]", '"boots"') == []
    assert len(unmet(boots, "red: fight [1 vs 6]", '"boots"')) == 1


@pytest.mark.parametrize("form", [[], ["--markdown"], ["--json"], ["--html", "-"]])
def test_every_form_shows_the_text_and_the_false_condition(mq, tmp_path, form):
    file = tmp_path / "dispute.toml"
    file.write_text(
        text(f'{AGAINST_WIZARDS}\n[monsters.siren]\nlevel = 2\ntext = "Shrieks at elves"'), "utf-8"
    )
    shown = " ".join(mq("judge", file, *form).stdout.split())
    assert "Shrieks at elves" in shown
    assert "Level 2 monster" in shown
    if form == ["--json"]:
        (each,) = json.loads(shown)["scenarios"][0]["verdicts"][0]["unmet"]
        assert (each["card"], each["found"], each["line"]) == ("harpy", {"self.class": None}, 15)
    else:
        assert "The text of Siren was not applied" in shown
        assert "Red has no class" in shown


def test_a_scenario_among_many_says_that_its_text_was_not_applied():
    verdict = judge(parse_scenario(text('[monsters.siren]\nlevel = 2\nuses.sing = { text = "+3" }')))
    assert brief([verdict])[0].startswith("The text of Siren was not applied")


def test_flavour_that_comes_from_the_pack_is_not_told():
    borrowed = '[players.red]\n[players.blue]\n[rooms.pawnshop]\nlike = "pawnshop"\nat = [1, 0]'
    verdict = judge(parse_scenario(borrowed))
    assert verdict.scenario.pack.room["pawnshop"].text
    assert card_texts(verdict.scenario, "en") == ()


def test_an_option_that_adds_is_weighed_by_what_it_comes_to():
    more, less = (CardOptions(change=change, turn_charity=1) for change in ("more", "less"))
    assert more.favour("turn_charity", 5) > 0 > less.favour("turn_charity", 5)
    assert CardOptions(turn_charity=1).favour("turn_charity", 5) < 0
