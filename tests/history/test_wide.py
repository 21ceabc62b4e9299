"""The commands of history, on games with twins, attached cards and answers to dice."""

import json

import pytest

import mqcore
from mqcore.history.state_diff import ValueChange, value_changes
from tests.history.games import scenario_log
from tests.wide import TWO_GOONS, WIDE


def test_a_played_game_is_verified_rebased_branched_and_extracted(mq):
    game = mqcore.Game.new(pack=WIDE, seed=0)
    game.auto(bot="random", turns=8)
    game.save("g.jsonl")
    mq("verify", "g.jsonl")
    mq("rebase", "g.jsonl", "-o", "again.jsonl", "--pack", WIDE)
    assert mqcore.replay("again.jsonl") == game.state
    for kind in ("card_attached", "monster_doubled", "die_turned"):
        seq = next(event.seq for event in game.events if event.type == kind)
        mq("extract", "g.jsonl", "--from", seq, "--to", seq + 20, "-o", "x.toml", "--force")
        mq("judge", "x.toml")
    cast = next(event.seq for event in game.events if event.type == "die_cast")
    mq("branch", "g.jsonl", "--at", cast + 1, "-o", "b.jsonl", "--seed", "x")
    assert mqcore.replay("b.jsonl").die
    mq("auto", "b.jsonl", "--turns", 1)
    mq("verify", "b.jsonl")


def test_diff_tells_of_a_card_that_is_attached_to_another(tmp_path):
    states = []
    for host in ("axe", "cap"):
        (tmp_path / host).write_bytes(scenario_log(TWO_GOONS))
        game = mqcore.Game.load(tmp_path / host)
        game.do("play waiver", f"choose {host}")
        states.append(game.state)
    assert value_changes(*states) == (ValueChange("red.attached", ("waiver:axe",), ("waiver:cap",)),)


@pytest.mark.parametrize(
    "card",
    [
        'house.tip.triggers = [{ on = "fight-roll", effects = [{ do = "gold", n = "d6" }] }]',
        'house.tip.uses.beg = { when = "turn-start", effects = [{ do = "gold", n = 1 }] }',
    ],
)
def test_extract_copes_with_a_cards_die_after_a_roll_and_a_game_that_opens_with_a_choice(card, tmp_path):
    (tmp_path / "p.toml").write_text(f'extends = "core"\n{card}')
    game = mqcore.Game.new(pack=tmp_path / "p.toml", seed=1)
    game.auto(turns=2)
    assert "dice_rolled" in {event.type for event in game.events}
    mqcore.extract(game, tmp_path / "x.toml", start=0)
    assert mqcore.judge(tmp_path / "x.toml").passed


def test_the_json_of_a_state_has_what_is_attached_and_the_die_that_waits(mq, tmp_path):
    (tmp_path / "first").write_bytes(scenario_log(TWO_GOONS))
    game = mqcore.Game.load(tmp_path / "first")
    game.do("play waiver", "choose axe", "flee west [2]")
    game.save("g.jsonl")
    state = json.loads(mq("replay", "g.jsonl", "--json", "--as", "public").stdout)
    assert state["players"][0]["attached"] == [{"card": "waiver", "to": "axe"}]
    assert state["die"] == {"seat": "red", "on": "flee-roll", "face": 2}
