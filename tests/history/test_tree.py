"""`mq tree`: logs are related by what they share, and a name is only a hint."""

import gzip
import json
import os
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import mqcore
from mqcli.main import main
from mqcli.terminal.console import width
from tests.history.games import EXPLORE, begin, records, save
from tests.history.twins import game_twins
from tests.log.games import small_game


def shape(*logs):
    """Each log, with how it stands to which other. One that is missing is in brackets."""
    found = {}
    for family in mqcore.tree(logs or ".").families:
        line = []
        for member in family:
            name = Path(member.file).name.partition(".")[0]
            line[member.depth :] = [name if member.ending else f"({name})"]
            found[line[-1]] = member.link and f"{member.link.relation} {line[-2]}"
    return found


@pytest.fixture
def family(mq, game):
    """`early` is cut from `child` before that was cut from `game`, and `late` after."""
    mq("branch", game, "--at", 100, "-o", "child.jsonl", "--seed", "hush", "--set", "flee.roll=4")
    mq("auto", "child.jsonl", "--turns", 3)
    mq("branch", "child.jsonl", "--at", 50, "-o", "early.jsonl")
    mq("branch", "child.jsonl", "--at", 150, "-o", "late.jsonl")


WHOLE = {"game": None, "child": "branch game", "early": "branch child", "late": "branch child"}


def test_a_family_stays_one_when_it_is_moved_packed_and_played_on(mq, family):
    assert shape() == WHOLE
    mq("auto", "game.jsonl", "--turns", 1)
    os.mkdir("old")
    Path("old/child.jsonl.gz").write_bytes(gzip.compress(Path("child.jsonl").read_bytes()))
    os.remove("child.jsonl")
    assert shape() == WHOLE


def test_a_copy_does_not_take_the_branches(family):
    shutil.copy("game.jsonl", "backup.jsonl")
    assert shape() == WHOLE | {"backup": "copy game"}


def test_a_renamed_parent_is_found_but_not_sworn_to(family):
    os.rename("game.jsonl", "first.jsonl")
    found = shape()
    assert (found["first"], found["child"]) == (None, "same-past first")


def test_a_missing_parent_is_shown_in_its_own_place(mq, family):
    os.remove("child.jsonl")
    assert shape() == {
        "game": None,
        "(child)": "branch game",
        "early": "branch (child)",
        "late": "branch (child)",
    }
    assert "Missing" in mq("tree", ".").stdout


def test_a_name_that_the_content_contradicts_is_no_parent(family):
    save(small_game(seed="another"))
    assert shape() == WHOLE | {"(game)": None, "child": "branch (game)"}


def test_a_sibling_is_no_parent_even_under_the_parents_name(mq, game):
    mq("branch", game, "--at", 50, "-o", "one.jsonl")
    mq("branch", game, "--at", 100, "-o", "two.jsonl")
    os.replace("two.jsonl", game)
    assert shape() == {"(game)": None, "one": "branch (game)", "game": "branch (game)"}


def test_logs_that_name_each_other_make_no_circle(mq, game):
    mq("branch", game, "--at", 50, "-o", "one.jsonl")
    mq("branch", "one.jsonl", "--at", mqcore.replay("one.jsonl").seq - 1, "-o", game, "--force")
    assert sorted(name for name in shape() if "(" not in name) == ["game", "one"]


def test_where_a_branch_parts_and_by_what(mq, fight):
    mq("branch", fight, "--at", 1, "-o", "bolt.jsonl", "--set", "flee.roll=4", "--do", "red: flee north [6]")
    (_, member), *others = json.loads(mq("tree", ".", "--json").stdout)["families"]
    link, events = member["link"], records(Path("bolt.jsonl").read_bytes())
    assert (others, link["seq"], link["turn"], link["ours"]["seq"]) == ([], 1, 1, 4)
    assert [link[side]["action"]["verb"] for side in ("ours", "theirs")] == ["flee", "roll"]
    assert link["changes"] == [{"name": "flee.roll", "a": 5, "b": 4}]
    assert member["ending"] == {"how": "unfinished", "winners": [], "seq": events[-1]["seq"], "turn": 1}


def test_a_rebase_has_the_same_actions_and_parts_where_diff_says(mq, game):
    mq("undo", game, "--reroll")
    mq("rebase", game, "-o", "other.jsonl", "--set", "setup.level=2", status=1)
    ((_, member),) = mqcore.tree([game, "other.jsonl"]).families
    assert (member.link.relation, member.link.same_move) == ("same-actions", True)
    assert "setup.level" in [change.name for change in member.link.changes]
    assert member.link.ours.head.seq == mqcore.diff(game, "other.jsonl").action.event.seq


def test_the_rebase_of_a_branch_has_no_missing_parent(mq, family):
    mq("rebase", "early.jsonl", "-o", "again.jsonl", "--set", "boss.level=19")
    assert shape() == WHOLE | {"again": "same-actions early"}


def test_games_that_merely_share_a_seed_are_not_called_rebases(mq):
    for name, flags in {"a": [], "b": ["--set", "roam.refill=false"], "c": ["--pack", "deep"]}.items():
        mq("new", f"{name}.jsonl", "--seed", 7, *flags)
        mq("auto", f"{name}.jsonl", "--turns", 8)
    assert sorted(str(link).split()[0] for link in shape().values()) == ["None", "None", "same-start"]
    assert "rebase" not in mq("tree", ".").stdout


def test_real_tables_that_begin_with_the_same_move_are_unrelated(mq):
    for name, move in {"a": EXPLORE, "b": EXPLORE.replace("shop", "attic")}.items():
        record = begin(real=True)
        record.do(move)
        record.save(f"{name}.jsonl")
    assert shape() == {"a": None, "b": None}


def test_no_seed_or_hidden_card_is_printed(mq):
    def printed(events, *flags):
        gift = next(event for event in events if event.get("action", {}).get("verb") == "give")
        mq(
            "branch",
            save(events),
            "--at",
            gift["seq"] - 1,
            "-o",
            "b.jsonl",
            "--force",
            "--seed",
            events[0]["seed"],
        )
        return [mq("tree", ".", *form, *flags).stdout for form in ((), ("--json",))]

    first, second = game_twins("public")
    assert printed(first) == printed(second)
    assert "give ?" in printed(first)[0]
    assert "give ?" not in printed(first, "--as", "all")[0]


def test_a_deep_family_fits_80_columns_in_both_languages_and_in_ascii(mq, family):
    for n in range(25):
        mqcore.branch(f"{n - 1}.jsonl" if n else "late.jsonl", f"{n}.jsonl")
    for lang in ("en", "zh-TW"):
        assert max(map(width, mq("tree", ".", "--lang", lang).stdout.splitlines())) <= 80
    plain = CliRunner(charset="ascii").invoke(main, ["tree", "."]).stdout
    assert "`- ./child.jsonl" in plain
    assert "\\u" not in plain


def test_a_bad_log_is_named_and_the_rest_are_drawn(mq, family):
    save(b"{}\n", "bad.jsonl")
    result = mq("tree", ".", status=2)
    assert "bad.jsonl" in result.stderr
    assert "late.jsonl" in result.stdout
