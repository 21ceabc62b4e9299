"""Logs that a release wrote must open for ever. Nothing in corpus/ is ever edited or regenerated.

Beside each log lie its expected values, as `N PATH VALUE`. A new event type, verb or step gets a new log.
Strength and Move left are not pinned: they come from the rules, which may be corrected.
"""

import re
from pathlib import Path
from typing import get_args

import pytest

import mqcore
from mqcore.model.actions import StoredAction
from mqcore.model.events import StoredEvent
from mqcore.model.steps import Step
from mqcore.notation.paths import parse_path
from mqcore.rules.conditions import format_value
from mqcore.storage.log.reader import Log

LOGS = sorted((Path(__file__).parent / "corpus").glob("*.jsonl"))


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_an_old_log_gives_the_values_that_it_always_did(log):
    states = [state for _, state in Log(log, notify=pytest.fail).states()]
    pinned = [line.split(" ") for line in log.with_suffix(".txt").read_text(encoding="utf-8").splitlines()]
    found = [
        [n, path, format_value(parse_path(path, states[int(n)]).read(states[int(n)]))]
        for n, path, _ in pinned
    ]
    assert found == pinned
    assert [str(len(states) - 1), "game.seq", str(len(states) - 1)] in pinned


@pytest.mark.parametrize("log", LOGS, ids=lambda log: log.stem)
def test_an_old_log_verifies(log):
    assert mqcore.verify(log).departure is None


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (',{"seat":"red","card":"room-0","use":"use-1"}]', "]"),
        ('{"seat":"blue","card":"item-3","use":"use-5"}', '{"seat":"blue","card":"room-0","use":"use-1"}'),
    ],
    ids=["a use is given back", "a use is spent"],
)
def test_only_a_discarded_cards_uses_may_differ_in_what_an_undo_restores(tmp_path, old, new):
    lines = (LOGS[0].parent / "language-47.jsonl").read_text("utf-8").splitlines(keepends=True)
    lines[115] = lines[115].replace(old, new)
    (edited := tmp_path / "edited.jsonl").write_text("".join(lines), "utf-8")
    assert mqcore.verify(edited).departure.seq == 115


@pytest.mark.parametrize(("key", "kinds"), [("type", StoredEvent), ("verb", StoredAction), ("step", Step)])
def test_the_corpus_covers_the_whole_format(key, kinds):
    seen = {
        name for log in LOGS for name in re.findall(rf'"{key}":"([\w-]+)"', log.read_text(encoding="utf-8"))
    }
    assert seen == {kind.__struct_config__.tag for kind in get_args(kinds)}
