"""A game in memory and its log are one history, and going back costs only what goes."""

import io
import json
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

import mqcore
from mqcore.model.events import Acted, Undone
from mqcore.reducers import parts
from mqcore.storage.files import reading
from mqcore.storage.log.reader import Log


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def with_undos(seed, turns=12):
    """Undos of one action and of several, some within others."""
    game, rng = mqcore.Game.new(seed=seed), Random(seed)
    for _ in range(turns):
        game.auto(turns=1)
        standing = list(game.history.standing())
        for group in sorted(rng.sample(standing[:8], min(2, len(standing))), key=lambda group: -group.first):
            game.undo(to=group.first - 1, reroll=True)
        game.auto(turns=1)
    return game


@pytest.fixture
def folded(monkeypatch):
    """The `seq` of each action that is folded."""
    seqs, reducer = [], parts.REDUCERS[Acted]
    monkeypatch.setitem(
        parts.REDUCERS, Acted, lambda state, event: seqs.append(event.seq) or reducer(state, event)
    )
    return seqs


@pytest.mark.parametrize("seed", range(3))
def test_each_reader_finds_the_actions_that_the_undos_name(seed):
    game = with_undos(seed)
    game.save("log")
    named = {head: event.seq for event in game.events if type(event) is Undone for head in event.heads}
    loaded = mqcore.Game.load("log").history
    for groups in (Log("log").groups(), game.history.groups(), game.history.backwards(), loaded.backwards()):
        assert {group.first: group.taken_back for group in groups if group.taken_back} == named


@pytest.mark.parametrize(
    "ask",
    [
        lambda log: [
            (*moment, moment.taken_back) for moment in mqcore.story(log, start=40, to=300, viewer="red")
        ],
        lambda log: mqcore.replay(log, 77),
        lambda log: mqcore.get(log, "red.gold", at=200),
        lambda log: mqcore.moves(log, at=150),
        lambda log: mqcore.blame(log, "red.gold"),
        lambda log: mqcore.find(log, "fight.on == true", every=True),
        lambda log: mqcore.why(log, 120),
        lambda log: mqcore.try_action(log, "end", at=120),
        lambda log: mqcore.verify(log),
        lambda log: mqcore.diff(log, at_a=30, at_b=90).values,
        lambda log: mqcore.rebase(log, "new", rules="plain", force=True).changes,
        lambda log: mqcore.extract(log, start=60, to=90).text.splitlines()[1:],
        lambda log: mqcore.Game.load(log, 99).events,
    ],
)
def test_a_game_answers_as_its_log_does(ask):
    game = with_undos(1, turns=6)
    game.save("log")
    assert ask(game) == ask("log")


def test_two_games_in_memory_are_not_taken_for_one():
    game = mqcore.Game.new(seed=1)
    other = game.copy()
    other.do("end")
    assert not mqcore.diff(game, other).same


def test_an_event_that_a_game_lacks_and_a_game_without_a_start_are_bad_input():
    game = mqcore.Game.new(seed=1)
    with pytest.raises(mqcore.BadInput, match="999"):
        mqcore.replay(game, 999)
    with pytest.raises(mqcore.BadInput, match="began from a state"):
        mqcore.verify(mqcore.Game(game.state))


def test_what_needs_no_past_is_answered_of_a_game_without_one():
    game = mqcore.Game(mqcore.Game.new(seed=1).state)
    assert (mqcore.get(game, "red.level"), mqcore.moves(game)) == (1, game.moves())
    assert mqcore.try_action(game, "end").legal


def test_a_state_is_no_history():
    game = mqcore.Game.new(seed=1)
    with pytest.raises(TypeError, match="not State"):
        mqcore.verify(game.state)
    with pytest.raises(TypeError, match="not State"):
        mqcore.branch(game.state, "new")
    assert not Path("new").exists()


def test_an_undo_in_memory_folds_nothing_however_long_the_game(folded):
    game = mqcore.Game.new(seed=1)
    game.auto(turns=30)
    folded.clear()
    game.undo(reroll=True)
    assert folded == []


def test_an_undo_in_a_log_folds_only_the_logs_end_twice_and_can_still_reach_its_start(folded, monkeypatch):
    monkeypatch.setattr(reading, "CHUNK_BYTES", 2000)
    game = mqcore.Game.new(seed=1)
    setup = game.state
    game.auto(turns=30)
    game.save("log")
    folded.clear()
    mqcore.undo("log", reroll=True)
    assert len(folded) - len(set(folded)) < 10
    (undone,) = mqcore.undo("log", to=0, reroll=True)
    assert (undone.to, undone.restored.players) == (setup.seq, setup.players)
    assert mqcore.verify("log").departure is None


def test_verify_folds_no_past_again_for_an_undo(folded):
    with_undos(2).save("log")
    folded.clear()
    assert mqcore.verify("log").departure is None
    assert folded == []


def test_an_undo_that_is_spelt_with_escapes_is_still_one():
    with_undos(2, turns=2).save("log")
    text = Path("log").read_text("utf-8").replace('"undone"', '"\\u0075ndone"')
    assert any(json.loads(line)["type"] == "undone" for line in text.splitlines())
    Path("log").write_text(text, "utf-8")
    assert mqcore.verify("log").departure is None


def test_a_frozen_log_does_not_see_what_is_added_after_its_look_ahead():
    game = with_undos(2, turns=2)
    game.save("log")
    log = Log("log")
    log.freeze()
    log.undos()
    mqcore.undo("log", reroll=True)
    assert log.state() == game.state


@pytest.mark.parametrize("read", [mqcore.verify, lambda log: list(mqcore.story(log))])
def test_a_pipe_that_holds_no_log_is_refused_without_being_read_to_its_end(read, monkeypatch):
    pipe = io.BytesIO(b"yes\n" * 2**20)
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=pipe))
    with pytest.raises(mqcore.BadInput):
        read("-")
    assert pipe.tell() <= reading.CHUNK_BYTES
