"""A pack's own search table: how it is read, and that every tool keeps it."""

from pathlib import Path

import pytest

from mqcore import Game
from mqcore.model.pack import SEARCH_TABLE, Find
from mqcore.scenario.load import parse_scenario, read_scenario
from mqcore.storage.log.reader import Log
from mqcore.storage.packs.writing import pack_text
from mqcore.text.in_force import all_amended

LEAN = 'extends = "core"\n[search]\n"2-3" = { gold = 50 }\n"12" = { treasures = 4 }\n'
TABLE = (SEARCH_TABLE[0], Find(gold=50), Find(gold=50), *SEARCH_TABLE[3:], Find(treasures=4))
SEARCHING = """
seed = "scenario"
players.red.at = "nook"
players.blue = {}
rooms.nook.at = [1, 0]
play.script = "red: search [3]"
"""


def flat(result):
    return " ".join(result.stdout.split())


@pytest.fixture
def games(mq):
    """The same search, in usual.jsonl by the source's table and in lean.jsonl by the pack's."""
    Path("lean.toml").write_text(LEAN)
    mq("judge", "-", "--log", "usual.jsonl", input=SEARCHING)
    mq("judge", "-", "--log", "lean.jsonl", "--pack", "lean.toml", input=SEARCHING)


def test_rows_replace_the_sources_and_go_on_past_its_last(load):
    assert load(LEAN).search_table == TABLE


def test_rows_that_change_nothing_are_no_table_of_its_own(load):
    assert load('[search]\n"2" = { gold = 300 }').search == ()


def test_a_pack_changes_the_table_of_the_one_that_it_extends(load):
    Path("lean.toml").write_text(LEAN)
    assert load('extends = "lean.toml"').search_table == TABLE
    assert load('extends = "lean.toml"\nsearch.1 = {}').search_table == (Find(), *TABLE[1:])


def test_a_scenario_changes_its_packs_table(load):
    scenario = parse_scenario(f"{SEARCHING}\n[search]\n12 = {{ gold = 1 }}", pack=load(LEAN))
    assert scenario.pack.search_table == (*TABLE[:-1], Find(gold=1))


@pytest.mark.parametrize(
    ("rows", "reason", "key"),
    [
        ('"13" = {}', "totals-gap", "search"),
        ('"2-4" = {}\n"4" = {}', "totals-overlap", "search.4"),
        *((f'"{row}" = {{}}', "not-totals", f"search.{row}") for row in ("0", "4-2", "3-", "11+", "many")),
    ],
)
def test_a_bad_row_is_refused(fault, rows, reason, key):
    error = fault(f"[search]\n{rows}")
    assert (error.reason, error.key) == (f"pack.{reason}", key)


def test_a_pack_that_is_written_out_keeps_it(load):
    assert load(pack_text(load(LEAN))[0]).search_table == TABLE


@pytest.mark.usefixtures("games")
def test_the_rule_and_the_working_tell_the_games_own_rows(mq):
    said = flat(mq("why", "lean.jsonl", Log("lean.jsonl").state().seq))
    assert "The search table's row 2 to 3: 50 gold." in said
    assert "11: 3 treasures, looted; 12 or more: 4 treasures." in said
    assert "400 gold" not in said
    assert "2 到 3：50 金幣" in all_amended(Game.new().state.options, TABLE, "zh-TW")["search.table"]


@pytest.mark.usefixtures("games")
def test_mq_cards_lists_only_a_table_of_the_packs_own(mq):
    assert "2 to 3: 50 gold" in mq("cards", "--pack", "lean.jsonl").stdout
    assert "The search table" not in mq("cards").stdout


@pytest.mark.usefixtures("games")
def test_extract_keeps_it(mq):
    mq("extract", "lean.jsonl", "--from", 0, "-o", "cut.toml")
    assert read_scenario("cut.toml").pack.search_table == TABLE
    mq("judge", "cut.toml")


@pytest.mark.usefixtures("games")
def test_diff_names_it(mq):
    assert "search" in flat(mq("diff", "usual.jsonl", "lean.jsonl", status=None)).partition("pack")[2][:40]


@pytest.mark.usefixtures("games")
def test_rebase_keeps_it_or_takes_the_new_packs(mq):
    mq("rebase", "lean.jsonl", "-o", "same.jsonl", "--set", "flee.roll=4")
    mq("rebase", "usual.jsonl", "-o", "other.jsonl", "--pack", "lean.toml", status=None)
    golds = [mq("get", f"{name}.jsonl", "red.gold").stdout.strip() for name in ("usual", "same", "other")]
    assert golds == ["700", "350", "350"]


@pytest.mark.usefixtures("games")
def test_define_brings_it_in_and_a_later_define_leaves_it(mq):
    Path("more.toml").write_text("[items.spoon]\nvalue = 100")
    mq("new", "game.jsonl", "--seed", 7)
    for file in ("lean.toml", "more.toml"):
        mq("define", "game.jsonl", file)
        assert Log("game.jsonl").state().pack.search_table == TABLE
    mq("verify", "game.jsonl")


@pytest.mark.usefixtures("games")
def test_a_new_packs_table_outlasts_what_a_rebased_game_defined(mq):
    Path("more.toml").write_text("[items.spoon]\nvalue = 100")
    mq("new", "game.jsonl", "--seed", 7)
    mq("define", "game.jsonl", "more.toml")
    mq("rebase", "game.jsonl", "-o", "new.jsonl", "--pack", "lean.toml")
    assert Log("new.jsonl").state().pack.search_table == TABLE
