import tracemalloc

import pytest

from mqcore.model.errors import BadInput
from mqcore.model.events import Reseeded
from mqcore.reducers.evolve import fold
from mqcore.storage.files import reading
from mqcore.storage.log import codec
from mqcore.storage.log.reader import Log, TornTail
from tests.log.games import heads, lines_of, records, save, small_game


def test_n_is_the_state_after_event_n_also_amid_a_group():
    log = Log(save(small_game()))
    events = list(log.events())
    assert codec.encode(events) == small_game()
    for n, (event, state) in enumerate(log.states()):
        assert event == events[n]
        assert state == log.state(n) == fold(events[: n + 1])
        assert list(log.events(n)) == events[: n + 1]


def test_groups_are_whole_and_end_with_the_one_that_holds_n():
    log, starts = Log(save(small_game())), heads(small_game())
    groups = list(log.groups())
    assert [group.head.seq for group in groups] == starts
    assert [group.line for group in groups] == [start + 1 for start in starts]
    for seq in (starts[2], starts[3] - 1):
        assert list(log.groups(seq, through=True)) == groups[:3]
    assert list(log.groups(starts[3] - 1)) == groups[:3]
    assert groups[1].after == groups[2].before == log.state(starts[2] - 1)


@pytest.mark.parametrize("size", [4, 61, 1000])
def test_where_the_chunks_fall_makes_no_difference(size, monkeypatch):
    log = Log(save(small_game()))
    groups = list(log.groups())
    monkeypatch.setattr(reading, "CHUNK_BYTES", size)
    assert list(log.groups()) == groups
    assert list(log.groups(groups[3].head.seq, through=True)) == groups[:4]


def test_only_the_very_bytes_that_mq_writes_are_decoded_all_at_once():
    events, lines = list(Log(save(small_game())).events()), small_game().splitlines()
    assert codec.decode_as_written(small_game()) == events
    lines[-1] = b"{ " + lines[-1][1:]
    assert codec.decode_as_written(b"\n".join([*lines, b""])) is None
    assert list(codec.decode(lines)) == events


def test_reading_to_n_decodes_only_its_group_and_folds_only_to_n(monkeypatch):
    log = Log(save(small_game()))
    setup_size = heads(small_game())[1]
    decoded, folded = [], []
    monkeypatch.setattr(
        "mqcore.storage.log.scanner.decode", lambda texts: decoded.extend(texts) or codec.decode(texts)
    )
    monkeypatch.setattr(
        "mqcore.storage.history.fold", lambda events, state: folded.extend(events) or fold(events, state)
    )
    log.state(3)
    assert (len(decoded), len(folded)) == (setup_size, 4)


@pytest.mark.parametrize("way", ["events", "groups", "states"])
def test_no_reader_yields_an_event_of_an_incomplete_group(way):
    lines = lines_of(small_game())
    head = next(each["seq"] for each in reversed(records(small_game())) if each.get("size", 0) > 2)
    whole = list(getattr(Log(save(b"".join(lines[:head]))), way)())
    with pytest.warns(TornTail, match=f"game.jsonl:{head + 1}"):
        assert list(getattr(Log(save(b"".join(lines[: head + 2]))), way)()) == whole
    with pytest.warns(TornTail), pytest.raises(BadInput, match="the log ends at event"):
        list(getattr(Log("game.jsonl"), way)(head))


@pytest.mark.parametrize(("n", "said"), [(-1, "a log starts at event 0"), (10**6, "the log ends at event")])
def test_an_n_outside_the_log_is_bad_input(n, said):
    with pytest.raises(BadInput, match=said):
        Log(save(small_game())).state(n)


def test_memory_stays_flat_however_long_the_log():
    def peak(length):
        first = len(lines_of(small_game(0)))
        more = [Reseeded(seq=seq, size=1, seed="x" * 200) for seq in range(first, length)]
        log = Log(save(small_game(0) + codec.encode(more)))
        tracemalloc.start()
        try:
            assert log.state().seq == length - 1
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(10_000) < 1.2 * peak(1_000)
