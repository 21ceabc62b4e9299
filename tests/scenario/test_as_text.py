"""`judge` and `solve`, given the scenario itself in place of its path."""

import textwrap
from pathlib import Path

import pytest

import mqcore
from tests.surface.describe import DISPUTE

FIGHT = """
players.red = { level = 3 }
players.blue = {}
monsters.newt = { level = 3, at = "entrance" }
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "typed",
    [str, lambda text: textwrap.indent(text, "    "), lambda text: "\ufeff" + text.replace("\n", "\r\n")],
)
def test_the_text_is_judged_as_its_file_is(typed):
    verdict = mqcore.judge(typed(DISPUTE.read_text("utf-8")))
    assert (verdict.passed, verdict.events) == (True, mqcore.judge(DISPUTE).events)


def test_the_text_is_solved_as_its_file_is():
    Path("fight.toml").write_text(FIGHT)
    assert 0 < mqcore.solve(FIGHT + "# As at log@3").chance == mqcore.solve("fight.toml").chance < 1


def test_one_line_is_text_only_with_an_inline_table_and_no_such_file():
    line = "players = { red = {}, blue = {} }"
    assert mqcore.judge(line).state.seats == ("red", "blue")
    Path(line).write_text("players = { green = {}, blue = {} }")
    assert mqcore.judge(line).state.seats == ("green", "blue")
    with pytest.raises(mqcore.BadInput) as missing:
        mqcore.judge("flee.roll=4.toml")
    assert missing.value.file == "flee.roll=4.toml"


@pytest.mark.parametrize("function", [mqcore.judge, mqcore.solve])
@pytest.mark.parametrize(
    "fault", ["players.green.levl = 2", "title = ", 'play.script = "red: dance"', "# \ud800"]
)
def test_an_error_gives_the_line(function, fault):
    with pytest.raises(mqcore.BadInput) as bad:
        function(FIGHT + fault)
    assert (bad.value.file, bad.value.line) == ("<scenario>", 5)


def test_its_pack_is_found_from_the_working_folder():
    Path("cards").mkdir()
    Path("cards/mine.toml").write_text("items.spoon = {}")
    assert "spoon" in mqcore.judge('pack = "cards/mine.toml"' + FIGHT).state.pack.card
    assert "spoon" in mqcore.judge(FIGHT, pack="cards/mine.toml").state.pack.card
