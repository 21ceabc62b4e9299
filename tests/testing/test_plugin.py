"""The pytest plugin, in a project of its own."""

import os
import subprocess
import sys

import pytest

from mqcore.storage.log.writer import create_log
from mqcore.testing.transcript import log_transcript, scenario_transcript
from tests.scenario.sketch import sketch, verdict_of

TIE = sketch("red: fight [4 vs 3]", "expect[weber,rulebook] red.health == 3")
TIES_GO_TO_THE_MUNCHKIN = """
from mqcore.rules import fighting
fighting.ties_win = lambda state: (True, None)
"""
REWORDED = """
from mqcore import languages
for topic in ("event", "waiting", "judge"):
    said = languages.messages("en", topic)
    said.update({key: "Well, " + text for key, text in said.items()})
"""


def run_pytest(folder, *words, plugins=("mq", "syrupy")):
    """Only the plugins named are loaded, each by its entry point."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    loads = [word for plugin in plugins for word in ("-p", plugin)]
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *loads, *words],
        cwd=folder,
        env=env | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "COLUMNS": "80"},
        capture_output=True,
        encoding="utf-8",
    )


def goldens(folder):
    return {file.relative_to(folder).as_posix(): file.read_text("utf-8") for file in folder.rglob("*.txt")}


@pytest.fixture
def project(tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\ntestpaths = tests\nmq_folders = cases\n")
    for folder in ("cases/deep", "tests", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "tests/test_other.py").write_text("def test_other(): pass")
    (tmp_path / "cases/tie.toml").write_text(TIE)
    (tmp_path / "cases/house.toml").write_text("[items.mop]")
    (tmp_path / "cases/deep/逃 跑.toml").write_text(sketch("red: flee west [6]"))
    (tmp_path / "elsewhere/broken.toml").write_text("[[[")
    create_log(tmp_path / "cases/tie.jsonl", verdict_of(TIE).events)
    return tmp_path


@pytest.fixture
def recorded(project):
    """The project with its golden files."""
    for case, transcript, golden in (
        ("tie.toml", scenario_transcript, "__snapshots__/tie/ruling.txt"),
        ("tie.jsonl", log_transcript, "__snapshots__/tie/story.txt"),
        ("deep/逃 跑.toml", scenario_transcript, "deep/__snapshots__/逃 跑/ruling.txt"),
    ):
        (project / "cases" / golden).parent.mkdir(parents=True, exist_ok=True)
        (project / "cases" / golden).write_text(transcript(project / "cases" / case).text, "utf-8")
    return project


def test_a_project_records_a_golden_file_for_each_case_and_then_passes_also_under_xdist(project):
    assert run_pytest(project, "--snapshot-update", "-n2", plugins=("mq", "syrupy", "xdist")).returncode == 0
    assert sorted(goldens(project)) == [
        "cases/__snapshots__/tie/ruling.txt",
        "cases/__snapshots__/tie/story.txt",
        "cases/deep/__snapshots__/逃 跑/ruling.txt",
    ]
    last = run_pytest(project, "-W", "error", ".")
    assert (last.returncode, "4 passed" in last.stdout) == (0, True)


def test_ties_going_to_the_munchkin_fail_with_a_diff_whose_first_lines_show_the_cause(recorded):
    (recorded / "conftest.py").write_text(TIES_GO_TO_THE_MUNCHKIN)
    before = goldens(recorded)
    result = run_pytest(recorded)
    assert "2 failed, 2 passed" in result.stdout
    assert "perhaps the case itself, or mq's rules\n  1 case: tie.jsonl" in result.stdout
    for case in ("tie.toml", "tie.jsonl"):
        diff = result.stdout.partition(f" {case} _")[2].partition("@@\n")[2].splitlines()
        was, now = diff[2], next(line for line in diff if line.startswith("+"))
        assert was.endswith("munchkin_total=8 monster_total=8 won=false  [fight.compare]")
        assert now.endswith("munchkin_total=8 monster_total=8 won=true  [fight.compare]")
    assert "1 failed, 3 passed" in run_pytest(recorded, "--snapshot-update").stdout
    changed = {name for name, _ in before.items() ^ goldens(recorded).items()}
    assert changed == {"cases/__snapshots__/tie/story.txt"}, "a failed expectation is never recorded as right"


def test_a_change_that_no_expectation_notices_fails_until_it_is_accepted(recorded):
    (recorded / "cases/tie.toml").write_text(TIE.replace("[4 vs 3]", "[1 vs 3]"))
    (recorded / "cases/new.toml").write_text(TIE)
    result = run_pytest(recorded)
    assert "2 failed, 3 passed" in result.stdout
    assert "ruling.txt does not exist yet" in result.stdout
    assert "munchkin_total=5 monster_total=8 won=false" in result.stdout
    before = goldens(recorded)
    assert run_pytest(recorded, "--snapshot-update", "cases/tie.toml").returncode == 0
    changed = {name for name, _ in before.items() ^ goldens(recorded).items()}
    assert changed == {"cases/__snapshots__/tie/ruling.txt"}


def test_an_unreadable_case_fails_and_keeps_its_golden_file_while_a_removed_one_loses_it(recorded):
    (recorded / "cases/tie.toml").write_text(TIE.replace("level = 4", "levl = 4"))
    (recorded / "cases/tie.jsonl").unlink()
    kept = {name: text for name, text in goldens(recorded).items() if name.endswith("ruling.txt")}
    result = run_pytest(recorded, "--snapshot-update")
    assert "tie.toml:6: players.red.levl: " in result.stdout
    assert "Traceback" not in result.stdout
    assert goldens(recorded) == kept


def test_a_project_that_does_not_ask_gets_no_tests_and_loads_neither_the_engine_nor_syrupy(project):
    (project / "pytest.ini").write_text("[pytest]\n")
    (project / "tests/test_other.py").write_text(
        "import sys\n"
        "def test_other():\n"
        "    assert 'mqcore.testing.plugin' in sys.modules\n"
        "    assert not {'syrupy', 'mqcore.model.state', 'mqcore.testing.cases'} & set(sys.modules)\n"
    )
    result = run_pytest(project, plugins=["mq"])
    assert result.stdout.splitlines()[-1].startswith("1 passed"), result.stdout


def test_a_missing_extra_or_folder_is_a_usage_error(project):
    assert "pip install 'mq[testing]'" in run_pytest(project, plugins=["mq"]).stderr
    assert "not a folder" in run_pytest(project, "-o", "mq_folders=casse", plugins=["mq"]).stderr


def test_a_transcript_does_not_change_with_comments_or_line_numbers(tmp_path):
    (tmp_path / "a.toml").write_text(sketch("red: fight"))
    (tmp_path / "b.toml").write_text("# A heading\n\n" + sketch("# A remark", "", "red: fight"))
    assert scenario_transcript(tmp_path / "a.toml") == scenario_transcript(tmp_path / "b.toml")


def test_that_the_rules_now_refuse_a_logs_action_is_one_of_its_facts(tmp_path):
    create_log(tmp_path / "game.jsonl", verdict_of(sketch("red: flee west [6]")).events)
    recorded = (tmp_path / "game.jsonl").read_text().replace('"fight.rounds":"many"', '"fight.rounds":"one"')
    (tmp_path / "game.jsonl").write_text(recorded)
    transcript = log_transcript(tmp_path / "game.jsonl")
    assert "red: flee west [6]\n  refused  [fight.rounds]\nend" in transcript.text
    assert transcript.failures == ()


def test_a_log_that_is_cut_short_fails(project):
    log = project / "cases/tie.jsonl"
    log.write_bytes(log.read_bytes()[:-20])
    assert len(log_transcript(log).failures) == 1


def test_facts_outlast_a_rewording(recorded):
    (recorded / "conftest.py").write_text(REWORDED)
    assert "4 passed" in run_pytest(recorded).stdout


def test_a_project_with_golden_files_in_words_is_told_the_steps_and_they_work(recorded):
    facts = goldens(recorded)
    (recorded / "cases/__snapshots__/tie/ruling.txt").write_text("A fight\n\nUnder weber:\n")
    (ini := recorded / "pytest.ini").write_text(ini.read_text() + "mq_transcript = words\n")
    result = run_pytest(recorded)
    assert "1 failed, 3 passed" in result.stdout
    assert "Unknown config option: mq_transcript" in result.stdout
    assert "holds words, and not facts. Record it once more with --snapshot-update." in result.stdout
    assert (run_pytest(recorded, "--snapshot-update").returncode, goldens(recorded)) == (0, facts)


def test_facts_are_laid_out_as_promised(project):
    assert log_transcript(project / "cases/tie.jsonl").text == (
        "mq-facts 1\n"
        "\n"
        "game_started seats=[red blue] ruleset=weber\n"
        "  fight_started seat=red room=crypt monsters=[troll]  [fight.start]\n"
        "red: roll [4 vs 3]\n"
        "  dice_rolled munchkins=[(who=red dice=[4] given=1)] monsters=[(who=troll dice=[3] given=1)]  "
        "[fight.strength]\n"
        "red: resolve\n"
        "  round_resolved munchkins=[(who=red terms=[level+4 die+4])] monsters=[(who=troll "
        "terms=[level+5 die+3])] munchkin_total=8 monster_total=8 won=false  [fight.compare]\n"
        "  health_changed seat=red by=-1 health=3  [fight.loss]\n"
        "end waiting=red\n"
        "  red level=4 health=3 gold=300 at=crypt hand=[] table=[]\n"
        "  blue level=1 health=4 gold=300 at=entrance hand=[] table=[]\n"
        "  troll at=crypt\n"
    )


@pytest.mark.parametrize(
    "selection",
    [
        ["cases/test_own.py", "cases/tie.toml"],
        ["cases/test_own.py", "cases/tie.jsonl::story"],
        ["cases", "--ignore=cases/tie.jsonl", "--deselect=cases/tie.toml"],
    ],
    ids=["by file", "by test", "by leaving out"],
)
def test_no_selection_deletes_a_live_golden_file_beside_ordinary_snapshots(selection, recorded):
    (recorded / "cases/test_own.py").write_text("def test_own(snapshot): assert snapshot == 1")
    before = goldens(recorded)
    result = run_pytest(recorded, *selection, "--snapshot-update")
    assert (result.returncode, "unused" in result.stdout, goldens(recorded)) == (0, False, before)


def test_the_golden_file_of_a_case_that_is_gone_fails_the_run(recorded):
    (recorded / "cases/tie.toml").rename(recorded / "cases/tie.bak")
    result = run_pytest(recorded)
    assert (result.returncode, "1 snapshot unused" in result.stdout) == (1, True)


def test_logs_are_checked_against_the_projects_pack_when_it_names_one(recorded):
    """The scenario's own troll stays, and the pack's definition of its room takes over."""
    (recorded / "cases/house.toml").write_text("[items.mop]\n[rooms.crypt]\nbonus = -1")
    result = run_pytest(recorded / "cases", "-o", "mq_pack=cases/house.toml")
    assert "1 failed, 2 passed" in result.stdout
    assert "munchkin_total=7 monster_total=8 won=false" in result.stdout
    assert "rooms.crypt\n  bonus: from 0 to -1\n  1 case touched, and only sums changed" in result.stdout
    assert "missing.toml" in run_pytest(recorded, "-o", "mq_pack=missing.toml").stderr


def test_a_cases_warning_reaches_the_report_under_xdist(project):
    net = """
    [items.net]
    slot = "hand"
    triggers = [{ on = "win", if = "fight.monster-tags has fish", effects = [{ do = "gold", n = 1 }] }]
    """
    (project / "cases/tie.toml").write_text(TIE + net)
    run = run_pytest(project, "--snapshot-update", "-n1", plugins=("mq", "syrupy", "xdist"))
    assert (run.returncode, "fish" in run.stdout) == (0, True)


def test_the_last_case_of_a_folder_does_not_go_unnoticed(recorded):
    (recorded / "cases/deep/逃 跑.toml").unlink()
    assert run_pytest(recorded, "tests", "cases/tie.toml").returncode == 0
    result = run_pytest(recorded, "-n1", plugins=("mq", "syrupy", "xdist"))
    assert (result.returncode, "逃 跑/ruling.txt" in result.stdout) == (1, True)
    for case in ("tie.toml", "tie.jsonl"):
        (recorded / "cases" / case).unlink()
    result = run_pytest(recorded, "cases")
    assert (result.returncode, "3 snapshots unused" in result.stdout) == (1, True)
    assert run_pytest(recorded, "cases", "--snapshot-update").returncode == 0
    assert [*recorded.rglob("__snapshots__")] == []
