import json
from pathlib import Path

import pytest

from mqcore.history.diff import diff
from tests.history.games import FIGHT, fight_log, save, scenario_log


def states(result):
    return result.stdout.rpartition("─\n")[2].splitlines()


def test_two_moments_differ_in_the_games_words(mq, fight):
    result = mq("diff", "fight.jsonl@9", "fight.jsonl@19", status=1)
    assert result.stdout.startswith("The histories part after event 9: fight.jsonl@9 stops there")
    assert "  10  Blue plays Hex on Red.\n" in result.stdout
    assert states(result) == [
        "red.level 4 → 3",
        "red.health 4 → 3",
        "red.strength 5 → 2",
        "fight.munchkin-total 5 → 2",
        "axe: red's table → discards",
        "hex: blue's hand → discards",
    ]


def test_the_later_moment_may_come_first(mq, fight):
    assert "axe: discards → red's table" in states(mq("diff", "fight.jsonl@19", "@9", status=1))


def test_without_b_the_other_is_the_end_of_a(mq, fight):
    assert mq("diff", "fight.jsonl@9", status=1).stdout == mq("diff", "fight.jsonl@9", fight, status=1).stdout
    assert "the same game" in mq("diff", fight).stdout


def test_it_shows_what_each_did_next(mq, fight):
    mq("branch", fight, "--at", 6, "-o", "ran", "--do", "flee west [6]")
    found = json.loads(mq("diff", fight, "ran", "--json", status=1).stdout)
    assert (found["same"], found["a"]["shared"], found["b"]["shared"], found["action"]) == (False, 6, 6, None)
    assert [found[side]["next"][0]["action"]["verb"] for side in "ab"] == ["play", "flee"]
    assert len(found["a"]["next"]) + found["a"]["more"] == 35 - 6
    assert {"name": "red.at", "a": "attic", "b": "entrance"} in found["values"]
    axe = {"card": "axe", "a": {"kind": "discards", "of": None}, "b": {"kind": "table", "of": "red"}}
    assert axe in found["cards"]


def test_a_branchs_own_record_is_no_difference_even_with_a_choice_open_across_it(mq, fight):
    mq("branch", fight, "--at", 12, "-o", "one", "--do", "flee north [1]")
    mq("branch", "one", "-o", "two", "--do", "choose 1", "--do", "flee north [5]")
    mq("diff", "fight.jsonl@15", "one")
    mq("diff", "two", "fight.jsonl@24")
    mq("diff", "one@12", "one@13")
    mq("do", "two", "search [2]")
    result = mq("diff", fight, "two", status=1)
    assert result.stdout.startswith("The histories part after event 24, which is event 26 of two.")


def test_a_branch_that_is_played_on_alike_stays_the_same_game(mq, fight):
    mq("branch", fight, "-o", "copy")
    for log in (fight, "copy"):
        mq("do", log, "go east", "end")
    assert diff(fight, "copy").same


def test_histories_can_part_amid_one_actions_consequences(mq, fight):
    Path("edited").write_bytes(fight_log().replace(b'"by":-1,"health":3', b'"by":-2,"health":2', 1))
    found = diff(fight, "edited", at_a=6, at_b=6)
    assert (found.a.shared, found.action.event.seq, found.b.next[0].event.by) == (5, 4, -2)
    assert "came out differently" in mq("diff", fight, "edited", status=1).stdout


def test_other_options_seeds_and_packs_are_named(mq, fight):
    other = FIGHT.replace("bonus = 2", "bonus = 1").replace(
        "options = {", "seed = 'x'\noptions = { help.max = 1,"
    )
    save(scenario_log(other), "other")
    result = mq("diff", "fight.jsonl@0", "other@0", status=1)
    assert result.stdout.startswith("The histories differ from their first line.")
    assert states(result) == [
        "The packs differ in: axe.",
        "game.seed scenario → x",
        "help.max 3 → 1",
        "red.strength 5 → 4",
    ]


def test_histories_differ_even_where_the_states_do_not(mq, fight):
    assert states(mq("diff", "fight.jsonl@6", "fight.jsonl@7", status=1)) == ["No value or card differs."]


@pytest.mark.parametrize("name", ["ann@home.jsonl", "game@3", "a@1@2", "存 檔@"])
def test_a_files_name_may_hold_an_at_sign(mq, fight, name):
    save(fight_log(), name)
    mq("diff", name, fight)
    mq("diff", f"{name}@9", "fight.jsonl＠９")
    mq("diff", f"{name}@9", fight, status=1)


def test_standard_input_serves_two_moments(mq, fight):
    assert "red.level 4 → 3" in mq("diff", "-@9", "-@19", input=fight_log(), status=1).stdout
    mq("diff", "-", fight, input=fight_log())


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["fight.jsonl@36"], "no event 36"),
        (["fight.jsonl@3", "fight.jsonl@36"], "no event 36"),
        (["./fight.jsonl@36", "fight.jsonl"], "no event 36"),
        (["fight.jsonl@-1"], "no event -1"),
        (["fight.jsonl@end"], "fight.jsonl@end"),
        (["fight.jsonl", "--jsn"], "No such option"),
    ],
)
def test_bad_usage_is_status_2(mq, fight, words, message):
    assert message in mq("diff", *words, status=2).stderr


def test_one_game_under_two_options_shows_the_option_and_then_where_play_parts(mq, fight):
    mq("rebase", fight, "-o", "harder", "--set", "flee.roll=6", status=1)
    assert mq("diff", fight, "harder", status=1).stdout.splitlines()[:3] == [
        "The histories differ from their first line.",
        "  flee.roll 5 → 6",
        "Play is the same up to event 13, and parts at event 14.",
    ]
    found = json.loads(mq("diff", "fight.jsonl@13", "harder@13", "--json", status=1).stdout)
    assert (found["first_line"], found["a"]["next"]) == ([{"name": "flee.roll", "a": 5, "b": 6}], [])


def test_tags_spares_and_the_belt_are_told(mq):
    text = """
    rules = "rulebook"
    pack = "none"
    players = { red = { hand = ["axe", "tonic"] }, blue = {} }
    items = { axe = { slot = "hand" }, tonic = { effects = [{ do = "heal", n = 1 }] } }
    play = { script = "stow axe\\nstow tonic\\nset red.own-tags = female" }
    """
    assert states(mq("diff", f"{save(scenario_log(text))}@0", status=1)) == [
        "red.own-tags none → female",
        "axe: red's hand → red's spares",
        "tonic: red's hand → red's belt",
    ]
