"""Past a limit comes a quick, clear refusal, in a process whose memory and CPU time are capped."""

import gzip
import os
from pathlib import Path

import pytest

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.rules.engine.amendments import reseed
from mqcore.storage.log.reader import Log
from mqcore.storage.log.writer import appending, create_log
from tests.capping import MEBIBYTE, refusal_under_caps
from tests.log.games import records, save, small_game, written


def bomb(filling, size):
    return gzip.compress(small_game(0)) + gzip.compress(filling * MEBIBYTE) * (size // MEBIBYTE)


def with_first_line(change):
    events = records(small_game(0))
    change(events[0])
    return written(events)


def many_cards(first):
    first["pack"]["items"] += [{"id": f"c{n}", "copies": 100} for n in range(limits.CARDS // 100)]


PAST_A_LIMIT = {
    "a long line": (lambda: bomb(b"x", limits.LOG_BYTES // 2), "The line is over the limit of 16 MiB"),
    "a large file": (lambda: bomb(b"\n", limits.LOG_BYTES), "The file is over the limit of 1,024 MiB"),
    "deep nesting": (
        lambda: small_game(0) + b'{"a":' + b"[" * MEBIBYTE + b"\n",
        "deeper than the limit of 32",
    ),
    "a large group": (
        lambda: with_first_line(lambda first: first.update(size=10_001)),
        "limit of 10,000 events",
    ),
    "copies": (lambda: small_game(0).replace(b'"copies":9', b'"copies":9999999999'), "<= 100"),
    "cards": (lambda: with_first_line(many_cards), "20,000"),
    "a long number": (lambda: small_game(0).replace(b'"seq":3', b'"seq":' + b"9" * MEBIBYTE), "out of range"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_log_past_a_limit_is_refused(limit):
    make, said = PAST_A_LIMIT[limit]
    message = refusal_under_caps("get", save(make()), "game.seq")
    assert message.startswith("mq: game.jsonl:")
    assert said in message


def test_a_plain_file_past_the_limit_is_refused_unread(mq):
    log = save(small_game(0))
    os.truncate(log, limits.LOG_BYTES + 1)
    assert mq("moves", log, status=2).stderr.startswith(
        "mq: game.jsonl: The file is over the limit of 1,024 MiB"
    )


def test_a_line_of_exactly_the_limit_is_written_and_read_and_a_longer_one_is_not_written():
    path = save(small_game(0))
    with appending(path) as log:
        overhead = len(b'{"type":"reseeded","seq":%d,"size":1,"seed":""}' % (log.past.end.seq + 1))
        seed = "x" * (limits.LINE_BYTES - overhead)
        with pytest.raises(BadInput, match="The line is over the limit"):
            log.append(reseed(log.past.end, seed + "x").events)
        log.append(reseed(log.past.end, seed).events)
    assert len(Log(path).state().seed) == len(seed)


def test_mq_never_writes_a_log_too_large_to_read(mq, monkeypatch):
    events = list(Log(save(small_game(3))).events())
    monkeypatch.setattr(limits, "LOG_BYTES", len(small_game(1)))
    with pytest.raises(BadInput, match="The file is over the limit"):
        create_log("new.jsonl", events)
    assert not Path("new.jsonl").exists()
    assert "over the limit" in mq("auto", save(small_game(0)), status=2).stderr
    assert Path("game.jsonl").read_bytes() == small_game(1)
