"""`mq cover`: what it counts, and what it writes."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import mqcore
from mqcore.rules.engine.recorded_chance import from_seed
from mqcore.testing.transcript import scenario_transcript
from tests.testing.kitchen import KITCHEN, kitchen

FIGHT = """
pack = "../kitchen.toml"
players.red = { at = "crypt", table = ["ladle"] }
players.blue = {}
rooms.crypt.at = [1, 0]
monsters.souffle = { like = "souffle", at = "crypt" }
play.script = "red: fight [1 vs 1]"
"""


@pytest.fixture(scope="module")
def suite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("suite")
    found = mqcore.cover(folder / "cases", pack=kitchen(file=folder / "kitchen.toml"), write=True)
    assert found.missing == ()
    return {case.name: case.read_text("utf-8") for case in (folder / "cases").iterdir()}


@pytest.fixture
def cases(mq, suite):
    kitchen()
    return [save(text, name) for name, text in suite.items()]


def save(text, name="mine.toml"):
    Path("cases").mkdir(exist_ok=True)
    (case := Path("cases", name)).write_text(text, "utf-8")
    return case


def report(mq, *words, pack="kitchen.toml", status=0):
    return json.loads(mq("cover", "cases", "--pack", pack, "--json", *words, status=status).stdout)


def keys(parts):
    return {f"{part['card']}.{part['key']}" for part in parts}


def test_each_changed_number_fails_only_its_cards_cases_and_can_be_accepted(cases):
    golden = {case: scenario_transcript(case) for case in cases}
    numbers = [*re.finditer(r"(?<== )-?\d+", KITCHEN)]
    assert len(numbers) == 11
    for found in numbers:
        card = re.findall(r'\[\w+\."?(\w+)"?\]', KITCHEN[: found.start()])[-1]
        for other in (int(found[0]) - 1, int(found[0]) + 1):
            Path("kitchen.toml").write_text(
                f"{KITCHEN[: found.start()]}{other}{KITCHEN[found.end() :]}", "utf-8"
            )
            now = {case: scenario_transcript(case) for case in cases}
            assert {case.name.partition("--")[0] for case in cases if now[case] != golden[case]} == {card}
            assert not any(transcript.failures for transcript in now.values())


def test_a_new_card_changes_no_case(cases):
    golden = [*map(scenario_transcript, cases)]
    kitchen(("[rooms.pantry]", '[items.bun]\nwhen = "caught"\neffects = [{ do = "cancel" }]\n[rooms.pantry]'))
    assert [*map(scenario_transcript, cases)] == golden


def test_the_cases_are_short_give_all_their_chance_and_copy_nothing(mq, cases):
    mq("judge", "cases")
    for case in cases:
        tables = tomllib.loads(text := case.read_text("utf-8"))
        assert (tables["pack"], from_seed(mqcore.judge(case).events)) == ("../kitchen.toml", ())
        assert len(text.splitlines()) < 45
        for section in ("rooms", "monsters", "items", "abilities"):
            for name, table in tables.get(section, {}).items():
                assert name.startswith("test-") or table.keys() <= {"like", "at", "links", "marker"}


def test_another_process_writes_the_same_and_a_second_run_nothing(mq, suite):
    command = [sys.executable, "-m", "mqcli", "cover", "cases", "--pack", kitchen(), "--write"]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "12"}, check=True, capture_output=True)
    assert {case.name: case.read_text("utf-8") for case in Path("cases").iterdir()} == suite
    found = report(mq, "--write")
    assert (found["written"], found["missing"], found["covered"]) == ([], [], found["parts"])


def test_it_adds_only_what_is_missing_and_replaces_no_file(mq, cases):
    (sale,) = Path("cases").glob("ladle--value*")
    sale.write_text("# Mine, for now\n[items.mop]")
    found = report(mq, status=1)
    assert [(part["key"], part["why"]) for part in found["missing"]] == [("value", "unwritten")]
    assert report(mq, "--write")["written"] == [str(Path("cases/ladle--value-2.toml"))]
    assert sale.read_text().startswith("# Mine")


def test_a_part_counts_only_if_changing_it_would_change_the_facts(mq):
    kitchen()
    save(FIGHT)
    found = report(mq, status=1)
    assert keys(found["exercised"]) == {"souffle.level", "souffle.dice", "ladle.bonus"}
    (condition,) = (part for part in found["missing"] if part["key"] == "conditional[0].if")
    assert "always" not in [change["how"] for change in condition["unnoticed"]]
    assert "never" in [change["how"] for change in condition["unnoticed"]]
    assert "bonus = 2: mine.toml" in mq("cover", "cases", "--pack", "kitchen.toml", status=1).stdout


def test_what_a_scenario_says_for_itself_is_not_the_packs(mq):
    kitchen()
    save(
        FIGHT.replace('souffle = { like = "souffle"', 'big = { like = "souffle", level = 9')
        + "items.ladle = { slot = 'hand', bonus = 2 }"
    )
    assert keys(report(mq, status=1)["exercised"]) == {"souffle.dice"}


def test_a_log_counts_and_a_case_of_another_pack_or_a_failing_one_does_not(mq):
    kitchen()
    mq("judge", save(FIGHT), "--log", "cases/fight.jsonl")
    save(FIGHT.replace("../kitchen", "../" + kitchen(file="other.toml")[:-5]))
    save(FIGHT.replace('1]"', '1]\\nexpect red.level == 9"'), "failing.toml")
    found = report(mq, status=1)
    assert {case for part in found["exercised"] for case in part["cases"]} == {str(Path("cases/fight.jsonl"))}
    assert keys(found["exercised"]) == {"souffle.level", "souffle.dice", "ladle.bonus"}
    assert (found["cases"], found["others"], len(found["errors"])) == (1, 1, 1)
    save("[[[", "broken.toml")
    assert "broken.toml:1" in mq("cover", "cases", "--pack", "kitchen.toml", status=2).stderr


def test_it_names_what_it_cannot_cover_and_why(mq):
    Path("odd.toml").write_text(
        """
        extends = "core"
        options.setup.treasures = 2
        links.door = 1
        items.ghost.copies = 0
        items.scroll.text = "+3 against clerks"
        items.cape = { slot = "body", conditional = [{ if = "self.gold < 0", bonus = 1 }] }
        """
    )
    found = report(mq, "--own", "--write", pack="odd.toml")
    why = {(part["subject"], part["key"]): part["why"] for part in found["missing"]}
    assert (
        why.items()
        >= {
            ("options.setup.treasures", ""): "setup",
            ("links", "door"): "odds",
            ("items.ghost", "value"): "no-copies",
            ("items.scroll", "value"): "text",
            ("items.cape", "conditional[0]"): "not-found",
            ("items.cape", "conditional[0].bonus"): "within",
        }.items()
    )
    assert {part["card"] for part in found["exercised"]} == {"cape"}
    told = " ".join(mq("cover", "cases", "--pack", "odd.toml", "--own").stdout.split())
    assert "conditional[0]: Without it, every position that mq tried played the same." in told


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["nowhere", "--pack", "core"], "no such folder"),
        (["kitchen.toml", "--pack", "core", "--write"], "no such folder"),
        (["cases", "--pack", "-", "--write"], "has to name its pack"),
        (["cases", "--pack", "doubtful.toml", "--write"], "doubtful.toml:2: "),
    ],
)
def test_a_mistake_is_refused_and_leaves_nothing(mq, words, said):
    kitchen()
    Path("doubtful.toml").write_text('[items.mop]\neffects = [{ do = "cancel" }]')
    assert said in mq("cover", *words, status=2).stderr
    assert sorted(os.listdir()) == ["doubtful.toml", "kitchen.toml"]


def test_a_golden_scenario_records_what_would_stop_any_other(mq):
    kitchen()
    script = FIGHT.replace("red: fight [1 vs 1]", "red: search\\nred: fight [1 6 6 vs 1]")
    assert scenario_transcript(save(script)).failures
    transcript = scenario_transcript(save("golden = true" + script))
    assert transcript.failures == ()
    assert "red: search\n  refused  [fight.locked]\nred: fight" in transcript.text
    assert transcript.text.endswith("undrawn ladle=1 souffle=0\n")
