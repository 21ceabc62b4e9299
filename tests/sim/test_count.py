import json
from math import comb
from pathlib import Path

import pytest

import mqcore
from mqcli.terminal.console import width
from mqcore.analysis.sim import intervals
from mqcore.analysis.sim.results import Estimate
from mqcore.text.sim import figures
from tests.sim.duel import ARMED, ARMOURY, DUEL, PACK, words
from tests.sim.test_command import TWO, rows_of
from tests.sim.test_from import QUICK

DIES = "event.type == munchkin_died"
NEVER = "red.gold > 99999"
CONDITIONS = [
    "red.level >= 1",
    "red.level >= 9",
    "any.health < 4 and not every.level == 8",
    "fight.munchkins has blue",
    "event.type == card_drawn",
    "event.type == fight_ended and event.outcome == won",
    "event.verb == go and event.seat.level >= 9",
    "event.seq >= 0",
]
FLAGS = [f"--count={condition}" for condition in CONDITIONS]


def counts_of(row):
    return [int(row[condition]) for condition in CONDITIONS]


def found_in(game):
    return [len(mqcore.find(game, condition, every=True).matches) for condition in CONDITIONS]


def before(log, condition):
    return mqcore.simulate(1, from_=log, count=condition, seed=1, jobs=1).counted[0].before


@pytest.fixture
def log(mq):
    mq("new", "game.jsonl", *QUICK)
    mq("auto", "game.jsonl", "--turns", 3)
    return "game.jsonl"


def test_a_games_count_is_what_find_finds_in_it(mq):
    rows = rows_of(mq("sim", *QUICK, "--games", 3, "--jobs", 1, "--csv", *FLAGS))
    assert all(map(any, zip(*map(counts_of, rows), strict=True)))
    for row in rows:
        game = mqcore.Game.new(players=2, seed=row["seed"], rules=row["rules"], settings=row["set"].split())
        game.auto()
        assert counts_of(row) == found_in(game)


def test_from_a_position_the_whole_game_counts_and_what_holds_does_not_come_true_again(mq, log):
    flags = ["sim", "--from", f"{log}@60", "--games", 2, "--seed", 1, *FLAGS]
    for row in rows_of(mq(*flags, "--jobs", 2, "--csv")):
        mq("branch", log, "--at", 60, "-o", "on.jsonl", "--force", "--seed", row["seed"])
        mq("auto", "on.jsonl")
        assert counts_of(row) == found_in("on.jsonl")
        assert row["red.level >= 1"] == "1"
    assert "includes the one time that `red.level >= 1` came true" in mq(*flags, "--jobs", 1).stdout


def test_what_was_taken_back_never_counts(mq, log):
    game = mqcore.Game.load(log)
    game.do("set red.gold = 7700", "set blue.gold = 7700", "set blue.gold = 8800", "set blue.gold = 0")
    for _ in range(3):
        game.undo()
    game.save("undone.jsonl")
    # The first undo itself stands, and leaves Blue with 8800.
    assert before("undone.jsonl", "blue.gold == 8800") == 0
    assert before("undone.jsonl", "red.gold == 7700") == 1
    assert before("undone.jsonl", "event.type == overruled") == 1
    assert before("undone.jsonl", "event.type == undone") == 3


def test_a_card_that_the_log_defined_on_the_way_can_be_named(log):
    Path("new.toml").write_text('[items.spoon]\nslot = "hand"\n')
    game = mqcore.Game.load(log)
    game.define("new.toml")
    game.do("set red.hand = spoon")
    game.save("defined.jsonl")
    assert before("defined.jsonl", "red.hand has spoon") == 1


def test_a_condition_is_measured_and_compared_as_the_built_in_measures_are():
    run = mqcore.simulate(60, **DUEL | {"rules": TWO}, count=[DIES, "game.winners has red"])
    changes = {change.measure: change for change in run.differences}
    for own, built_in in ((DIES, "deaths"), ("ever: game.winners has red", "red_wins")):
        for figure in ("value", "low", "high"):
            assert getattr(run.rulesets[0][own], figure) == getattr(run.rulesets[0][built_in], figure)
            assert getattr(changes[own], figure) == getattr(changes[built_in], figure)
    without = {change.measure: change for change in mqcore.simulate(60, **DUEL | {"rules": TWO}).differences}
    assert changes["deaths"].low < without["deaths"].low


def test_the_same_condition_twice_is_one_measure():
    assert mqcore.simulate(2, **DUEL, count=["red.level<10", "紅方.等級 < 10"]) == mqcore.simulate(
        2, **DUEL, count="red.level < 10"
    )


