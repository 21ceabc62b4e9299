import copy
import pickle
from pathlib import Path

import pytest
from msgspec.structs import replace

import mqcore
from mqcore import BadInput, Game, Refused
from mqcore.game.logged import LoggedGame
from mqcore.model.actions import Ask
from mqcore.storage.log.reader import Log


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_saved_game_is_the_bytes_that_the_commands_write(mq):
    game = Game.new(players=3, seed=7)
    game.do("red: go north")
    game.auto(turns=4)
    assert list(Path().iterdir()) == []
    game.save("saved")
    mq("new", "typed", "--seed", "7")
    mq("do", "typed", "red: go north")
    mq("auto", "typed", "--turns", "4")
    assert Path("saved").read_bytes() == Path("typed").read_bytes()
    with pytest.raises(BadInput, match="exists"):
        game.save("typed")


def test_a_game_is_loaded_to_the_last_whole_action():
    game = Game.new(seed=7)
    before, events = game.state, game.do("go north")
    game.save("log")
    assert Game.load("log").events == game.events
    assert Game.load("log", at=events[1].seq).state == before
    assert game.since(before.seq) == events
    assert game.since(events[0].seq) == events[1:]


def test_several_actions_are_taken_all_or_none():
    game = Game.new(seed=7)
    events = game.events
    with pytest.raises(Refused, match="red: search"):
        game.do("red: end", "red: search")
    assert (game.events, game.state.seq) == (events, events[-1].seq)


@pytest.mark.parametrize("action", [None, 3, replace(Ask("red", "blue"), gold=-1)])
def test_what_no_log_could_hold_is_not_an_action(action):
    with pytest.raises(BadInput, match="not an action"):
        Game.new(seed=7).do(action)


@pytest.mark.parametrize(
    "clone", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_its_own_way(clone):
    game = Game.new(seed=7)
    game.do(*["equip squeaky-shoes"])
    for _ in range(1000):
        game.do("unequip squeaky-shoes")
        game.do("equip squeaky-shoes")
    other, events = clone(game), game.events
    new = other.do("go north")
    assert (game.events, other.events) == (events, events + new)


def test_a_game_from_a_bare_state_plays_on_and_cannot_be_saved():
    game = Game(Game.new(seed=7).state)
    assert game.auto(turns=2).turn.number == 3
    with pytest.raises(BadInput, match="cannot be saved"):
        game.save("log")


def test_a_seed_may_be_a_number_a_bot_a_function_and_the_path_a_log():
    assert mqcore.new_game(log="a", seed=1) == mqcore.new_game("b", seed="1")
    assert mqcore.auto("a", bot=mqcore.find_bot("random"), turns=2) == mqcore.auto("b", bot="random", turns=2)
    by_seat = mqcore.auto("a", bot={"blue": mqcore.find_bot("random")}, turns=2)
    assert by_seat == mqcore.auto("b", bot="blue=random", turns=2)


def test_a_logged_game_reads_its_log_again_only_after_another_writer(monkeypatch):
    mqcore.new_game("log", seed=7)
    game, folds, fold = LoggedGame("log"), [], Log.state
    monkeypatch.setattr(Log, "state", lambda *arguments: folds.append(1) or fold(*arguments))
    game.auto(turns=2)
    assert (game.refresh(), folds) == (False, [])
    state = mqcore.auto("log", turns=1)
    assert (game.refresh(), game.state, game.events) == (True, state, Game.load("log").events)


def test_munchkins_start_with_their_own_tags(mq):
    mq("new", "log", "--tag", "red=female,tall", "--tag", "藍方=male")
    assert [mqcore.get("log", f"{seat}.tags") for seat in ("red", "blue", "green")] == [
        ("female", "tall"),
        ("male",),
        (),
    ]
    assert mqcore.get(Game.new(tags={"red": "female"}).state, "red.tags") == ("female",)
    assert "whose tag" in mq("new", "other", "--tag", "female", status=2).stderr
    assert "yellow" in mq("new", "other", "--tag", "yellow=female", status=2).stderr


def test_a_packs_options_lie_over_the_ruleset_and_under_a_setting():
    Path("house.toml").write_text('extends = "core"\n[options]\nsetup.gold = 7\nsetup.level = 3\n')
    red = Game.new(pack="house.toml", settings=["setup.level=5"]).state.player("red")
    assert (red.gold, red.level) == (7, 5)


def test_the_table_may_overrule_among_actions(mq):
    mq("new", "log", "--seed", "7")
    mq("do", "log", "set red.level = 4", "設定 blue.gold ＝ 50", "end")
    assert (mqcore.get("log", "red.level"), mqcore.get("log", "blue.gold")) == (4, 50)
    assert "table.set" in mq("do", "log", "set red.level = 11", status=1).stderr
    mq("verify", "log")


def test_a_branch_takes_a_number_for_its_seed_and_one_text_for_its_actions():
    mqcore.new_game("log", seed=1)
    assert mqcore.branch("log", "a", seed=2, actions="go north") == mqcore.branch(
        "log", "b", seed="2", actions=["go north"]
    )
