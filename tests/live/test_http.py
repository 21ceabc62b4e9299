"""The public interface, as docs/programmers/http.md has it."""

import json

import pytest

import mqcore
from tests.live.tables import curse, fight, prices, serving, until


@pytest.fixture
def log(tmp_path):
    return fight(tmp_path)


@pytest.fixture
def served(log):
    with serving(log) as served:
        yield served


def is_fate(event, data):
    return event == "fate"


def test_the_table_is_what_replay_and_moves_say(mq, tmp_path):
    log = tmp_path / "game.jsonl"
    mqcore.new_game(log, seed=7)
    mqcore.auto(log, turns=3)
    mq("do", log, "set red.gold = 5")
    mq("undo", log)
    state = mqcore.replay(log)
    with serving(log) as served:
        for role, viewer in (("red", "red"), ("blue", "blue"), ("watch", "public"), ("host", "public")):
            seat = None if viewer == "public" else viewer
            assert served.table(role) == {
                "seq": state.seq,
                "seat": seat,
                "view": json.loads(mq("replay", log, "--as", viewer, "--json").stdout),
                "moves": list(mqcore.moves(log, seat=seat)) if seat else [],
                "asked": "act" if seat == state.waiting else None,
                "pending": None,
            }


def test_an_action_is_on_disk_when_it_is_confirmed(served, log):
    reply = served.act("red", "ask green treasure 1")
    assert (reply.status_code, reply.json()["seq"]) == (200, mqcore.replay(log).seq)
    assert served.table("green")["asked"] == "act"


def test_an_action_waits_for_the_pass_and_no_pass_is_logged(served, log, tmp_path):
    unserved = mqcore.Game.load(log)
    stream, before = served.stream("red"), log.read_bytes()
    reply = served.act("red", "roll")
    assert (reply.status_code, reply.json()["pending"]["action"]) == (202, "red: roll")
    assert [served.table(role)["asked"] for role in ("red", "blue", "green")] == [None, "say", "say"]
    assert log.read_bytes() == before
    assert [served.pass_(seat).status_code for seat in ("blue", "green")] == [200, 200]
    fate = until(stream, is_fate)[-1][2]
    assert (fate["id"], fate["fate"]) == (reply.json()["pending"]["id"], "taken")
    unserved.do("roll")
    assert mqcore.Game.load(log).events == unserved.events


def test_stepping_in_quotes_the_id_and_the_action_that_waited_lapses(served):
    stream = served.stream("red")
    waiting = served.act("red", "roll").json()
    play = {"action": "play rage on troll", "seq": waiting["seq"]}
    assert served.post("blue", "/api/act", **play).status_code == 409
    assert served.post("blue", "/api/act", **play, id=waiting["pending"]["id"] + 1).status_code == 409
    assert served.post("blue", "/api/act", **play, id=waiting["pending"]["id"]).status_code == 200
    assert until(stream, is_fate)[-1][2]["fate"] == "lapsed"
    assert served.table("red")["asked"] == "act"
    assert served.post("green", "/api/pass", id=waiting["pending"]["id"]).status_code == 409
    # A client that was cut off meanwhile is told too.
    assert until(served.stream("red", after=waiting["seq"]), is_fate)[-1][2]["fate"] == "lapsed"


def test_the_window_runs_by_itself(log):
    with serving(log, window=0.1) as served:
        stream = served.stream("red")
        assert served.act("red", "roll").status_code == 202
        assert until(stream, is_fate)[-1][2]["fate"] == "taken"


def test_a_hold_turns_the_window_into_the_countdown_for_all_to_see(log):
    with serving(log, window=60, countdown=600) as served:
        assert served.post("blue", "/api/hold").status_code == 409
        waiting, stream = served.act("red", "roll").json(), served.stream("watch")
        quoted, window = waiting["pending"]["id"], waiting["pending"]["deadline"]
        assert next(stream)[2]["clock"] == {"deadline": window, "held": False}
        assert served.post("watch", "/api/hold", id=quoted).status_code == 403
        assert served.post("blue", "/api/hold", id=quoted + 1).status_code == 409
        held = served.post("blue", "/api/hold", id=quoted).json()
        assert (
            held["clock"]
            == next(stream)[2]["clock"]
            == {"deadline": held["pending"]["deadline"], "held": True}
        )
        assert held["pending"]["deadline"] >= window + 540


def test_an_answer_to_a_curse_is_held_by_its_seq(tmp_path):
    with serving(curse(tmp_path, "twig")) as served:
        cursed = served.act("red", "play hex on blue").json()
        assert (cursed["pending"], cursed["clock"]["held"]) == (None, False)
        assert served.post("blue", "/api/hold", seq=cursed["seq"] - 1).status_code == 409
        assert served.post("blue", "/api/hold", seq=cursed["seq"]).json()["clock"]["held"]
        assert "clock" not in served.act("blue", "choose none").json()


