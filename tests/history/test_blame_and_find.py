import json

import pytest

from mqcore.history.blame import blame
from mqcore.history.find import find
from mqcore.rules.sums import all_paths
from mqcore.storage.log.reader import Log
from tests.history.games import fight_log, save


def test_blame_gives_each_change_with_its_seq_values_and_rule(mq, fight):
    assert [" ".join(line.split()) for line in mq("blame", fight, "Red.Health").stdout.splitlines()] == [
        "red.health starts as 4.",
        "6 4 → 3 Red loses 1 Health, and has 3 left. fight.loss",
        "9 3 → 4 Red gains 1 Health, and has 4. cards.timing",
        "19 4 → 3 Red loses 1 Health, and has 3 left. flee.fail",
    ]


def test_blame_stops_at_n(mq, fight):
    assert json.loads(mq("blame", fight, "red.table", "--at", 12, "--json").stdout) == {
        "path": "red.table",
        "seq": 12,
        "initial": ["axe"],
        "changes": [
            {
                "seq": 12,
                "turn": 1,
                "type": "cards_discarded",
                "rule": "cards.timing",
                "old": ["axe"],
                "new": [],
            }
        ],
    }
    assert "no event up to 11 changes it" in mq("blame", fight, "red.table", "--at", 11).stdout


def test_blame_follows_a_value_that_no_event_names(fight):
    changes = blame(fight, "red.strength").changes
    assert [(each.event.seq, each.old, each.new) for each in changes] == [(12, 5, 3), (18, 3, 2), (23, 2, 3)]


def test_a_change_of_options_is_blamed_with_no_rule(mq, fight):
    mq("branch", fight, "-o", "new", "--set", "setup.moves=5")
    last = json.loads(mq("blame", "new", "blue.moves", "--json").stdout)["changes"][-1]
    assert (last["type"], last["rule"], last["new"]) == ("options_changed", None, 5)


def test_blames_changes_give_back_every_paths_value_after_every_event(fight):
    states = [state for _, state in Log(fight).states()]
    for path in all_paths(states[-1]):
        found = blame(fight, str(path))
        value, changes = found.initial, {each.event.seq: each for each in found.changes}
        for state in states:
            if change := changes.get(state.seq):
                assert change.old == value != change.new
                value = change.new
            assert value == path.read(state), path


@pytest.mark.parametrize(
    ("condition", "seqs"),
    [
        ("red.health < 4", [6, 19]),
        ("red.health == 4", [0, 9]),
        ("red.health < 4 and red.table has axe", [6]),
        ("troll.at == larder", [32]),
        ("red.level > 4", []),
    ],
)
def test_find_reports_when_a_condition_becomes_true(mq, fight, condition, seqs):
    for words, wanted in ((("--all",), seqs), ((), seqs[:1])):
        result = mq("find", fight, condition, *words, status=0 if seqs else 1)
        assert [int(line.split(" ")[0]) for line in result.stdout.splitlines()] == wanted
        found = json.loads(mq("find", fight, condition, *words, "--json", status=result.exit_code).stdout)
        assert [each["seq"] for each in found["matches"]] == wanted


def test_find_reads_no_further_than_its_first_match(mq):
    log = save(fight_log() + b"rubbish\n")
    assert [match.event.seq for match in find(log, "red.health == 3").matches] == [6]
    mq("find", log, "red.health == 3", "--all", status=2)


@pytest.mark.parametrize("words", [("blame", "red.helth"), ("find", "red.helth < 3")])
def test_a_misspelt_path_gets_a_suggestion(mq, words):
    assert "Did you mean red.health?" in mq(words[0], "-", words[1], input=fight_log(), status=2).stderr
