import csv
import io
import json
from collections import Counter

import pytest

from mqcli.terminal.console import width
from mqcore.analysis.sim.plan import game_seed
from mqcore.storage.log.reader import Log
from tests.sim.duel import PACK, words

TWO = "plain,plain+boss.level=9"


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.stdout)))


def recount(path):
    """A log's figures, found another way than the simulation finds them."""
    found, helped = Counter(), set()
    for event, state in Log(path).states():
        found[event.type] += 1
        found["won"] += event.type == "fight_ended" and event.outcome == "won"
        if state.fight and state.fight.promises:
            helped.add(found["fight_started"])
        if event.type == "turn_started":
            found["on_map"] += len(state.monsters)
    return {
        "winners": " ".join(state.winners),
        "turns": state.turn.number,
        "actions": found["action"],
        "events": state.seq + 1,
        "deaths": found["munchkin_returned"],
        "fights": found["fight_started"],
        "fights_won": found["won"],
        "fights_helped": len(helped),
        "monster_turns": found["on_map"],
    }


def test_a_row_becomes_a_log_of_the_same_game(mq):
    rows = rows_of(
        mq("sim", "--games", 1, "--rules", "weber,plain+flee.roll=4+help.max=1", "--seed", 3, "--csv")
    )
    assert [row["set"] for row in rows] == ["", "help.max=1 flee.roll=4"]
    for row in rows:
        flags = [f"--{name}={row[name]}" for name in ("seed", "players", "rules")]
        mq("new", "game.jsonl", "--force", *flags, *(f"--set={each}" for each in row["set"].split()))
        mq("auto", "game.jsonl", "--bot", row["bot"])
        figures = recount("game.jsonl")
        assert {name: row[name] for name in figures} == {name: str(each) for name, each in figures.items()}
    assert any(row["fights_helped"] != "0" for row in rows)


def test_a_row_of_a_pack_with_answers_becomes_a_log_of_the_same_game(mq):
    flags = ["--pack", "deep", "--players", 2, "--set", "setup.level=7", "--set", "setup.abilities=8"]
    rules = "weber,weber+cards.answer=holders"
    rows = rows_of(mq("sim", *flags, "--games", 1, "--rules", rules, "--seed", 1, "--csv"))
    assert ["cards.answer" in row["set"] for row in rows] == [False, True]
    assert rows[0]["events"] != rows[1]["events"]
    for row in rows:
        settings = (f"--set={setting}" for setting in row["set"].split())
        mq("new", "game.jsonl", "--force", *flags[:4], "--seed", row["seed"], *settings)
        mq("auto", "game.jsonl")
        assert Log("game.jsonl").state().seq + 1 == int(row["events"])


@pytest.mark.parametrize("flag", ["--pack", "--versus-pack"])
def test_a_pack_that_may_be_misread_starts_no_game(mq, tmp_path, flag):
    (tmp_path / "p.toml").write_text('extends = "core"\n[options]\n"flee.roll" = 3\nflee.roll = 4\n')
    result = mq("sim", flag, "p.toml", "--games", 1, status=2)
    assert "p.toml" in result.stderr
    assert "flee.roll" in result.stderr


def test_a_row_with_a_bot_for_each_seat_becomes_a_log_too(mq):
    (row,) = rows_of(mq("sim", "--games", 1, "--players", 2, "--bot", "blue=random", "--seed", 3, "--csv"))
    assert row["bot"] == "sensible,random"
    mq("new", "game.jsonl", "--players", 2, "--seed", row["seed"])
    mq("auto", "game.jsonl", "--bot", row["bot"])
    assert Log("game.jsonl").state().seq + 1 == int(row["events"])


def test_the_statistics_are_those_of_the_rows(mq):
    rows = rows_of(mq(*words(), "--games", 50, "--jobs", 1, "--csv"))
    (found,) = json.loads(mq(*words(), "--games", 50, "--jobs", 1, "--json").stdout)["rulesets"]

    def total(column):
        return sum(int(row[column]) for row in rows)

    assert {name: each["value"] for name, each in found["measures"].items()} == pytest.approx(
        {
            "length": total("turns") / 50,
            "red_wins": sum(row["winners"] == "red" for row in rows) / 50,
            "blue_wins": sum(row["winners"] == "blue" for row in rows) / 50,
            "joint_wins": 0,
            "monster_wins": 0,
            "unfinished": 0,
            "deaths": total("deaths") / 50,
            "fights_won": total("fights_won") / total("fights"),
            "fights_helped": 0,
            "monsters_on_map": total("monster_turns") / total("turns"),
            # Blue leads after turn 1, and from turn 2 both have level 9 until one wins.
            "lead_changes": sum(row["winners"] == "red" and row["turns"] != "1" for row in rows) / 50,
            "wins_from_last": sum(row["turns"] == "3" for row in rows) / 50,
            "runner_up_gap": sum(row["turns"] != "1" for row in rows) / 50,
        },
        abs=1e-6,
    )
    assert {each["turns"]: each["games"] for each in found["lengths"]} == Counter(
        int(r["turns"]) for r in rows
    )


