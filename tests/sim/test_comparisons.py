"""Rotated seats, sweeps, two packs, and whether seat order is fair."""

import json
from collections import Counter

import pytest

from mqcli.terminal.console import width
from mqcore.analysis.sim.simulation import simulate
from mqcore.bots.lineup import find_bot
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
    flags = [*words("champion,rallies,rallies", players=3), "--games", 30, "--rotate"]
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


def test_a_sweep_compares_each_value_with_the_first_and_allows_for_their_number(mq):
    swept = data(mq, *words(boss=None), "--games", 30, "--sweep", "boss.level＝10、9,8")
    pair = data(mq, *words(rules="plain,plain+boss.level=8"), "--games", 30)
    first, _, last = swept["rulesets"]
    assert [each["name"] for each in swept["rulesets"]] == [f"plain+boss.level={n}" for n in (10, 9, 8)]
    assert swept["differences"] is None
    assert last["measures"] == pair["rulesets"][1]["measures"]
    for measure, paired in pair["differences"].items():
        change = last["against_first"][measure]
        assert change["low"] < paired["low"] < change["value"] == paired["value"] < change["high"]
    assert {(each["low"], each["high"]) for each in first["against_first"].values()} == {(0, 0)}


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_the_report_of_a_sweep(mq, snapshot, lang):
    flags = ["--games", 40, "--jobs", 1, "--sweep", "boss.level=10,9,7", "--rotate", "--lang", lang]
    printed = mq(*words(boss=None), *flags).stdout
    assert printed == snapshot
    assert max(map(width, printed.splitlines())) <= 80


def test_two_packs_play_the_same_seeds_each_with_its_own_options(mq):
    flags = [*words("armed"), "--games", 20]
    both = data(mq, *flags, "--versus-pack", ARMOURY)
    (alone,) = data(mq, *words("armed", pack=ARMOURY), "--games", 20)["rulesets"]
    assert [each["name"] for each in both["rulesets"]] == ["duel.toml", "armoury.toml"]
    assert both["rulesets"][1] | {"seat_order": None} == alone | {"name": "armoury.toml", "seat_order": None}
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


def test_a_second_pack_is_refused(mq):
    assert "--versus-pack" in mq(*words("armed"), f"--pack={ARMOURY}", "--games", 1, status=2).stderr


def test_repeated_rules_are_compared(mq):
    found = data(mq, *words(), "--rules", "weber", "--games", 1)
    assert [ruleset["name"] for ruleset in found["rulesets"]] == ["plain", "weber"]


@pytest.mark.parametrize(
    ("flags", "lines"),
    [
        ([], ["Ruleset: weber (with boss.level=1 and setup.level=10)"]),
        (["--sweep", "flee.roll=3,4"], ["Ruleset: weber (with boss.level=1 and setup.level=10)"]),
        (
            ["--versus-pack", "mine.toml"],
            [
                "Ruleset of core: weber (with boss.level=1 and setup.level=10)",
                "Ruleset of mine.toml: weber (with boss.level=1, flee.roll=4, setup.level=10 "
                "and the house rule Ties Go to the Munchkin)",
            ],
        ),
    ],
)
def test_a_ruleset_is_named_with_all_that_changes_it(mq, tmp_path, flags, lines):
    (tmp_path / "mine.toml").write_text('extends = "ties-win"\noptions = { flee.roll = 4 }\n')
    flags = ["sim", "--games=1", "--seed=1", "--jobs=1", "--set=boss.level=1", "--set=setup.level=10", *flags]
    assert f"{' '.join(lines)} Bots" in " ".join(mq(*flags).stdout.split())
    page = mq(*flags, "--html", "-").stdout
    assert all(line in page for line in lines)


def test_the_json_says_what_a_pack_changes(mq, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "ties-win"\noptions = { boss.level = 1 }\n')
    (found,) = data(mq, "sim", "--games=1", "--seed=1", "--pack=mine.toml", "--set=setup.level=10")[
        "rulesets"
    ]
    assert found["set"] == ["setup.level=10"]
    assert (found["changes"], found["house_rules"]) == ({"boss.level": 1, "setup.level": 10}, ["ties-win"])


def test_a_change_that_never_came_into_play_is_told(mq):
    flags = [*words(rules="plain,plain+help.max=2"), "--games", 5]
    assert data(mq, *flags)["unchanged"] == ["plain+help.max=2"]
    assert "never have come into play" in " ".join(mq(*flags, "--jobs", 1).stdout.split())
    assert data(mq, *words(rules="plain,plain+boss.level=5"), "--games", 5)["unchanged"] == []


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
        (["--pack", "ties-win", "--sweep", "fight.compare=over,at-least"], "house rule `ties-win`"),
        (["--pack", "ties-win", "--rules", "plain,weber+fight.compare=over"], "house rule `ties-win`"),
        (["--versus-pack", "ties-win", "--set", "fight.compare=over"], "house rule `ties-win`"),
        (["--pack", "ties-win", "--rules", "weber,weber+fight.compare=at-least"], "nothing to compare"),
        (["--rules", "plain,weber", "--set", "roam.refill=true"], "nothing to compare"),
        (["--rules", "plain,weber", "--pack", "refill.toml"], "nothing to compare"),
        (["--rules", "weber,weber+flee.roll=5"], "nothing to compare"),
        (["--rules", "weber,weber+cards.belt=false"], "nothing to compare"),
        (["--sweep", "flee.roll=3,4,4"], "nothing to compare"),
        (["--versus-pack", "refill.toml"], "nothing to compare"),
        (["--set", "flee.roll=2", "--sweep", "FLEE.roll=3,4"], "--set flee.roll=2 cannot"),
        (["--set", "flee.roll=2", "--rules", "weber+flee.roll=3"], "--set flee.roll=2 cannot"),
        (["--rules", "weber+flee.roll=2", "--sweep", "flee.roll=3,4"], "two values"),
    ],
)
def test_a_bad_comparison_is_explained_before_any_output(mq, tmp_path, flags, told):
    (tmp_path / "refill.toml").write_text('name = "R"\nextends = "core"\noptions = { roam.refill = true }\n')
    result = mq("sim", "--csv", "--games=1", *flags, status=2, input="")
    assert told in result.stderr
    assert result.stdout == ""


def test_going_first_in_a_duel_is_unfair():
    order = simulate(150, **DUEL).rulesets[0].seat_order
    assert (order.fair, order.best, order.worst) == (False, "red", "blue")
    # A round is won 15 times in 36, so red wins 12 games in 19.
    assert order.low < 5 / 19 < order.high


def test_seat_order_is_not_judged_on_few_games_or_on_unlike_bots():
    assert simulate(4, **DUEL).rulesets[0].seat_order.fair is None
    assert simulate(40, **DUEL | {"bot": f"{CHAMPION},{IDLES}"}).rulesets[0].seat_order is None
