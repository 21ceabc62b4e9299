"""Rotated seats, sweeps, two packs, and whether seat order is fair."""

import json
from collections import Counter
from random import Random

import pytest

from mqcli.terminal.console import width
from mqcore.analysis.sim.fairness import seat_order
from mqcore.analysis.sim.simulation import simulate
from mqcore.bots.lookup import find_bot
from mqcore.model.words import SEATS
from tests.sim.duel import ARMOURY, DUEL, PACK, champion, idles, words
from tests.sim.test_command import rows_of

CHAMPION, IDLES, RALLIES = (f"tests.sim.duel:{name}" for name in ("champion", "idles", "rallies"))


def data(mq, *flags):
    return json.loads(mq(*flags, "--jobs", 1, "--json").stdout)


def test_bots_take_every_seat_in_turn():
    trials = []
    run = simulate(
        6, **DUEL | {"players": 3, "bot": f"{CHAMPION},{IDLES},{IDLES}"}, rotate=True, on_game=trials.append
    )
    assert [game.bots.index(CHAMPION) for (game,) in trials] == [0, 1, 2, 0, 1, 2]
    won = sum(game.winners == (SEATS[game.bots.index(CHAMPION)],) for (game,) in trials)
    assert run.rulesets[0].shares[CHAMPION].value == won / 6


def test_a_share_is_for_each_seat_held_and_a_joint_win_is_split(mq):
    flags = [*words()[:-5], *words()[-3:], "--players", 3, "--games", 30, "--rotate"]
    flags += ["--bot", f"{CHAMPION},{RALLIES},{RALLIES}"]
    rows, won = rows_of(mq(*flags, "--jobs", 1, "--csv")), Counter()
    for row in rows:
        for winner in (winners := row["winners"].split()):
            won[row["bot"].split(",")[SEATS.index(winner)]] += 1 / len(winners)
    assert {len(row["winners"].split()) for row in rows} >= {1, 2}
    shares = data(mq, *flags)["rulesets"][0]["shares"]
    expected = {CHAMPION: won[CHAMPION] / 30, RALLIES: won[RALLIES] / 60}
    assert {bot: each["value"] for bot, each in shares.items()} == pytest.approx(expected, abs=1e-6)
    assert all(each["low"] < each["value"] < each["high"] for each in shares.values())


def test_a_bot_may_be_a_function_and_a_seed_a_number():
    by_name = simulate(8, **DUEL | {"bot": f"{CHAMPION},{IDLES}"}, rotate=True)
    assert simulate(8, **DUEL | {"bot": [champion, idles], "seed": 7, "jobs": 2}, rotate=True) == by_name
    lambdas = [lambda *given: champion(*given), lambda *given: idles(*given)]
    shares = simulate(8, **DUEL | {"bot": lambdas, "jobs": 2}, rotate=True).rulesets[0].shares
    assert [each.value for each in shares.values()] == [
        each.value for each in by_name.rulesets[0].shares.values()
    ]
    assert simulate(1, **DUEL | {"bot": find_bot("sensible")}).bots == ("sensible", "sensible")


def test_a_sweep_compares_each_value_with_the_first_as_a_pair_would(mq):
    swept = data(mq, *words(), "--games", 30, "--sweep", "boss.level＝10、9,8")
    pair = data(mq, *words(rules="plain,plain+boss.level=8"), "--games", 30)
    first, _, last = swept["rulesets"]
    assert [each["name"] for each in swept["rulesets"]] == [f"plain+boss.level={n}" for n in (10, 9, 8)]
    assert swept["differences"] is None
    assert (last["measures"], last["against_first"]) == (pair["rulesets"][1]["measures"], pair["differences"])
    assert {(each["low"], each["high"]) for each in first["against_first"].values()} == {(0, 0)}


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_the_report_of_a_sweep(mq, snapshot, lang):
    flags = ["--games", 40, "--jobs", 1, "--sweep", "boss.level=10,9,7", "--rotate", "--lang", lang]
    printed = mq(*words(), *flags).stdout
    assert printed == snapshot
    assert max(map(width, printed.splitlines())) <= 80


