import json

import pytest
from msgspec.structs import replace

from mqcore.game.queries import legal_moves
from mqcore.model.events import Head
from mqcore.storage.log.reader import Log
from tests.log.games import heads, records, save, small_game, written


@pytest.fixture
def log(mq):
    return save(small_game(0))


def test_every_listed_move_is_ready_for_do(log, mq):
    listed = mq("moves", log).stdout.splitlines()
    assert listed[0] == "red: go north"
    assert {line.partition(":")[0] for line in listed} == {"red", "blue"}
    assert json.loads(mq("moves", log, "--json").stdout) == {"seq": 14, "waiting": "red", "actions": listed}
    for line in listed:
        mq("do", save(small_game(0)), line)


@pytest.mark.parametrize("flag", ["--seat", "--as"])
def test_one_seats_moves_are_only_its_own(flag, log, mq):
    own = [line for line in mq("moves", log).stdout.splitlines() if line.startswith("blue:")]
    assert mq("moves", log, flag, "ＢＬＵＥ").stdout.splitlines() == own != []


@pytest.mark.parametrize("words", [["--as", "public"], ["--as", "blue", "--seat", "red"]])
def test_others_see_only_the_moves_that_need_no_hand(words, log, mq):
    assert mq("moves", log, *words).stdout.splitlines() == [
        *(f"red: go {side}" for side in ("north", "east", "south", "west")),
        "red: end",
    ]


def test_the_public_moves_stay_the_same_whatever_the_hands_hold(mq):
    for event, state in Log(save(small_game(9))).states():
        if isinstance(event, Head):
            group_end = event.seq + event.size - 1
        if event.seq == group_end:
            for card in ("axe", "hex"):
                players = tuple(replace(each, hand=(card,) * len(each.hand)) for each in state.players)
                assert legal_moves(replace(state, players=players), viewer="public") == legal_moves(
                    state, viewer="public"
                )


def test_moves_amid_a_group_are_those_after_the_last_whole_action(mq):
    log = save(small_game())
    head = next(each["seq"] for each in records(small_game())[1:] if each.get("size", 0) > 2)
    whole, amid = mq("moves", log, "--at", head - 1), mq("moves", log, "--at", head + 1)
    assert (whole.stderr, amid.stdout) == ("", whole.stdout)
    assert f"the moves after event {head - 1}" in amid.stderr


def test_nobody_has_a_move_inside_setup(log, mq):
    result = mq("moves", log, "--at", 0)
    assert (result.stdout, result.stderr) == ("", "mq: Event 0 is inside setup, so nobody can act yet.\n")


def test_get_prints_each_value_on_a_line(log, mq):
    paths = ["RED.level", "blue.gold", "fight.on", "troll.at", "game.winners"]
    assert mq("get", log, *paths).stdout == "1\n300\nfalse\nnone\nnone\n"
    assert json.loads(mq("get", log, *paths, "--json").stdout) == {
        "seq": 14,
        "values": {"red.level": 1, "blue.gold": 300, "fight.on": False, "troll.at": None, "game.winners": []},
    }


@pytest.mark.parametrize("flag", ["--at", "--to"])
def test_get_reads_the_state_amid_a_group(flag, log, mq):
    assert mq("get", log, "game.seq", "red.cards", "blue.cards", flag, 8).stdout == "8\n6\n2\n"


@pytest.mark.parametrize("words", [["get", "red.level"], ["moves"]])
def test_an_n_past_the_end_is_bad_usage(words, log, mq):
    message = mq(words[0], log, *words[1:], "--at", 15, status=2).stderr
    assert message == "mq: game.jsonl: There is no event 15: the log ends at event 14.\n"


def test_a_misspelt_path_gets_a_suggestion_and_nothing_is_printed(log, mq):
    result = mq("get", log, "red.gold", "red.levle", status=2)
    assert ("Did you mean red.level?" in result.stderr, result.stdout) == (True, "")


@pytest.mark.parametrize("words", [["moves", "--seat"], ["moves", "--as"], ["get", "red.level", "--as"]])
def test_a_seat_that_is_not_playing_is_bad_usage(words, log, mq):
    assert "yellow is not playing" in mq(words[0], log, *words[1:], "yellow", status=2).stderr


def test_a_hand_is_shown_only_to_its_owner(log, mq):
    assert mq("get", log, "blue.hand", "--as", "blue").stdout == mq("get", log, "blue.hand").stdout
    assert mq("get", log, "blue.hand", "blue.cards", "--as", "red").stdout == "?,?,?,?,?,?\n6\n"


@pytest.mark.parametrize("viewer", ["red", "public"])
@pytest.mark.parametrize("json_flag", [[], ["--json"]])
def test_changing_a_secret_changes_nothing_that_a_viewer_is_shown(viewer, json_flag, mq):
    def shown(ability, treasure):
        events = records(small_game(0))
        events[0]["seed"] = ability
        for event in events[: heads(small_game())[1]]:
            if event["type"] == "card_drawn" and event["seat"] == "blue":
                event["card"] = ability if event["deck"] == "ability" else treasure
        log = save(written(events))
        paths = ["blue.hand", "blue.strength", "axe.at", "ax.at", "hex.level", "elff.at", "blue.hnd"]
        runs = [["moves", log], ["moves", log, "--seat", "blue"], *(["get", log, path] for path in paths)]
        results = [mq(*words, "--as", viewer, *json_flag, status=None) for words in runs]
        return mq("get", log, "blue.hand").stdout, [(each.exit_code, each.output) for each in results]

    (one_hand, one), (other_hand, other) = shown("elf", "axe"), shown("hex", "藥水")
    assert one_hand != other_hand
    assert one == other
