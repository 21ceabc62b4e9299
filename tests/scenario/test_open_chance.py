"""With no seed, nothing is invented: a ruling goes through every way that chance could fall."""

import json
from fractions import Fraction

import pytest

import mqcore
from mqcore.model.errors import BadInput
from mqcore.scenario.comparison import causes, changes
from mqcore.scenario.judge import judge, judge_under
from mqcore.scenario.load import parse_scenario
from mqcore.testing.transcript import verdict_lines


def dispute(*script, top="", red="level = 4", blue="", troll="level = 4", tables="", play=""):
    lines = "\n".join(script)
    return (
        f'{top}\n[players.red]\nat = "crypt"\n{red}\n[players.blue]\n{blue}\n[rooms.crypt]\nat = [1, 0]\n'
        f'[monsters.troll]\nat = "crypt"\n{troll}\n{tables}\n[play]\n{play}\nscript = """\n{lines}\n"""\n'
    )


def roaming(*script, top="", tables=""):
    lines = "\n".join(script)
    return (
        f'{top}\n[players.red]\n[players.blue]\n[rooms.lab]\nat = [1, 0]\narrows = {{ green = "west" }}\n'
        f'[rooms.hall]\nat = [2, 0]\n[monsters.squid]\nlevel = 8\nat = "lab"\n{tables}\n'
        f'[play]\nscript = """\n{lines}\n"""\n'
    )


def ruled(text):
    return judge(parse_scenario(text))


def chances(text):
    return [str(check.chance) for check in ruled(text).checks]


def why_not(text):
    return [(doubt.reason.removeprefix("scenario."), *doubt.add) for doubt in ruled(text).undecided]


def test_forgotten_dice_give_each_outcome_with_its_chance_and_what_brings_it():
    verdict = ruled(dispute("red: fight", "expect red.level == 5"))
    lost, won = verdict.outcomes
    assert (lost.chance, won.chance, verdict.checks[0].chance) == tuple(Fraction(n, 12) for n in (7, 5, 5))
    assert [(str(changed.path), changed.new) for changed in changes(lost.way)] == [("red.health", 3)]
    assert [luck.values for (luck,) in won.routes] == [(1, 2, 3, 4, 5)]
    assert not verdict.passed
    assert verdict.state == lost.way.state


def test_where_the_dice_do_not_matter_there_is_one_outcome_and_no_card_of_ours(mq, tmp_path):
    text = dispute(
        "red: fight", "expect red.level == 10 and red.hand == ?", red="level = 9", troll="level = 3"
    )
    (path := tmp_path / "sure.toml").write_text(text)
    printed = mq("judge", path, "--json").stdout
    (verdict,) = json.loads(printed)["scenarios"][0]["verdicts"]
    assert [outcome["chance"] for outcome in verdict["outcomes"]] == ["1"]
    assert [line["chance"] for line in verdict["lines"]] == [None, "1"]
    assert not [card for card in parse_scenario(text).pack.card if f'"{card}"' in printed]


@pytest.mark.parametrize(
    ("brackets", "chance"),
    [("_ 6 vs _", "7/12"), ("6 vs _", "7/12"), ("_ _ vs 1", "7/12"), ("_ 6 _", "7/12"), ("_ _ vs 6", "1/36")],
)
def test_an_underscore_keeps_a_die_with_its_roller(brackets, chance):
    script = "red: ask blue", "blue: accept", f"red: fight [{brackets}]", "expect red.level == 3"
    assert chances(dispute(*script, red="level = 2", blue="level = 2", troll="level = 9")) == [chance]


def test_an_underscore_is_for_scenarios_alone_and_a_seed_fills_it():
    assert ruled(dispute("red: roll [_ vs 2]", top="seed = 1")).state.fight.throws[1].dice == (2,)
    with pytest.raises(BadInput, match="only in a scenario"):
        mqcore.Game.new(seed=1, rules="plain", settings=["turn.charity=9"]).do("end [_]")


def test_a_line_is_skipped_on_the_ways_whose_fight_is_over():
    assert chances(dispute("red: fight", "red: fight", "expect red.level == 5")) == ["95/144"]


