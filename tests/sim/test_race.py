"""Changes of lead, wins from last place and the runner-up's gap."""

from statistics import mean

import pytest

import mqcore
from mqcore.analysis.sim.race import Race, race
from mqcore.model.words import SEATS
from mqcore.storage.log.reader import Log
from tests.sim.test_simulate import games_of


def race_of(turns, *winners):
    """The levels of red, blue and green as a game opened and after each turn. `X` is 10."""
    rows = ([10 if digit == "X" else int(digit) for digit in turn] for turn in turns.split())
    return race([dict(zip(SEATS, row, strict=False)) for row in rows], winners)


@pytest.mark.parametrize(
    ("turns", "changes"),
    [
        ("111 211 311", 0),
        ("111 211 221 321", 0),
        ("111 211 221 231", 1),
        ("111 211 133 143 144 145 645", 3),
        ("311 341", 1),
    ],
)
def test_the_lead_changes_when_it_passes_to_another_and_a_tie_changes_nothing(turns, changes):
    assert race_of(turns).lead_changes == changes


@pytest.mark.parametrize(
    ("turns", "winners", "from_last"),
    [
        ("111 321 123 321 X21", ["red"], True),
        ("111 321 123 321 321 X21", ["red"], True),
        ("111 123 123 321 123 123 X23", ["red"], False),
        ("111 213 X13", ["red"], False),
        ("111 113 X13", ["red"], True),
        ("111 333 X33", ["red"], False),
        ("111 321 X2X", ["red", "green"], True),
        ("111 123 123", [], None),
    ],
)
def test_last_place_is_read_at_half_time_and_may_be_shared_but_not_by_all(turns, winners, from_last):
    assert race_of(turns, *winners).from_last is from_last


@pytest.mark.parametrize(
    ("end", "winners", "gap"),
    [
        ("X47", ["red"], 3),
        ("XX7", ["red"], 0),
        ("XX7", ["red", "blue"], 3),
        ("XXX", ["red", "blue", "green"], None),
        ("947", [], None),
    ],
)
def test_the_runner_up_is_the_best_of_those_who_did_not_win(end, winners, gap):
    assert race_of(f"111 {end}", *winners).runner_up_gap == gap


def reread(path):
    """A won game's race, from the states of its log."""
    levels, leader, changes = {}, None, 0
    for event, state in Log(path).states():
        if event.type in ("turn_started", "game_ended"):
            now = {player.seat: player.level for player in state.players}
            levels[state.turn.number - (event.type == "turn_started")] = now
            second, first = sorted(now, key=now.get)[-2:]
            if now[first] > now[second]:
                changes += leader not in (None, first)
                leader = first
    half = levels[state.turn.number // 2]
    from_last = any(min(half.values()) == half[seat] < max(half.values()) for seat in state.winners)
    gaps = [10 - player.level for player in state.players if player.seat not in state.winners]
    return Race(changes, from_last, min(gaps, default=None))


def test_the_figures_are_those_of_the_games_logs(tmp_path):
    # A level that is gained as a turn opens belongs to that turn, though one group holds both.
    (pack := tmp_path / "p.toml").write_text(
        'extends = "core"\n[house.dawn]\n'
        'triggers = [{ on = "turn-start", if = "self.health < 4", effects = [{ do = "levels", n = 1 }] }]\n'
    )
    run, trials = games_of(10, players=2, pack=pack, seed=1, jobs=1)
    races = []
    for (game,) in trials:
        again = mqcore.Game.new(players=2, pack=pack, seed=game.seed)
        again.auto()
        again.save(tmp_path / "g.jsonl", force=True)
        races.append(reread(tmp_path / "g.jsonl"))
    assert [game.race for (game,) in trials] == races
    assert {each.from_last for each in races} == {True, False}
    gaps = [each.runner_up_gap for each in races if each.runner_up_gap is not None]
    assert 0 < len(gaps) < 10
    assert [run.rulesets[0][name].value for name in ("lead_changes", "wins_from_last", "runner_up_gap")] == [
        mean(each.lead_changes for each in races),
        mean(each.from_last for each in races),
        mean(gaps),
    ]


def test_from_a_position_the_race_is_that_of_the_whole_game(mq):
    mq("new", "g.jsonl", "--seed=3")
    mq("auto", "g.jsonl", "--turns", 20)
    mq("do", "g.jsonl", "set blue.level = 9")
    _, trials = games_of(3, from_="g.jsonl", seed=1, jobs=1)
    for (game,) in trials:
        mq("branch", "g.jsonl", "-o", "on.jsonl", "--force", "--seed", game.seed)
        mq("auto", "on.jsonl")
        assert game.race == reread("on.jsonl")
