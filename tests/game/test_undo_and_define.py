import json
from pathlib import Path

import pytest

import mqcore
from mqcore import BadInput, Game, Refused
from tests.history.games import save
from tests.history.twins import choice_twins, game_twins, scenario_twins

SHOES = "equip squeaky-shoes"


@pytest.fixture(autouse=True)
def log(mq):
    mq("new", "log", "--seed", "7")


def test_an_undo_is_appended_and_may_be_repeated(mq):
    start = mqcore.replay("log")
    mq("do", "log", SHOES, "set red.gold = 5")
    before = Path("log").read_bytes()
    mq("undo", "log")
    assert (mqcore.get("log", "red.gold"), mqcore.get("log", "red.table")) == (300, ("squeaky-shoes",))
    (event,) = json.loads(mq("undo", "log", "--json").stdout)["events"]
    assert (event["type"], mqcore.replay("log").players) == ("undone", start.players)
    assert Path("log").read_bytes().startswith(before)
    assert json.loads(mq("undo", "log", "--json", status=1).stdout)["rule"] == "table.undo"


def test_nobody_gains_by_peeking(mq):
    seen = mqcore.do("log", "go north")
    assert "--reroll" in mq("undo", "log", status=1).stderr
    mq("undo", "log", "--reroll")
    again = mqcore.do("log", "go north")
    assert [each.room for each in seen + again if each.type == "room_explored"] != [seen[2].room] * 2


def test_a_game_in_memory_writes_the_undo_that_the_function_does():
    game = Game.load("log")
    seq = game.state.seq
    game.auto(turns=2)
    mqcore.auto("log", turns=2)
    with pytest.raises(Refused):
        game.undo(to=seq)
    assert game.undo(to=seq, reroll=True) == mqcore.undo("log", to=seq, reroll=True)
    assert game.state.turn.number == 1
    with pytest.raises(BadInput, match="copy"):
        Game(game.state).undo()


def test_a_definition_may_lean_on_the_games_cards_and_leaves_the_rest_alone(mq):
    Path("a.toml").write_text('[items.squeaky-shoes]\nlike = "squeaky-shoes"\nbonus = 7\n')
    Path("b.toml").write_text('extends = "core"\n[monsters.frog]\nlevel = 2\n')
    mq("do", "log", SHOES)
    mq("define", "log", "a.toml")
    mq("define", "log", "b.toml")
    assert (mqcore.get("log", "red.strength"), mqcore.get("log", "frog.level")) == (8, 2)
    assert mqcore.define("log", "a.toml") == ()
    mq("verify", "log")


def test_a_mistake_in_a_definition_names_its_line_and_appends_nothing(mq):
    Path("a.toml").write_text("[monsters.frog]\nlevle = 2\n")
    before = Path("log").read_bytes()
    assert "a.toml:2" in mq("define", "log", "a.toml", status=2).stderr
    assert Path("log").read_bytes() == before


def test_a_real_game_has_no_seed_and_no_bots(mq):
    mq("new", "real", "--real")
    assert "unknown cards" in mq("auto", "real", status=2).stderr
    assert "no seed" in mq("new", "other", "--real", "--seed", "1", status=2).stderr
    assert "from a seed" in mq("play", "log", "--real", status=2).stderr
    mq("play", "other", "--real", "--bots", "blue", status=2)
    assert not Path("other").exists()
    with pytest.raises(BadInput, match="unknown cards"):
        mqcore.sample(Game.load("real").view("red"), None)


@pytest.mark.parametrize("twins", [game_twins, scenario_twins, choice_twins])
def test_what_undo_and_define_say_tells_no_secret(mq, twins):
    Path("a.toml").write_text("[monsters.frog]\nlevel = 2\n")
    commands = [("define", "a.toml"), *[("undo",), ("undo", "--reroll")] * 3]

    def said(events):
        save(events)
        results = [mq(name, "game.jsonl", *words, status=None) for name, *words in commands]
        return [(each.exit_code, each.stdout, each.stderr) for each in results]

    first, second = map(said, twins("public"))
    assert first == second
    assert sum("is taken back" in stdout for _, stdout, _ in first) >= 3
