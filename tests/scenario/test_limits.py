"""Scenarios and their cards past a limit get a quick, clear refusal, under caps on memory and CPU time."""

import gzip

import pytest

from mqcore.model import limits
from tests.capping import MEBIBYTE, refusal_under_caps
from tests.scenario.sketch import sketch

TWO = 'pack = "none"\n[players.red]\n[players.blue]\n'

PAST_A_LIMIT = {
    "gunzipped size": (lambda: gzip.compress(b"#" * MEBIBYTE) * 1000, "4 MiB"),
    "nesting": (lambda: f"title = {'[' * MEBIBYTE}", "32 deep"),
    "copies": (lambda: f"{TWO}[items.axe]\ncopies = 999999999", "100"),
    "cards": (lambda: TWO + "".join(f"[items.i{n}]\ncopies = 100\n" for n in range(10_000)), "20,000"),
    "dice": (lambda: sketch("red: fight", troll="dice = 999999999"), "100"),
    "a draw": (lambda: sketch("red: fight", troll="treasures = 999999999"), "100"),
    "a coordinate": (lambda: f"{TWO}[rooms.hall]\nat = [999999999, 0]", "10,000"),
    "a script": (lambda: sketch(*["red: end"] * 4 * limits.SCRIPT_LINES), "100,000 lines"),
    "an action": (lambda: sketch(f"red: buy-level {'axe ' * limits.ACTION_LENGTH}"), "100,000 characters"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_scenario_past_a_limit_is_refused(limit, tmp_path):
    make, said = PAST_A_LIMIT[limit]
    content = make()
    (file := tmp_path / "s.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    message = refusal_under_caps("judge", file)
    assert message.startswith(f"mq: {file}")
    assert said in message.removeprefix(f"mq: {file}")