def test_a_refusal_on_every_way_is_the_answer():
    verdict = ruled(dispute("red: roll", "red: ask blue"))
    assert verdict.stop.error.rule == "help.ask"
    assert ruled(dispute("red: fight [6 vs 1]", "red: flee west")).stop


def test_an_expected_refusal_has_a_chance_and_is_never_skipped():
    assert chances(dispute("red: fight", "red: flee west [6]", "expect refused flee.roll")) == ["5/12"]


def test_a_die_that_is_turned_was_any_of_its_faces():
    tables = '[items.wand]\neffects = [{ do = "set-die" }]'
    script = "red: roll", "red: play wand on troll to 1", "red: resolve", "expect red.level == 5"
    assert chances(dispute(*script, red='level = 4\nhand = ["wand"]', tables=tables)) == ["5/6"]


def test_twelve_dice_are_judged_by_their_sums():
    tables = '[items.cup]\nslot = "hand"\ndice = 5'
    text = dispute(
        "red: roll", "expect fight.munchkin-total == 10", "red: resolve", "expect red.level == 5",
        red='level = 4\ntable = ["cup"]', troll="level = 4\ndice = 6", tables=tables,
    )  # fmt: skip
    ties = Fraction(144_840_476, 6**12)
    assert chances(text) == [str(Fraction(1, 6**6)), str((1 - ties) / 2)]


def test_a_deck_runs_out_of_unknown_cards_and_a_card_that_acts_is_a_way_of_its_own():
    tables = '[items.gem]\n[items.asp]\ntriggers = [{ on = "drawn", effects = [{ do = "hurt" }] }]'
    script = "red: fight [6 vs 1]", "expect red.health == 3", "expect red.cards == 1"

    def with_treasures(n, deck):
        troll = f"level = 4\ntreasures = {n}"
        return chances(
            dispute(*script, top='pack = "none"', troll=troll, tables=tables, play=f"deck = {deck}")
        )

    assert with_treasures(1, ["gem", "asp"]) == ["1/2", "1/2"]
    assert with_treasures(2, ["gem", "asp"]) == ["1", "1"]
    assert with_treasures(3, ["gem"]) == ["0", "1"]


def test_a_card_that_was_drawn_answers_nothing_and_is_picked_like_any_other():
    tables = (
        '[abilities.hex]\nkind = "curse"\neffects = [{ do = "lose", from = "hand", pick = "random" }]\n'
        '[items.gem]\n[items.ward]\nwhen = "cursed"\neffects = [{ do = "cancel" }]'
    )
    script = "red: fight [6 vs 1]", "blue: play hex on red", "expect red.hand == ?"
    text = dispute(*script, red='level = 4\nhand = ["gem"]', blue='hand = ["hex"]', tables=tables)
    assert chances(text) == ["1/2"]


@pytest.mark.parametrize(
    "line", ["red: play chicken-soup", "expect red.hand has chicken-soup", "blue: play hex on red"]
)
def test_there_is_no_ruling_where_it_turns_on_a_card_that_was_drawn(line):
    tables = '[abilities.hex]\nkind = "curse"\neffects = [{ do = "lose", from = "hand", what = "head" }]'
    text = dispute("red: fight [6 vs 1]", line, blue='hand = ["hex"]', tables=tables)
    assert why_not(text) == [("unknown-card", "red: fight [6 vs 1 TREASURE]")]


def test_a_card_that_was_spent_is_not_taken_for_one_that_was_drawn():
    script = "red: play tonic", "red: fight [6 vs 1]", "red: play tonic", "expect refused"
    tables = '[items.tonic]\neffects = [{ do = "heal" }]'
    assert ruled(dispute(*script, red='level = 4\nhand = ["tonic"]', tables=tables)).passed


def test_there_is_no_ruling_where_a_refusal_stops_only_some_ways():
    (doubt,) = ruled(dispute("red: fight", "red: search [2]")).undecided
    assert (doubt.reason, doubt.details["chance"]) == ("scenario.some-ways", Fraction(7, 12))
    assert doubt.add == ("red: fight [3 vs 4]",)


