"""What holds of all the commands of history."""

import gc
import gzip
import json
import re
import sys

import pytest

import mqcore
from mqcli.terminal.console import width
from mqcore.model.events import TurnStarted
from mqcore.reducers.parts import REDUCERS
from tests.history.games import records, save, tour_logs
from tests.log.games import small_game

COMMANDS = [
    ("branch", "--at", 60, "-o", "new", "--force", "--set", "flee.roll=4", "--seed", 1),
    ("rebase", "-o", "new", "--force", "--set", "flee.roll=2"),
    ("diff", "other@30"),
    ("why", 60),
    ("why", "--try", "red: pay 5 to blue"),
    ("blame", "red.hand"),
    ("blame", "red.strength"),
    ("find", "fight.on == true", "--all"),
    ("verify",),
    ("verify", "--rules", "rulebook"),
]
each_command = pytest.mark.parametrize("words", COMMANDS, ids=lambda words: " ".join(map(str, words[:2])))


@pytest.fixture
def run(mq, words):
    save(small_game(turns=6), "other")

    def run(log, *more, input=None):
        result = mq(words[0], log, *words[1:], *more, status=None, input=input)
        assert result.exit_code in (0, 1), result.output
        return result

    return run


@each_command
def test_text_fits_80_columns_in_both_languages_and_json_is_the_same_in_both(run):
    log = save(tour_logs()[-1])
    english, chinese = (run(log, "--lang", lang).stdout for lang in ("en", "zh-TW"))
    assert re.search("[\u4e00-\u9fff]", chinese)
    assert max(map(width, (english + chinese).splitlines())) <= 80
    assert json.loads(run(log, "--json").stdout) == json.loads(run(log, "--json", "--lang", "zh-TW").stdout)


@each_command
def test_one_pass_serves_so_a_log_may_be_piped_in_any_form(run):
    data = tour_logs()[-1]
    shuffled = "".join(json.dumps(dict(reversed(each.items()))) + "\r\n\r\n" for each in records(data))
    piped = run("-", "--json", input=gzip.compress(shuffled.encode("utf-16"))).stdout
    saved = run(save(data), "--json").stdout.replace("game.jsonl", "<stdin>")
    assert re.sub(r'"line": \d+', "", piped) == re.sub(r'"line": \d+', "", saved)


@each_command
def test_it_holds_a_few_states_and_not_one_for_each_event(run, monkeypatch):
    """A state holds its pack, so the references that the pack gains count the states that are alive."""
    log, reducer, held = save(small_game(turns=40)), REDUCERS[TurnStarted], []
    pack = mqcore.replay(log).pack  # Readers share it, and so do the memos of the bots that played.
    gc.collect()
    before = sys.getrefcount(pack)

    def counting(state, event):
        assert state.pack is pack
        held.append(sys.getrefcount(pack) - before)
        return reducer(state, event)

    monkeypatch.setitem(REDUCERS, TurnStarted, counting)
    run(log)
    assert held
    assert max(held) < 30
