"""Scenarios and their cards past a limit get a quick, clear refusal, under caps on memory and CPU time."""

import gzip

import pytest

from mqcore.model import limits
from tests.capping import MEBIBYTE, refusal_under_caps
from tests.scenario.sketch import sketch

TWO = 'pack = "none"\n[players.red]\n[players.blue]\n'
MOVE = '{ do = "move" }'
HEAL_ALL = '{ do = "heal", who = "all" }'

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


@pytest.mark.parametrize(
    "effects",
    [[MOVE], [MOVE, HEAL_ALL], [MOVE] * 100, [MOVE, *[HEAL_ALL] * 5000]],
    ids=["plain", "trailing", "branching", "swelling"],
)
def test_an_endless_chain_is_refused_and_the_log_stays_as_it_was(effects, mq, tmp_path):
    """Two rooms, walled off from the rest, that each push whoever enters into the other."""
    enter = f"enter = [{', '.join(effects)}]"
    (tmp_path / "s.toml").write_text(
        'pack = "none"\n[players.red]\nat = "ping"\n[players.blue]\n'
        f'[rooms.ping]\nat = [1, 0]\nlinks = {{ west = "wall" }}\n{enter}\n'
        f"[rooms.pong]\nat = [2, 0]\n{enter}\n"
    )
    mq("judge", "s.toml", "--log", "game.jsonl")
    before = (log := tmp_path / "game.jsonl").read_bytes()
    assert "more than 10,000 events" in refusal_under_caps("do", log, "go east")
    assert log.read_bytes() == before


def test_bots_leave_off_a_chain_that_has_a_choice_at_each_link(mq, tmp_path):
    """Four rooms in a square: no one action is endless, for each has two ways out."""
    cells = {"sw": [2, 0], "se": [3, 0], "nw": [2, 1], "ne": [3, 1]}
    rooms = "".join(f"[rooms.{room}]\nat = {at}\nenter = [{MOVE}]\n" for room, at in cells.items())
    (tmp_path / "s.toml").write_text(
        f'pack = "none"\n[players.red]\nat = "sw"\n[players.blue]\n{rooms}[play]\nscript = "red: go east"'
    )
    mq("judge", "s.toml", "--log", "game.jsonl")
    assert "has acted 1,000 times in turn 1" in refusal_under_caps("auto", tmp_path / "game.jsonl")
    mq("verify", "game.jsonl")
