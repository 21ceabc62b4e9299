"""`mq export`. Its tables are read by real DuckDB and pandas, and checked against the logs' raw JSON."""

import csv
import json
import os
import re
import shutil
from collections import Counter
from pathlib import Path

import duckdb
import pandas
import pytest

import mqcore
from mqcore.output.cells import as_text
from tests.history.games import records, save, scenario_log, tour_logs
from tests.history.twins import answer_twins, choice_twins, game_twins, scenario_twins
from tests.log.games import small_game

ROOT = Path(__file__).parents[2]
TABLES = ("games", "players", "turns", "fights", "events")


def rows(table, folder="out"):
    with open(f"{folder}/{table}.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def column(table, *names):
    return [" ".join(row[name] for name in names) for row in rows(table)]


def sql(query):
    with duckdb.connect() as database:
        return database.sql(re.sub(r"@(\w+)", r"'out/\1.csv'", query)).fetchall()


def contents(folder="out"):
    return {file.name: file.read_bytes() for file in Path(folder).iterdir()}


def standing(events):
    kept = []
    for event in events:
        if event["type"] == "undone":
            stays = ("undone", "branched", "defined", "reseeded", "options_changed")
            kept = [old for old in kept if old["seq"] <= event["to"] or old["type"] in stays]
        kept.append(event)
    return kept


def test_every_kind_of_log_gives_the_rows_that_its_json_counts(mq):
    shutil.copytree(ROOT / "tests/log/corpus", "logs")
    for n, log in enumerate(tour_logs()):
        save(log, f"logs/tour-{n}.jsonl")
    mq("export", "logs", "-o", "out", "--as", "all")
    logs = {str(log): standing(records(log.read_bytes())) for log in Path("logs").glob("*.jsonl")}
    assert sorted(sql("SELECT game, seq, type, rule FROM @events")) == sorted(
        (game, event["seq"], event["type"], event.get("rule")) for game in logs for event in logs[game]
    )
    games = sql("SELECT game, turns, fights, deaths, actions, events FROM @games")
    assert len(games) == len(logs)
    for game, *counts in games:
        kinds = Counter(event["type"] for event in logs[game])
        turns = kinds["turn_started"] + ("position" in logs[game][0])
        assert counts == [
            turns,
            kinds["fight_started"],
            kinds["munchkin_died"],
            kinds["action"],
            kinds.total(),
        ]
    everything = [event for events in logs.values() for event in events]
    kinds = Counter(event["type"] for event in everything)
    assert sql("SELECT count(*), sum(rounds) FROM @fights JOIN @turns USING (game, turn)") == [
        (kinds["fight_started"], kinds["round_resolved"])
    ]
    assert sql("SELECT count(*) FROM @events JOIN @turns USING (game, turn)") == sql(
        "SELECT count(*) FROM @events JOIN @games USING (game) WHERE turn > 0 OR kind = 'scenario'"
    )
    ended = Counter(event["outcome"] for event in everything if event["type"] == "fight_ended")
    assert ended == Counter(outcome for outcome in column("fights", "outcome") if outcome in ended)
    discarded = sum(len(event["cards"]) for event in everything if event["type"] == "cards_discarded")
    assert sql("SELECT sum(len(split(cards, ' '))) FROM @events WHERE type = 'cards_discarded'") == [
        (discarded,)
    ]
    gold = sum(event["by"] for event in everything if event["type"] == "gold_changed")
    assert sql("SELECT sum(amount) FROM @events WHERE type = 'gold_changed'") == [(gold,)]
    for table in TABLES:
        frame = pandas.read_csv(f"out/{table}.csv")
        assert (frame.columns[0], len(frame)) == ("game", len(rows(table)))


def test_a_fight_that_is_taken_over_with_a_twin_in_it(mq):
    mq("export", save(tour_logs()[4]), "-o", "out")
    assert column("fights", "seat", "monsters") == ["red snail troll troll"]
    assert not [cell for cell in column("events", "monster") if cell.endswith("-2")]


def test_the_events_of_a_round_are_the_fighters_and_name_the_helper(mq):
    mq("export", save(tour_logs()[-1]), "-o", "out")
    about = "SELECT DISTINCT seat, seats FROM @events WHERE type = "
    assert sql(about + "'round_resolved'") == sql(about + "'dice_rolled'") == [("red", "red blue")]
    assert sql(about + "'fight_ended'") == [("red", "red")]
    assert sql(about + "'monster_killed'") == [(None, None)]
    assert sql("SELECT seat FROM @events WHERE verb = 'accept'") == [("blue",)]
    assert column("fights", "helpers", "rounds", "kills", "outcome") == ["blue 1 1 won", " 0 0 unfinished"]


def test_a_fight_that_the_games_end_cuts_off(mq):
    last_stand = """
        pack = "none"
        players = { red = { health = 1, at = "crypt" }, blue = { health = 1, at = "crypt" } }
        rooms.crypt.at = [1, 0]
        monsters.troll = { level = 20, at = "crypt" }
        play.script = "red: ask blue\\nblue: accept\\nred: fight [1 1 vs 6]"
    """
    mq("export", save(scenario_log(last_stand)), "-o", "out")
    assert column("fights", "outcome", "deaths") == ["game_ended 2"]
    assert column("games", "outcome", "turns") == ["monsters 1"]


def test_an_undo_reopens_a_fight_and_what_it_took_back_is_not_counted(mq, fight):
    first_round = next(event["seq"] for event in records(fight.read_bytes()) if event["type"] == "action")
    mq("branch", fight, "-o", "again.jsonl")
    mq("undo", "again.jsonl", "--to", first_round - 1, "--reroll")
    mq("export", "again.jsonl", "-o", "out")
    assert column("fights", "rounds", "outcome", "shared") == ["0 unfinished False"]
    assert column("turns", "turn", "actions", "health", "finished") == ["1 0 4 False"]
    # The branch was made in turn 2, which is no more.
    assert column("events", "type", "turn", "fight")[-2:] == ["branched 1 1", "undone 1 1"]
    assert column("games", "actions", "undos", "parent") == ["0 1 fight.jsonl"]


def test_without_shared_rows_a_family_counts_each_event_once(mq, game):
    mq("branch", game, "--at", 120, "-o", "branch.jsonl")
    mq("auto", "branch.jsonl", "--turns", 2)
    mq("export", game, "branch.jsonl", "-o", "out")
    ours, theirs = (Path(name).read_bytes().splitlines() for name in (game, "branch.jsonl"))
    assert sql("SELECT count(*) FROM @events WHERE NOT shared") == [(len({*ours, *theirs}),)]
    both = (
        "SELECT count(*) FROM (SELECT * EXCLUDE (game, shared) FROM @turns GROUP BY ALL HAVING count(*) > 1)"
    )
    assert sql("SELECT count(*) FROM @turns WHERE shared") == sql(both) != [(0,)]


ORDINARY = [
    "小白",
    "Ann",
    "May",
    "O'Brien",
    'Bo, "the" Bold',
    "R2D2",
    "P1",
    "007 Bond",
    "a-b",
    "2026-01-04.jsonl",
    "?",
]
MISREAD = [
    "=1+1", "+886", "-x", "@x", "＝1", "007", "7", "1e5", "3-4", "1/2", "50%", "$5", "(5)", "1,000", "12:30",
    "5 PM", "May 5", "3月4日", "００７", "2026-01-04T10:00:00Z", "0x1F", "TRUE", "no", "T", "NA",
    "N/A", "None", "null", "NaN", "inf", "#N/A", "<NA>", "'x",
]  # fmt: skip


def test_only_what_would_be_misread_gets_an_apostrophe():
    assert list(map(as_text, ORDINARY)) == ORDINARY
    assert list(map(as_text, MISREAD)) == [f"'{text}" for text in MISREAD]
    assert as_text("a;=1\n") == "a;'=1\\x0a"


def test_names_seeds_and_paths_reach_duckdb_and_pandas_as_text(mq):
    start, *rest = records(small_game(turns=0))
    texts = ORDINARY + MISREAD
    for n, text in enumerate(texts):
        seats = [seated | {"name": text} for seated in start["seats"]]
        mqcore.export(save([start | {"seed": text, "seats": seats}, *rest], "007"), f"{n}", viewer="all")
    with duckdb.connect() as database:
        for n, text in enumerate(texts):
            # Alone in its column, where nothing else says that it is text.
            wanted = text if text in ORDINARY else f"'{text}"
            assert (
                database.sql(f"SELECT game, name FROM '{n}/players.csv'").fetchall() == [("'007", wanted)] * 2
            )
            assert list(pandas.read_csv(f"{n}/games.csv").seed) == [wanted]


def test_what_first_comes_after_duckdbs_sample_is_read_rightly(mq):
    late = 'Bo, "the" Bold'
    mq("new", "1", "--seed", 1)
    mq("new", "late.jsonl", "--seed", late, "--set", "flee.roll=4")
    mq("export", "1", "late.jsonl", "-o", "out", "--as", "all")
    header, early, last = Path("out/games.csv").read_bytes().splitlines(keepends=True)
    Path("out/games.csv").write_bytes(header + early * 25_000 + last)
    found = sql("SELECT game, seed, settings, count(*) FROM @games GROUP BY ALL ORDER BY 4")
    assert found == [("late.jsonl", late, "flee.roll=4", 1), ("'1", "'1", None, 25_000)]
    assert sql("SELECT count(*) FROM @fights JOIN @turns USING (game, turn)") == [(0,)]


@pytest.mark.parametrize("make", [game_twins, scenario_twins, choice_twins, answer_twins])
@pytest.mark.parametrize("viewer", ["red", "public"])
def test_twins_give_the_same_tables_to_one_who_cannot_tell_them_apart(mq, make, viewer):
    def exported(events, *flags):
        mq("export", save(events), "-o", "out", "--force", *flags)
        return contents()

    first, second = make(viewer)
    assert exported(first, "--as", viewer) == exported(second, "--as", viewer)
    assert column("games", "view") == [viewer]
    assert exported(first, "--as", "all") != exported(second, "--as", "all")


def test_by_default_only_a_seeded_game_in_play_is_public(mq, fight):
    save(small_game(seed="hush"))
    mq("new", "won.jsonl", "--seed", 7)
    mq("auto", "won.jsonl")
    result = mq("export", "game.jsonl", fight, "won.jsonl", "-o", "out")
    assert column("games", "view", "outcome") == ["public unfinished", "all unfinished", "all won"]
    assert "1 game is in play" in result.stderr
    assert not any(b"hush" in data for data in contents().values())
    assert sql("SELECT DISTINCT card FROM @events WHERE game = 'game.jsonl' AND type = 'card_drawn'") == [
        ("?",)
    ]


def test_a_bad_log_is_named_and_gives_no_row(mq, game):
    save(game.read_bytes() + b'{"type":"action","hush":1}\n', "bad.jsonl")
    result = mq("export", "bad.jsonl", game, "-o", "out", "--json", status=2)
    assert [error["file"] for error in json.loads(result.stdout)["errors"]] == ["bad.jsonl"]
    assert "bad.jsonl" in result.stderr
    assert "hush" not in result.output
    assert {game for table in TABLES for game in column(table, "game")} == {"game.jsonl"}
    before = contents()
    assert (
        "沒有寫出表格"
        in mq("export", "bad.jsonl", "-o", "out", "--force", "--lang", "zh-TW", status=2).stderr
    )
    assert contents() == before


def test_nothing_is_overwritten_unasked_and_never_an_input(mq, game):
    os.mkdir("out")
    shutil.copy(game, "out/turns.csv")
    mq("export", game, "-o", "out", status=2)
    mq("export", game, "out/turns.csv", "-o", "out", "--force", status=2)
    assert contents() == {"turns.csv": game.read_bytes()}
    assert "name of a folder" in mq("export", game, "-o", game, "--force", status=2).stderr


def test_an_interruption_leaves_things_as_they_were(game, fight):
    def interrupt(done):
        raise KeyboardInterrupt

    mqcore.export(game, "out")
    before = contents()
    for folder in ("out", "new"):
        with pytest.raises(KeyboardInterrupt):
            mqcore.export([fight, game], folder, force=True, on_progress=interrupt)
    assert contents() == before
    assert not os.path.exists("new")


def test_the_manual_lists_every_column_and_its_questions_have_the_answers_shown(mq):
    text = (ROOT / "docs/players/export.md").read_text("utf-8")
    os.mkdir("games")
    for n in range(1, 5):
        mq("new", f"games/{n}.jsonl", "--seats", "red=小白,blue=Ann,green=Bo", "--seed", n)
        mq("auto", f"games/{n}.jsonl")
    assert mq("export", "games", "-o", "tables").stdout in text
    for table in TABLES:
        section = text.partition(f"### {table}.csv")[2].partition("\n#")[0]
        listed = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (.*?) \|", section, re.MULTILINE)))
        assert ["game", *listed] == list(rows(table, "tables")[0])
    questions = re.findall(r"```sql\n(.*?)```\n\n((?:\|[^\n]*\n)+)", text, re.DOTALL)
    assert len(questions) == 3
    for query, shown in questions:
        header, _, *body = (line.strip("| ").split(" | ") for line in shown.splitlines())
        with duckdb.connect() as database:
            answer = database.sql(query)
            assert [header, *body] == [answer.columns, *(list(map(str, row)) for row in answer.fetchall())]