def test_a_game_that_bots_give_up_is_unfinished_and_has_no_length(mq, tmp_path):
    (tmp_path / "empty.toml").write_text("[links]\npassage = 1\n")
    flags = ["sim", "--games", 1, "--players", 2, "--pack", "empty.toml", "--bot", "random"]
    measures = json.loads(mq(*flags, "--json").stdout)["rulesets"][0]["measures"]
    assert measures["unfinished"]["value"] == 1
    for name in ("length", "wins_from_last", "runner_up_gap"):
        assert measures[name] == {"value": None, "low": None, "high": None}
    assert "Unfinished               100.0%" in mq(*flags).stdout


def test_the_monsters_win_when_all_die_at_once(mq):
    flags = [*words("rallies", boss=99), "--games", 2, "--jobs", 1]
    assert {(row["outcome"], row["deaths"]) for row in rows_of(mq(*flags, "--csv"))} == {("monsters", "2")}
    measures = json.loads(mq(*flags, "--json").stdout)["rulesets"][0]["measures"]
    assert [measures[name]["value"] for name in ("monster_wins", "fights_helped", "red_wins")] == [1, 1, 0]


def test_a_joint_win_counts_for_each_winner(mq):
    result = mq(*words("rallies"), "--games", 2, "--jobs", 1, "--json")
    measures = json.loads(result.stdout)["rulesets"][0]["measures"]
    assert [measures[name]["value"] for name in ("red_wins", "blue_wins", "joint_wins")] == [1, 1, 1]


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_the_report_of_two_rulesets(mq, snapshot, lang):
    result = mq(*words(rules=TWO), "--games", 100, "--jobs", 1, "--lang", lang)
    assert result.stdout == snapshot
    assert max(map(width, result.stdout.splitlines())) <= 80
    assert result.stderr == ""


def test_the_json_is_the_same_in_every_language(mq, snapshot):
    flags = [*words("raises_in_long_games", TWO), "--games", 30, "--jobs", 1, "--json"]
    english, chinese = mq(*flags, status=1).stdout, mq(*flags, "--lang", "zh-TW", status=1).stdout
    assert english == chinese
    data = json.loads(english)
    shape = [
        data,
        data["rulesets"][0],
        data["differences"],
        data["differences"]["length"],
        data["failures"][0],
    ]
    assert [" ".join(each) for each in shape] == snapshot


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_acts_illegally_is_reported_with_its_seed(mq, jobs):
    result = mq(*words("searches"), "--games", 7, "--jobs", jobs, status=1)
    assert "7 games ended in an error" in result.stdout
    assert "Red wins" not in result.stdout
    assert f"Game 1, seed {game_seed('7', 1)}, under plain" in result.stderr
    assert "fight.locked" in result.stderr
    assert "And 2 more" in result.stderr


def test_no_cell_can_become_a_formula(mq, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "@sum.py").write_text("from tests.sim.duel import raises_in_long_games as play\n")
    flags = [word.replace("tests.sim.duel", "@sum") for word in words("play", seed="=1+1")]
    result = mq(*flags, "--games", 30, "--jobs", 1, "--csv", status=1)
    rows = rows_of(result)
    assert len(rows) == len(result.stdout.splitlines()) - 1 == 30
    assert {row["bot"] for row in rows} == {"'@sum:play"}
    assert any(row["error"].endswith(r"tired;'=1+1\x0a\x1b[2J") for row in rows)
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())


def test_what_a_bot_prints_stays_out_of_the_json(mq):
    result = mq(*words("chatters"), "--games", 2, "--jobs", 1, "--json")
    assert json.loads(result.stdout)["played"] == 2
    assert "thinking" in result.stderr


def test_a_pack_from_standard_input_reaches_every_worker(mq):
    piped = mq(*words(pack="-"), "--games", 4, "--jobs", 2, "--csv", input=PACK.read_text())
    assert piped.stdout == mq(*words(), "--games", 4, "--jobs", 1, "--csv").stdout


def test_a_worker_that_dies_ends_the_run_with_a_message(mq):
    assert "A worker process died" in mq(*words("exits"), "--games", 4, "--jobs", 2, status=2).stderr


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        (["--rules", "webber"], "weber"),
        (["--rules", "weber,plain,rulebook"], "3 rulesets"),
        (["--rules", "weber,plain", "--rules", "rulebook"], "3 rulesets"),
        (["--rules", "weber+flee.rol=4"], "flee.roll"),
        (["--bot", "randm"], "random"),
        (["--bot", "random,random"], "3 seats"),
        (["--pack", "missing.toml"], "missing.toml"),
        (["--games", "0"], "--games"),
        (["--players", "5"], "--players"),
        (["--json"], "only one"),
        (["--cards", "--games", "1"], "hold no cards"),
    ],
)
def test_bad_usage_is_explained_before_any_output(mq, flags, told):
    result = mq("sim", "--csv", *flags, status=2)
    assert told in result.stderr
    assert result.stdout == ""
