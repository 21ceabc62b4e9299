"""Damage is never skipped or repaired: status 2, the line, the cause, and the last N that still replays."""

import codecs
import gzip
import json
import re
from pathlib import Path

import pytest

from mqcore.model.errors import BadInput
from mqcore.storage.log.reader import Log
from tests.log.games import PACK, heads, lines_of, records, save, small_game, written
from tests.scenario.sketch import sketch


def middle_head():
    """The `seq` of a head in the middle of the game, whose group has at least three events."""
    events = records(small_game())
    return next(each["seq"] for each in events[len(events) // 2 :] if each.get("size", 0) >= 3)


def edited(seq, **fields):
    events = records(small_game())
    events[seq] |= fields
    return written(events)


LINE_FAULTS = {
    "a missing line": (lambda line: b"", "A line is missing"),
    "garbage": (lambda line: b"<<< HEAD\n", "not valid JSON from the arrow on: `→<<< HEAD`"),
    "a conflict marker": (lambda line: b"<<<<<<< HEAD\n" + line, "conflict marker.*each side as a branch"),
    "a zero-width space": (lambda line: "\u200b".encode() + line, '`→<U.200B>{"type"'),
    "a zero-width space in a key": (
        lambda line: line.replace(b"rule", "ru\u200ble".encode(), 1),
        "Unknown field `ru<U.200B>le`",
    ),
    "a full-width comma": (lambda line: line.replace(b",", "，".encode(), 1), '"→，"seq"'),
    "a chat's quoting": (lambda line: b"> " + line, '`→> {"type"'),
    "a comment": (lambda line: b"# Ann cheated here\n" + line, "`→# Ann cheated here`"),
    "a forum's tag": (lambda line: b"[quote=Ann]\n" + line, r"`\[→quote=Ann\]`"),
    "a comma after the line": (lambda line: line[:-1] + b",\n", r"`\.\.\..{29}}→,`"),
    "zero bytes": (lambda line: bytes(len(line)) + b"\n", "`→<U.0000>"),
    "a line cut short": (lambda line: line[:30] + b"\n", "cut short"),
    "a lost line break": (lambda line: line[:-1], '}→{"type"'),
    "a duplicate key": (
        lambda line: line.replace(b'"rule":', b'"rule":"move.cost","rule":'),
        "Duplicate key `rule`",
    ),
    "a duplicate key inside": (
        lambda line: line.replace(b'"cause":{', b'"cause":{"seq":0,'),
        "Duplicate key `seq`",
    ),
    "a duplicate key, escaped": (
        lambda line: line.replace(b'{"type"', rb'{"s\u0065q":0,"type"'),
        "key `seq`",
    ),
    "an unknown field": (lambda line: line.replace(b"{", b'{"mood":1,', 1), "Unknown field `mood`.*format 1"),
    "an unknown field inside": (
        lambda line: line.replace(b'"cause":{', b'"cause":{"x":1,'),
        r"`x` in \w+\.cause",
    ),
    "an unknown type": (
        lambda line: line.replace(b'"type":"', b'"type":"x'),
        "Unknown event type `x.*format 1",
    ),
    "an unknown rule": (lambda line: line.replace(b'"rule":"', b'"rule":"x'), r"format 1: .*\$\.rule"),
    "a missing field": (lambda line: re.sub(rb'"rule":".*?",', b"", line), "missing required field `rule`"),
    "a number": (lambda line: b"42\n", "not an event"),
    "other JSON": (lambda line: b'{"level":"info"}\n', "not an event"),
    "curly quotes": (lambda line: line.replace(b'"', "“".encode()), "`{→“type“"),
    "bytes that are not UTF-8": (lambda line: line.replace(b'"rule":"', b'"rule":"\xff'), "not UTF-8"),
    "one pretty-printed event": (
        lambda line: json.dumps(json.loads(line), indent=2).encode() + b"\n",
        "pretty",
    ),
}


@pytest.mark.parametrize("fault", LINE_FAULTS)
def test_a_damaged_line_is_named_with_its_cause_and_the_last_good_event(fault, mq):
    spoil, cause = LINE_FAULTS[fault]
    head, lines = middle_head(), lines_of(small_game())
    lines[head + 1] = spoil(lines[head + 1])
    log = save(b"".join(lines))
    for words in (["get", log, "game.seq"], ["do", log, "end"]):
        result = mq(*words, status=2)
        assert re.match(rf"mq: game.jsonl:{head + 2}: .*{cause}.* replayed is {head - 1}\.", result.stderr)
        assert result.stdout == ""
    assert log.read_bytes() == b"".join(lines)
    assert mq("get", log, "game.seq", "--at", head - 1).stdout == f"{head - 1}\n"
    mq("get", log, "game.seq", "--at", head, status=2)


FILE_FAULTS = {
    "empty": (lambda data: b"", "1: The file is empty"),
    "only blank lines": (lambda data: codecs.BOM_UTF8 + b"\r\n \r\n", "1: The file is empty"),
    "no first line": (lambda data: b"".join(lines_of(data)[1:]), "1: .*first line is missing"),
    "the first line twice": (lambda data: lines_of(data)[0] + data, "2: A line is repeated"),
    "the last line twice": (lambda data: data + lines_of(data)[-1], "{next}: A line is repeated"),
    "two logs": (lambda data: data + data, "{next}: .*two logs have been joined"),
    "two logs with BOMs": (lambda data: (codecs.BOM_UTF8 + data) * 2, "{next}: .*two logs have been joined"),
    "two logs, no newline": (lambda data: data[:-1] + data, "{last}: .*two logs have been joined"),
    "two gzip logs": (lambda data: gzip.compress(data) * 2, "{next}: .*two logs have been joined"),
    "jq .": (
        lambda data: "\n".join(json.dumps(each, indent=2) for each in records(data)).encode(),
        "1: .*pretty",
    ),
    "jq -s .": (lambda data: json.dumps(records(data), indent=2).encode(), r"1: .*jq -c '\.\[\]'"),
    "jq -sc .": (lambda data: json.dumps(records(data)).encode(), r"1: .*jq -c '\.\[\]'"),
    "a scenario": (lambda data: b'title = "A tie"\n[players.red]\n', "1: .*a scenario or a pack"),
    "a commented scenario": (lambda data: b"# A tie\n[players.red]\n", "1: .*a scenario or a pack"),
    "a code fence": (lambda data: b"```json\n" + data + b"```\n", "1: .*→```json"),
    "a title": (lambda data: b"# Friday\n" + data, "1: .*`→# Friday`"),
    "a forum's tags": (lambda data: b"[code]\n" + data + b"[/code]", r"1: .*`\[→code\]`"),
    "a last tag": (lambda data: data[:-1] + b"[/CODE]", r"{last}: .*→\[/CODE\]`"),
    "cat -n": (lambda data: b"     1\t" + data, "1: .*`1<U.0009>→"),
    "a zip": (lambda data: b"PK\x03\x04" + data, r"(1:)? This is a zip"),
    "CR alone": (lambda data: data.replace(b"\n", b"\r"), "1: .*<U.000D>→"),
    "a pack": (lambda data: PACK.encode(), "2: .*a scenario or a pack"),
    "Big5": (lambda data: data.decode().encode("big5"), "1: This is not UTF-8 text"),
    "a cut gzip": (lambda data: gzip.compress(data)[:-200], r"\d+: The gzip data is damaged.*replayed is"),
    "garbage with no newline": (lambda data: data + b"bye", "{next}: .*not valid JSON"),
    "a newer format": (lambda data: edited(0, format=2), "1: This log is in format 2.*Upgrade mq"),
    "a newer format's fields": (lambda data: edited(0, format=2, mood=1), "1: .*format 2.*Upgrade mq"),
    "a newer format's types": (lambda data: edited(0, format=3, type="begun"), "1: .*format 3.*Upgrade mq"),
    "format 0": (lambda data: edited(0, format=0), "1: There is no log format 0"),
}


@pytest.mark.parametrize("fault", FILE_FAULTS)
def test_a_file_that_is_no_log_gets_the_line_and_the_actual_cause(fault, mq):
    spoil, said = FILE_FAULTS[fault]
    last = len(lines_of(small_game()))
    result = mq("moves", save(spoil(small_game())), status=2)
    assert re.match("mq: game.jsonl:" + said.format(last=last, next=last + 1), result.stderr)


def test_the_json_of_mq_log_is_named_for_what_it_is(mq):
    report = mq("log", save(small_game()), "--json").stdout
    events = json.loads(report)["events"]
    for data in (report.encode(), written([{"events": events}]), written(events)):
        assert "output of `mq log --json`" in mq("moves", save(data), status=2).stderr


def test_blank_lines_count_in_a_line_number(mq):
    lines = lines_of(small_game())
    lines[20] = b"?\n"
    assert "game.jsonl:41:" in mq("moves", save(b"\n".join(lines)), status=2).stderr


@pytest.mark.parametrize("chunk", [61, 1000])
def test_lines_are_counted_across_chunks(chunk, mq, monkeypatch):
    monkeypatch.setattr("mqcore.storage.files.reading.CHUNK_BYTES", chunk)
    lines = lines_of(small_game())
    lines[-2] = b"?\n"
    assert f"game.jsonl:{len(lines) - 1}:" in mq("moves", save(b"".join(lines)), status=2).stderr


def test_a_wrong_size_anywhere_but_in_the_last_group_is_damage_and_never_a_torn_tail():
    events = records(small_game())
    for head in heads(small_game())[:-1]:
        size = events[head]["size"]
        for wrong in {1, size - 1, size + 1, len(events) - head, len(events), 10**9} - {0, size}:
            with pytest.raises(BadInput) as caught:
                Log(save(edited(head, size=wrong)), notify=pytest.fail).state()
            assert caught.value.line == head + 1


@pytest.mark.parametrize("head", [-2, -1], ids=["before the last group", "in the last group"])
def test_a_writer_never_removes_whole_groups_because_of_a_size(head, mq):
    seq = heads(small_game())[head]
    log = save(before := edited(seq, size=500))
    assert re.match(rf"mq: game.jsonl:{seq + 1}: .*size is too large", mq("auto", log, status=2).stderr)
    assert log.read_bytes() == before


@pytest.mark.parametrize(("field", "value"), [("card", "excalibur"), ("seat", "yellow")])
def test_an_impossible_story_names_the_line_and_replays_up_to_it(field, value, mq):
    seq = [each["seq"] for each in records(small_game()) if each["type"] == "card_drawn"][-2]
    log = save(edited(seq, **{field: value}))
    for command in ("moves", "replay"):
        assert re.match(
            rf"mq: game.jsonl:{seq + 1}: .* replayed is {seq - 1}\.", mq(command, log, status=2).stderr
        )
    assert mq("get", log, "game.seq", "--at", seq - 1).stdout == f"{seq - 1}\n"


@pytest.mark.parametrize(
    ("kind", "field", "value", "said"),
    [
        ("monster_enhanced", "card", "excalibur", "no card excalibur"),
        ("sharing_opened", "loot", ["excalibur"], "no card excalibur"),
        ("sharing_opened", "debts", [{"seat": "blue", "treasures": 0, "gold": 0}] * 2, "counted twice"),
        ("choice_offered", "answers", ["red", "red"], "the same answer twice"),
    ],
)
def test_what_an_event_leaves_in_the_state_is_checked_before_a_command_trips_on_it(
    kind, field, value, said, mq
):
    script = ("red: play huge on troll", "set troll.strength = 1", "red: ask blue", "blue: accept")
    script += ("red: fight [6 6 vs 1 axe]", "red: done", "red: end [imp purple]")
    tables = "[rooms.hall]\nat = [0, 1]\n[monsters.imp]\nlevel = 1"
    text = sketch(*script, top='seed = "scenario"', red='hand = ["huge"]', tables=tables)
    mq("judge", "-", "--log", "whole.jsonl", input=text)
    events = records(Path("whole.jsonl").read_bytes())
    event = next(each for each in events if each["type"] == kind)
    event[field] = value
    assert re.match(
        rf"mq: game.jsonl:{event['seq'] + 1}: .*{said}", mq("moves", save(written(events)), status=2).stderr
    )


def test_a_helper_cannot_join_one_fight_twice(mq):
    mq("judge", "-", "--log", "whole.jsonl", input=sketch("red: ask blue", "blue: accept"))
    events = records(Path("whole.jsonl").read_bytes())
    joined = next(each for each in events if each["type"] == "helper_joined")
    closed = events[joined["seq"] - 1]
    events[closed["seq"]] = joined | {"seq": closed["seq"], "cause": closed["cause"]}
    assert re.match(
        rf"mq: game.jsonl:{joined['seq'] + 1}: .*counted twice",
        mq("moves", save(written(events)), status=2).stderr,
    )


def test_a_starting_position_cannot_name_an_unknown_enhancer(mq):
    mq("judge", "-", "--log", "whole.jsonl", input=sketch(troll='enhancers = ["horn"]'))
    events = records(Path("whole.jsonl").read_bytes())
    events[0]["position"]["monsters"][0]["enhancers"][0]["source"] = "excalibur"
    assert "no card excalibur" in mq("moves", save(written(events)), status=2).stderr


@pytest.mark.parametrize(
    ("seq", "fields"),
    [
        (0, {"seed": ["sesame"]}),
        (0, {"sesame": 1}),
        (1, {"card": "sesame"}),
        (1, {"seat": "sesame"}),
        (1, {"type": "sesame"}),
        (1, {"sesame": "axe"}),
    ],
)
def test_with_a_viewer_damage_quotes_nothing_from_the_log(seq, fields, mq):
    log = save(edited(seq, **fields))
    for words in (["get", log, "red.level"], ["moves", log]):
        message = mq(*words, "--as", "blue", status=2).stderr
        assert message.startswith(
            f"mq: game.jsonl:{seq + 1}: This line is damaged. The cause could give away"
        )
        assert "sesame" not in message


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
@pytest.mark.parametrize("fault", LINE_FAULTS)
def test_with_a_viewer_twin_games_are_damaged_in_the_same_words(fault, lang, mq):
    """They differ only in a card that Red was dealt, and it is that line which is spoilt."""
    events = records(small_game(0))
    dealt = next(event for event in events if event.get("seat") == "red" and event.get("card"))
    messages = set()
    for card in ("axe", "藥水", "elf"):
        lines = lines_of(written([event | {"card": card} if event is dealt else event for event in events]))
        lines[dealt["seq"]] = LINE_FAULTS[fault][0](lines[dealt["seq"]])
        messages.add(mq("moves", save(b"".join(lines)), "--as", "blue", "--lang", lang, status=2).stderr)
    (message,) = messages
    assert "→" not in message


def test_with_a_viewer_a_cause_that_is_no_secret_is_still_told(mq):
    assert "two logs" in mq("moves", save(small_game() * 2), "--as", "public", status=2).stderr


def test_damage_is_told_in_chinese_too(mq):
    lines = lines_of(small_game())
    del lines[(head := middle_head())]
    message = mq("moves", save(b"".join(lines)), "--lang", "zh-TW", status=2).stderr
    assert "少了一行" in message
    assert f"重播到事件 {head - 1}。" in message
