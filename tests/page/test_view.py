"""The command, and the file that it writes."""

import json
import re
from pathlib import Path

import pytest

from mqcore.storage.log.reader import Log
from mqweb import assets
from mqweb.replay.frames import Frames, state_changes
from mqweb.replay.pool import Pool, ids
from tests.page.games import data_in, scenario_log, write_page


@pytest.fixture
def log(mq):
    mq("new", "game.jsonl", "--players", 2, "--seed", 1)
    return Path("game.jsonl")


def test_view_says_what_it_wrote(mq, log):
    last = Log(log).state().seq
    assert mq("view", log, "-o", "a.html").stdout.startswith(f"Wrote a.html, with events 0 to {last}.")
    told = json.loads(mq("view", log, "-o", "b.html", "--json").stdout)
    assert told == {"seq": last, "bytes": Path("b.html").stat().st_size}


def test_standard_input_and_output_give_the_same_page_as_files(mq, log):
    mq("view", log, "-o", "game.html")
    assert mq("view", "-", "-o", "-", input=log.read_bytes()).stdout_bytes == Path("game.html").read_bytes()
    assert "standard output" in mq("view", log, "-o", "-", "--json", status=2).stderr


def test_a_file_is_overwritten_only_with_force_and_the_log_never(mq, log):
    (page := Path("game.html")).write_text("mine")
    assert "--force" in mq("view", log, "-o", page, status=2).stderr
    assert page.read_text() == "mine"
    mq("view", log, "-o", page, "--force")
    assert page.read_text("utf-8").startswith("<!doctype html>")

    before = log.read_bytes()
    assert "the log itself" in mq("view", log, "-o", "./game.jsonl", "--force", status=2).stderr
    assert log.read_bytes() == before


def test_bad_input_leaves_no_page(mq, log):
    assert "yellow" in mq("view", log, "-o", "game.html", "--as", "yellow", status=2).stderr
    mq("view", "-", "-o", "game.html", input=log.read_bytes() * 2, status=2)
    assert not Path("game.html").exists()


def test_a_branch_with_new_options_and_a_new_seed_has_a_line_for_every_event(mq, log):
    mq(
        "branch",
        log,
        "--at",
        Log(log).state().seq,
        "-o",
        "b.jsonl",
        "--set",
        "flee.roll=2",
        "--seed",
        "sesame",
    )
    mq("view", "b.jsonl", "-o", "b.html", "--as", "public")
    assert len(data_in(Path("b.html"))["lines"]) == Log("b.jsonl").state().seq + 1
    assert "sesame" not in Path("b.html").read_text("utf-8")


def test_a_whole_game_is_within_both_budgets_for_size(game, game_page):
    events = Log(game).state().seq + 1
    assert game_page.stat().st_size < min(3_000_000, 600 * events)


def test_hoarded_cards_stay_within_the_budget_for_an_event(mq):
    hoarding = ("setup.abilities=15", "setup.treasures=20", "turn.charity=100")
    mq("new", "h.jsonl", "--players", 4, "--seed", 1, *(f"--set={each}" for each in hoarding))
    mq("view", "h.jsonl", "-o", "start.html", "--lang", "zh-TW")
    start = Log("h.jsonl").state().seq
    mq("auto", "h.jsonl", "--bot", "random", "--turns", 4)
    mq("view", "h.jsonl", "-o", "later.html", "--lang", "zh-TW")
    growth = Path("later.html").stat().st_size - Path("start.html").stat().st_size
    assert growth < 600 * (Log("h.jsonl").state().seq - start)


def test_the_pool_stores_a_value_once_and_keeps_apart_what_python_takes_for_equal():
    pool = Pool()
    values = (1, True, "1", [1], [True], {"1": 1}, 0, False, None, [], {})
    numbers = [pool.number(value) for value in values]
    assert len(set(numbers)) == len(values)
    assert [pool.number(value) for value in values] == numbers


def test_the_pool_notes_an_id_that_it_has_already_had_as_plain_text():
    pool = Pool()
    assert pool.number(["axe"]) == pool.number(ids(["axe"]))
    assert pool.ids == {"axe"}


@pytest.mark.parametrize("name", ["answers", "copies", "real-table", "language-47"])
def test_frames_that_are_changed_come_to_the_same_as_frames_that_are_made_anew(name):
    def standing(things):
        return {thing: value for thing, value in things.items() if value is not None}

    frames, shown = Frames("en"), {}
    for n, (_, state) in enumerate(Log(Path(__file__).parents[1] / f"log/corpus/{name}.jsonl").states()):
        shown |= {(kind, which): value for kind, which, value in frames.changes(state)}
        if n % 5 == 0:
            anew = standing({(kind, which): v for kind, which, v in state_changes(None, state, "en")})
            # The page draws no piece that has gone, so its place is left as it was.
            kept = {thing: v for thing, v in standing(shown).items() if thing in anew or thing[0] != "place"}
            assert kept == anew


def test_modules_are_joined_once_each_after_their_imports_and_other_forms_are_refused(monkeypatch):
    files = {
        "page/main.js": 'import { a } from "../a.js";\nimport {\n  b,\n} from "./b.js";\n',
        "page/b.js": 'import { a } from "../a.js";\nexport function b() {}\n',
        "a.js": "/** A type. */\nexport const a = 1;\n",
        "default.js": "export default 1;\n",
    }
    monkeypatch.setattr(assets, "source", files.get)
    script = assets.joined_modules("page/main.js")
    assert re.findall(r'^modules\["(.+)"\] =', script, re.MULTILINE) == ["a.js", "page/b.js", "page/main.js"]
    with pytest.raises(ValueError, match=r"default\.js"):
        assets.joined_modules("default.js")


def test_what_the_table_decides_is_told_in_words_and_not_as_a_path(tmp_path):
    scenario = """
        players = { red = {}, blue = {} }
        monsters."鳥妖" = { level = 4, at = "entrance" }
        play.script = "set 鳥妖.strength = 9\\nset entrance.north = door"
    """
    page = write_page(scenario_log(tmp_path, "harpy", scenario), "harpy.html", "--lang", "zh-TW")
    told = re.findall("<b>同桌玩家決定(.*?)</b>", page.read_text("utf-8"))
    assert told == ["把鳥妖的戰力設為 9。", "把入口的北側通道設為門。"]
    assert "鳥妖.strength" not in page.read_text("utf-8")
