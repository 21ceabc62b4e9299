"""`mqcore.describe`."""

import pytest

import mqcore
from mqcore import Game, describe
from mqcore.text.story import story_entry
from tests.history.games import save, tour_logs
from tests.history.twins import answer_twins, choice_twins, game_twins, scenario_twins


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
@pytest.mark.parametrize("viewer", [None, "red", "public"])
def test_every_type_of_event_is_told_as_the_story_tells_it(lang, viewer):
    for log in tour_logs():
        save(log)
        game = Game.load("game.jsonl")
        for whole, seen in zip(mqcore.story(game), mqcore.story(game, viewer=viewer), strict=True):
            told = story_entry(seen, lang).text
            assert describe(seen, lang=lang) == describe(whole, lang=lang, viewer=viewer) == told
            assert describe(whole.event, game, lang=lang, viewer=viewer) == told
            assert describe(seen.event, game, lang=lang, viewer=viewer) == told
            assert (describe(whole.event, seen.state, lang=lang) == told) == (seen.taken_back is None)


def test_what_was_taken_back_says_so():
    game = Game.new(seed=7)
    action, *_ = game.do("red: go north")
    (undo,) = game.undo(reroll=True)
    game.save("game.jsonl")
    told = f"Red goes north. (taken back at {undo.seq})"
    assert describe(action, game) == describe(action, "game.jsonl") == told
    assert describe(next(mqcore.story(game, start=action.seq))) == told


@pytest.mark.parametrize("twins", [game_twins, scenario_twins, choice_twins, answer_twins])
def test_a_view_tells_no_secret_even_of_an_event_as_the_log_has_it(twins):
    def told(log, viewer):
        save(log)
        pairs = zip(mqcore.story("game.jsonl"), mqcore.story("game.jsonl", viewer=viewer), strict=True)
        return [describe(whole.event, seen.state) for whole, seen in pairs]

    first, second = twins("red")
    assert told(first, "red") == told(second, "red")
    assert told(first, None) != told(second, None)


def test_a_game_with_no_past_tells_what_has_happened_since():
    game = Game(Game.new(seed=7).state)
    assert describe(game.do("red: go north")[0], game) == "Red goes north."


def test_nothing_is_guessed_from_another_state_or_game():
    game, other = Game.new(seed=7), Game.new(seed=7)
    action, *_ = game.do("red: go north")
    with pytest.raises(mqcore.BadInput, match="needs the state right after it"):
        describe(action, game.view("red"))
    with pytest.raises(mqcore.BadInput, match=f"event {action.seq}"):
        describe(action, other)
    other.do("red: go south")
    with pytest.raises(mqcore.BadInput, match="not the game's event"):
        describe(action, other)
    with pytest.raises(mqcore.BadInput, match="yellow"):
        describe(action, game, viewer="yellow")
    with pytest.raises(TypeError, match="an event with its game"):
        describe(action)
