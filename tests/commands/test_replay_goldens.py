"""What `replay` prints, a text file a case. Read the diff, then accept it with --snapshot-update."""

import pytest
from click.testing import CliRunner
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from mqcli.main import main
from tests.text.tables import opening, write_log


class Screen(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


@pytest.fixture
def screen(snapshot):
    return snapshot.use_extension(Screen)


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    log = str(tmp_path_factory.mktemp("goldens") / "game.jsonl")
    for command in (["new", log, "--players", "3", "--seed", "7"], ["auto", log]):
        assert CliRunner().invoke(main, command).exit_code == 0
    return log


GAME = {
    "early": ["--to", 42],
    "won": [],
    "chinese": ["--to", 1000, "--lang", "zh-TW", "--as", "red"],
}
FIGHT = {"text": [], "markdown": ["--markdown"], "json": ["--json", "--as", "public"]}


@pytest.mark.parametrize("case", GAME)
def test_a_game_is_shown_as_before(mq, screen, game, case):
    assert mq("replay", game, *GAME[case]).stdout == screen


@pytest.mark.parametrize("case", FIGHT)
def test_a_fight_is_shown_as_before(mq, screen, case):
    script = ("ask blue gold 100", "accept", "blue: play tonic on red", "roll [2 3 vs 6]")
    assert mq("replay", write_log("game.jsonl", opening(), *script), *FIGHT[case]).stdout == screen