def test_a_refusal_gives_its_rule_as_the_seats_cards_have_it(tmp_path):
    with serving(prices(tmp_path)) as served:
        refusal = served.act("red", "buy-level").json()
        assert refusal["rule"] == "level.buy"
        assert refusal["byCards"].startswith("Because of Debt: ")
        assert "1,500" in refusal["byCards"]
        assert "byCards" not in served.act("red", "roll").json()


def test_each_refusal_has_its_status_and_changes_nothing(served, log):
    before, seq = log.read_bytes(), served.table("red")["seq"]
    cases = [
        ("red", {"action": "roll", "seq": seq + 1}, 409),
        ("red", {"action": "search", "seq": seq}, 422),
        ("blue", {"action": "roll", "seq": seq}, 422),
        ("blue", {"action": "red: roll", "seq": seq}, 403),
        ("blue", {"action": "紅方: play anything", "seq": seq}, 403),
        ("watch", {"action": "red: roll", "seq": seq}, 403),
        ("host", {"action": "red: roll", "seq": seq}, 403),
        ("red", {"action": "roll [6 vs 1]", "seq": seq}, 403),
        ("red", {"action": "roll ［6 vs 1］", "seq": seq}, 403),
        ("red", {"action": "set red.level = 10", "seq": seq}, 403),
        ("red", {"action": "red: set red.level = 10", "seq": seq}, 403),
        ("red", {"action": "dance", "seq": seq}, 400),
        ("red", {"action": "", "seq": seq}, 400),
        ("red", {"action": "roll"}, 400),
        ("red", {"action": ["roll"], "seq": seq}, 400),
        ("red", {"action": "roll", "seq": True}, 400),
        ("red", {"action": "r" * 5000, "seq": seq}, 413),
    ]
    replies = [served.post(role, "/api/act", **body) for role, body, _ in cases]
    assert [reply.status_code for reply in replies] == [status for *_, status in cases]
    assert all(reply.json()["error"] for reply in replies)
    assert replies[1].json()["rule"] == "fight.locked"
    for body in (b"{", b"\xff", b'{"action": "\\ud800", "seq": 0}', b'{"x":' + b"[" * 3000, b"null"):
        assert served.http.post("/api/act", content=body, headers=served.headers("red")).status_code == 400
    assert log.read_bytes() == before


def test_the_stream_resumes_with_no_gap_and_no_repeat(mq, served, log):
    served.act("red", "ask green")
    served.act("green", "accept")
    told = json.loads(mq("log", log, "--as", "blue", "--json").stdout)["events"]
    *events, table = until(served.stream("blue", after=2), lambda event, _: event == "table")
    assert [(int(number), data) for _, number, data in events] == [(each["seq"], each) for each in told[3:]]
    assert table == ("table", None, {"seq": told[-1]["seq"], "asked": None, "pending": None})
    for bad in ("-1", "x", str(len(told))):
        headers = served.headers("blue", **{"Last-Event-ID": bad})
        assert served.http.get("/api/events", headers=headers).status_code == 400


def test_a_do_from_the_terminal_reaches_every_stream_and_drops_what_waited(mq, served, log):
    red, onlooker = served.stream("red"), served.stream("watch")
    served.act("red", "roll")
    mq("do", log, "red: ask green")
    assert until(onlooker, lambda _, data: data.get("type") == "help_asked")
    assert until(red, is_fate)[-1][2]["fate"] == "lapsed"
    assert served.act("green", "accept").status_code == 200
    mq("verify", log)


def test_a_bot_holds_a_seat_and_gives_it_back(served):
    assert served.post("blue", "/api/seat", seat="green", bot=True).status_code == 403
    assert served.post("watch", "/api/seat", seat="green", bot=True).status_code == 403
    assert served.post("host", "/api/seat", seat="yellow", bot=True).status_code == 400
    assert served.post("host", "/api/seat", seat="green", bot="os:abort").status_code == 400
    assert served.post("host", "/api/seat", seat="green", bot=True).json() == {"bots": ["green"]}
    stream = served.stream("red")
    served.act("red", "ask green treasure 1")
    assert until(stream, lambda _, data: data.get("action", {}).get("seat") == "green")
    assert served.post("green", "/api/seat", bot=False).json() == {"bots": []}


def test_a_log_that_cannot_be_written_loses_nothing_and_only_the_host_is_told_why(served, log):
    log.rename(aside := log.with_suffix(".aside"))
    reply = served.act("red", "ask green")
    assert reply.status_code == 503
    assert log.name not in reply.text
    assert log.name in str(served.complaints[0])
    aside.rename(log)
    assert served.act("red", "ask green").status_code == 200


def test_the_log_and_the_replay_wait_for_the_end(tmp_path):
    log = tmp_path / "game.jsonl"
    mqcore.new_game(log, players=2, seed=1, settings=["setup.level=10", "boss.level=1"])
    with serving(log) as served:
        assert [served.get("red", f"/page/{what}").status_code for what in ("log", "replay")] == [403, 403]
        assert mqcore.auto(log).over
        served.catch_up()
        assert served.table("red")["view"]["over"]
        assert served.get("watch", "/page/log").content == log.read_bytes()
        assert served.get("watch", "/page/replay").text.startswith("<!doctype html>")