def test_a_choice_on_some_ways_must_be_answered_if_it_bears_on_what_is_asked():
    def flight(*script):
        return dispute("red: flee west", *script, troll='level = 4\nbad = [{ do = "forfeit", n = 1 }]')

    assert why_not(flight("expect red.level == 4")) == [("unanswered", "red: choose 0", "# red: choose 1")]
    assert chances(flight("red: choose 1", "expect red.level == 4")) == ["1/3"]
    assert chances(flight("expect red.at == entrance")) == ["1/3"]


def test_a_fight_that_waits_on_a_choice_is_not_skipped_as_if_it_were_over():
    def provoked(*script):
        text = roaming("red: go east", *script, tables="[monsters.imp]\nlevel = 1")
        return text.replace('level = 8\nat = "lab"', "level = 8")

    fight = ("red: provoke [imp]", "red: fight", "expect imp.at == none")
    assert why_not(provoked(*fight)) == [("unanswered", "red: choose red", "# red: choose blue")]
    assert chances(provoked(fight[0], "red: choose blue", *fight[1:])) == ["5/12"]


def test_one_colour_on_an_end_that_refills_is_ambiguous_and_either_mend_gives_a_ruling():
    expect = "expect squid.at == entrance"
    (_, *off), (_, both) = why_not(roaming("red: end [green]", expect))
    assert ruled(roaming("red: end [green]", expect, tables="\n".join(off))).passed
    assert ruled(roaming(both, expect)).passed
    assert ruled(roaming("red: end [green]", "red: choose red [green]", expect)).passed
    assert chances(roaming("red: end [red _]", expect)) == ["1/6"]


def test_an_answer_that_hangs_on_which_monster_needs_a_pack():
    script = "red: fight [6 vs 1]", "red: provoke [red]", "red: fight [3 vs]", "expect red.health == 4"
    assert why_not(dispute(*script)) == [("which-monster", "red: provoke [red MONSTER]")]
    tables = "[monsters.rat]\nlevel = 1\n[monsters.ox]\nlevel = 30"
    verdict = ruled(dispute(*script, top='pack = "none"', tables=tables, play='deck = ["rat", "ox"]'))
    assert (verdict.checks[0].chance, verdict.hangs_on) == (Fraction(1, 2), ("monster",))
    told = {changed.path.subject for outcome in verdict.outcomes for changed in changes(outcome.way)}
    assert told.isdisjoint(("rat", "ox"))


def test_links_are_drawn_each_way_once_something_looks_at_them():
    tables = "[rooms.den]\n[links]\npassage = 2\nwall = 1"
    script = "red: go north [den]", "expect den.north == wall"
    assert chances(roaming(*script, top='pack = "none"', tables=tables)) == ["1/3"]


def test_too_many_ways_get_no_ruling(monkeypatch):
    monkeypatch.setattr("mqcore.model.limits.WAYS", 10)
    assert why_not(dispute("red: roll", "red: resolve"))[0][0] == "too-many-ways"


def test_a_bracket_value_is_an_error_only_if_no_way_uses_it():
    tables = "[items.gem]"
    assert chances(dispute("red: fight [_ vs _ gem]", "expect red.hand == gem", tables=tables)) == ["5/12"]
    with pytest.raises(BadInput, match="does not use"):
        ruled(dispute("red: fight [_ vs _ green]"))


def test_an_unseen_card_more_or_less_is_not_the_deciding_option():
    text = roaming("red: end [blue]", tables="[options]\nroam.refill = false").replace("green", "blue")
    assert causes(judge_under(parse_scenario(text), ["weber", "rulebook"]))[0].options == ("roam.entrance",)


def test_golden_facts_record_the_outcomes_and_their_chances():
    lines = list(verdict_lines(ruled(dispute("red: fight", "expect red.level == 5"))))
    assert lines[2:5] == ["outcome chance=7/12", "  red.health=3", "  end waiting=red"]
    assert lines[lines.index("FAILED expect red.level == 5") + 1] == "  chance=5/12"


def test_the_log_of_each_way_verifies_and_reads(mq, tmp_path):
    for number, outcome in enumerate(
        ruled(dispute("red: fight", "red: fight", red="level = 4\nhealth = 2")).outcomes
    ):
        mqcore.Game(outcome.way.state, outcome.way.events).save(log := tmp_path / f"{number}.jsonl")
        mq("verify", log)
        assert "drawn-" not in mq("replay", log, "--from", 0).stdout