def test_what_never_or_always_happened_is_not_certain():
    (found,) = mqcore.simulate(20, **DUEL, count=[NEVER, "red.level >= 1"]).rulesets
    assert found[NEVER].value == 0
    assert found[NEVER].high == found[f"ever: {NEVER}"].high > 0.1
    assert found["red.level >= 1"].low < 1 < found["red.level >= 1"].high


@pytest.mark.parametrize("usual", [0, 2])
def test_the_interval_of_a_rare_thing_holds_the_truth(usual):
    games, found = 100, []
    for hits in range(20):
        sums = intervals.Sums.empty(1)
        for game in range(games):
            sums = sums.plus((usual + (game < hits), 1))
        found.append(intervals.times(sums, 0))
    for chance in (0.002, 0.01, 0.02, 0.04, 0.05, 0.07):
        held = (hits for hits, each in enumerate(found) if each.low <= usual + chance <= each.high)
        assert sum(comb(games, hits) * chance**hits * (1 - chance) ** (games - hits) for hits in held) > 0.94


@pytest.mark.parametrize(
    ("kind", "numbers", "shown"),
    [
        ("times", (0, 0, 0.0038), ("0.000", "(0.000 to 0.004)")),
        ("times", (0.001, 0, 0.0056), ("0.001", "(0.000 to 0.006)")),
        ("ever", (1, 0.9996, 1), ("100.00%", "(99.96 to 100.00)")),
        ("times", (2100.25, 1900.1, 2300.4), ("2100", "(1900 to 2300)")),
    ],
)
def test_figures_have_the_places_that_they_need(kind, numbers, shown):
    assert figures(Estimate(NEVER, kind, *numbers), "en") == shown


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--count=red.hand has dooom"], "doom"),
        (["--count=green.level > 1"], "reen"),
        (["--count=red.level >"], "red.level"),
        (["--count=red.hand has dooom", "--versus-pack", PACK], "dooom"),
    ],
)
def test_a_mistake_is_refused_before_any_game(mq, flags, told):
    result = mq(*words("chatters", pack=ARMOURY), "--games", 1, "--jobs", 1, *flags, status=2)
    assert told in result.stderr
    assert "thinking" not in result.stderr


def test_a_mistake_does_not_hide_behind_a_monster_that_one_pack_lacks():
    Path("bat.toml").write_text(PACK.read_text() + "[monsters.bat]\nlevel = 1\ntreasures = 0\n")
    with pytest.raises(mqcore.BadInput, match="dne"):
        mqcore.simulate(1, **DUEL, versus_pack="bat.toml", count="bat.at == dne")


def test_a_card_may_be_in_only_one_of_two_packs(mq):
    run = mqcore.simulate(
        20, **ARMED | {"pack": PACK}, versus_pack=ARMOURY, count="any.hand has Doom <Blade>"
    )
    without, armed = (found["any.hand has doom"].value for found in run.rulesets)
    assert without == 0 < armed
    flags = [*words("armed"), "--versus-pack", ARMOURY, "--games", 1, "--count=any.hand has doom"]
    assert "duel.toml knows no `doom`" in mq(*flags).stdout
    assert json.loads(mq(*flags, "--json").stdout)["counted"] == [
        {"condition": "any.hand has doom", "before": 0, "lacking": [{"pack": "duel.toml", "name": "doom"}]}
    ]
    assert list(rows_of(mq(*flags, "--csv"))[0])[-2:] == ["pack", "any.hand has doom"]


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
@pytest.mark.parametrize("more", [[], ["--rules=weber"], ["--sweep=flee.roll=3,4"]])
def test_long_conditions_are_shown_whole_within_80_columns(mq, lang, more):
    long = " or ".join(f"red.level == {level}" for level in range(1, 8)) + " or blue.gold == "
    flags = [*words(), "--games", 5, "--jobs", 1, f"--count={long}100", f"--count={long}200", "--lang", lang]
    report = mq(*flags, *more).stdout
    assert max(map(width, report.splitlines())) <= 80
    assert all(f"{long}{gold}" in " ".join(report.split()) for gold in (100, 200))


@pytest.mark.parametrize("rules", ["plain", TWO])
def test_the_page_escapes_a_condition(mq, rules):
    page = mq(*words(rules=rules), "--games", 2, "--jobs", 1, "--count=red.level<10", "--html", "-").stdout
    assert "<h3>red.level &lt; 10" in page
    assert "red.level < 10" not in page


def test_no_part_of_a_header_is_a_formula(mq):
    header = mq(*words(), "--games", 1, "--csv", "--count=event.seed == a;@b").stdout.splitlines()[0]
    assert header.endswith("a;'@b")


def test_two_anys_get_their_note_on_standard_error(mq):
    flags = [*words(), "--games", 1, "--json"]
    assert "same" in mq(*flags, "--count=any.level > 9 and any.health < 1").stderr
    assert not mq(*flags, "--count=any.level > 9").stderr