def test_two_packs_play_the_same_seeds_each_with_its_own_options(mq):
    flags = [*words("armed"), "--games", 20]
    both = data(mq, *flags, "--versus-pack", ARMOURY)
    (alone,) = data(mq, *words("armed", pack=ARMOURY), "--games", 20)["rulesets"]
    assert [each["name"] for each in both["rulesets"]] == ["duel.toml", "armoury.toml"]
    assert both["rulesets"][1] == alone | {"name": "armoury.toml"}
    assert both["differences"]["length"]["value"] != 0
    rows = rows_of(mq(*flags, "--versus-pack", ARMOURY, "--jobs", 1, "--csv"))
    assert [row["pack"] for row in rows[:2]] == [str(PACK), str(ARMOURY)]


def test_a_row_undoes_a_packs_option_where_the_run_did(mq):
    flags = [*words("armed", "plain,plain+setup.treasures=3", ARMOURY), "--games", 1, "--csv"]
    rows = rows_of(mq(*flags))
    assert ["setup.treasures=3" in row["set"] for row in rows] == [False, True]
    for row in rows:
        settings = (f"--set={each}" for each in row["set"].split())
        mq(
            "new",
            "g.jsonl",
            "--force",
            "--players=2",
            "--rules=plain",
            "--pack",
            ARMOURY,
            "--seed",
            row["seed"],
            *settings,
        )
        assert f"event {int(row['events']) - 1}," in mq("auto", "g.jsonl", "--bot", row["bot"]).stdout


def test_a_second_pack_is_warned_of(mq):
    result = mq(*words("armed"), f"--pack={ARMOURY}", "--games", 1)
    assert "--versus-pack" in result.stderr
    assert "Pack: Armoury (armoury.toml)" in result.stdout


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--sweep", "flee.roll=3,4", "--versus-pack", "deep"], "only one"),
        (["--sweep", "flee.roll=3,4", "--rules", "plain,weber"], "only one"),
        (["--versus-pack", "deep", "--rules", "plain,weber"], "only one"),
        (["--sweep", "flee.roll=3,4", "--sweep", "help.max=1,2"], "one option"),
        (["--sweep", "flee.roll"], "no sweep"),
        (["--sweep", "flee.roll=3"], "no sweep"),
        (["--sweep", "flee.rol=3,4"], "flee.roll"),
        (["--sweep", "flee.roll=3,x"], "`x`"),
        (["--sweep", "level.buy=500,1,000"], "1000"),
        (["--versus-pack", "missing.toml"], "missing.toml"),
        (["--pack", "-", "--versus-pack", "-"], "one pack"),
    ],
)
def test_a_bad_comparison_is_explained_before_any_output(mq, flags, told):
    result = mq("sim", "--csv", *flags, status=2, input="")
    assert told in result.stderr
    assert result.stdout == ""


def test_going_first_in_a_duel_is_unfair():
    order = simulate(150, **DUEL).rulesets[0].seat_order
    assert (order.fair, order.best, order.worst) == (False, "red", "blue")
    # A round is won 15 times in 36, so red wins 12 games in 19.
    assert order.low < 5 / 19 < order.high


def test_equal_seats_are_called_unfair_one_time_in_twenty():
    rng = Random(1)

    def run():
        return seat_order(SEATS, Counter(tuple(rng.sample(SEATS, rng.choice((1, 2)))) for _ in range(100)))

    assert 0.02 < sum(run().fair is False for _ in range(500)) / 500 < 0.08


def test_seat_order_is_not_judged_on_few_games_or_on_unlike_bots():
    assert simulate(4, **DUEL).rulesets[0].seat_order.fair is None
    assert simulate(40, **DUEL | {"bot": f"{CHAMPION},{IDLES}"}).rulesets[0].seat_order is None
