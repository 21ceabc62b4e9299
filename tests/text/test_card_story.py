"""The story, sheets and refusals name the card, and its condition or moment."""

import pytest

import mqcore
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario
from mqcore.text.breakdown import working
from mqcore.text.narrator import sentence
from mqcore.text.waiting import waiting
from mqcore.views.state import view

TABLE = """
pack = "none"
rules = "rulebook"
options.fight.rounds = "many"
[players.red]
name = "Ann"
level = 4
at = "crypt"
table = ["mace", "wizard"]
tags = ["female"]
spares = ["cap"]
belt = ["tonic"]
[players.blue]
[rooms.crypt]
at = [1, 0]
[abilities.wizard]
kind = "class"
uses.zap = { name = "Big Zap", if = "self.gold > 500" }
[items.cap]
slot = "head"
[items.tonic]
[items.gem]
[items.mace]
slot = "hand"
conditional = [{ if = "fight.monster-tags has undead", bonus = 3 }, { if = "self.gold > 1", bonus = 1 }]
triggers = [{ on = "win", if = "self.level < 9" }]
[house.fair]
options = { fight.compare = "at-least" }
[monsters.ghoul]
level = 5
at = "crypt"
tags = ["undead"]
conditional = [{ class = "wizard", bonus = 3 }]
"""


def game(more=""):
    verdict = judge(parse_scenario(TABLE + more))
    return mqcore.Game(verdict.state, verdict.events)


def told(played, tmp_path, type_, lang="en"):
    played.save(tmp_path / "game.jsonl", force=True)
    (moment,) = mqcore.story(tmp_path / "game.jsonl", types=[type_])
    return [sentence(*moment, lang), *working(*moment, lang)]


def test_a_round_names_each_condition_and_the_card_that_won_the_tie(tmp_path):
    played = game()
    played.do("fight [1 vs 1 gem]")
    assert told(played, tmp_path, "round_resolved") == [
        "Ann wins the round on a tie, 9 to 9. Fair makes it so.",
        "Ann: level 4 + Mace (against anything undead) 3 + Mace (since Ann's gold is more than 1) 1 "
        "+ die 1 = 9",
        "Ghoul: level 5 + Ghoul (against any Wizard) 3 + die 1 = 9",
    ]
    assert told(played, tmp_path, "trigger_fired") == [
        "Mace acts when Ann wins a fight, since Ann's level is less than 9."
    ]
    seq = next(event.seq for event in played.events if event.type == "round_resolved")
    assert mqcore.why(tmp_path / "game.jsonl", seq).sources == ("fair", "mace", "ghoul")


def test_further_dice_and_rewards_name_their_condition(tmp_path):
    text = TABLE.replace('"wizard", bonus = 3', '"wizard", dice = 1, levels = 1').replace(
        "bonus = 1", "dice = 1"
    )
    verdict = judge(parse_scenario(text + '[play]\nscript = "fight [6 6 vs 1 1]"'))
    played = mqcore.Game(verdict.state, verdict.events)
    assert told(played, tmp_path, "dice_rolled")[1:] == [
        "Mace (since Ann's gold is more than 1): dice +1",
        "Ghoul (against any Wizard): dice +1",
    ]
    assert (
        told(played, tmp_path, "round_resolved")[-1] == "Ghoul (against any Wizard): levels for the kill +1"
    )


def test_what_does_not_count_is_a_term(tmp_path):
    played = game("options = { fight.items = false }")
    played.do("fight [1 vs 1]")
    assert "- Ghoul (items not counted) 4" in told(played, tmp_path, "round_resolved")[1]


@pytest.mark.parametrize(
    ("more", "action", "wanted"),
    [
        ("", "use zap", "Big Zap can be used only if its user's gold is more than 500."),
        ("options = { help.max = 0 }", "ask blue", "Because of Ghoul, nobody can help."),
    ],
)
def test_a_refusal_names_the_use_or_the_card(more, action, wanted):
    with pytest.raises(mqcore.Refused) as raised:
        game(more).do(action)
    assert str(raised.value).endswith(wanted)


def test_a_sheet_has_tags_spares_belt_and_house_rules(mq, tmp_path):
    game().save(tmp_path / "game.jsonl")
    shown = " ".join(mq("replay", tmp_path / "game.jsonl").stdout.split())
    for part in ("spares Cap belt Tonic tags female", "tags undead", "House rules: Fair."):
        assert part in shown


def test_a_helper_is_told_the_loot_and_an_onlooker_is_not():
    played = game()
    played.do("ask blue", "accept", "fight [6 vs 1 gem]")
    assert "Gem" in waiting(view(played.state, "blue"))
    assert "Gem" not in waiting(view(played.state, "public"))
