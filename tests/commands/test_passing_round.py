"""`view` and `--markdown` keep the secrets of a game that is still in play, unless `--as` says otherwise."""

import os
from pathlib import Path

import pytest

import mqcore
from tests.history.games import save
from tests.history.twins import game_twins, scenario_twins

PAGE = ("view", "-o", "-")
MARKDOWN = [
    ("log", "--markdown"),
    ("replay", "--markdown", "--from", 0),
    ("replay", "--markdown", "--to", 20),
]


@pytest.fixture(params=[PAGE, *MARKDOWN], ids=lambda words: " ".join(map(str, words)))
def words(request):
    return request.param


@pytest.fixture
def won(mq):
    game = mqcore.Game.new(seed=7, players=2, settings=["setup.level=9", "boss.level=6"])
    game.auto()
    game.save("game.jsonl")
    return "game.jsonl"


def view_shown(mq, words, log="game.jsonl"):
    """Which `--as` the default is, byte for byte."""
    shown = {viewer: mq(*words, log, "--as", viewer).stdout for viewer in ("public", "all")}
    assert shown["public"] != shown["all"]
    return next(viewer for viewer in shown if shown[viewer] == mq(*words, log).stdout)


@pytest.mark.parametrize("words", [PAGE, (*PAGE, "--review"), *MARKDOWN])
def test_twins_in_play_look_the_same_from_a_file_or_a_pipe(mq, words):
    first, second = game_twins("public")
    public = mq(*words, save(first), "--as", "public")
    assert ("Hands hidden" in public.stdout, public.stderr) == (True, "")
    for events in (first, second):
        log = save(events)
        for result in (mq(*words, log), mq(*words, "-", input=log.read_bytes())):
            assert result.stdout == public.stdout
            assert "--as all" in result.stderr


def test_a_finished_game_shows_all_until_an_undo_reopens_it(mq, words, won):
    assert (view_shown(mq, words), mq(*words, won).stderr) == ("all", "")
    mq("undo", won)
    assert view_shown(mq, words) == "public"


@pytest.mark.parametrize("words", [PAGE, *MARKDOWN[:2]])
def test_a_scenarios_log_and_a_branch_of_it_show_all(mq, words):
    save(scenario_twins("public")[0])
    mq("branch", "game.jsonl", "--at", 20, "-o", "branch.jsonl")
    assert view_shown(mq, words) == view_shown(mq, words, "branch.jsonl") == "all"


def test_a_real_record_shows_all(mq):
    mq("new", "game.jsonl", "--real", "--pack", "core")
    mq("do", "game.jsonl", "set red.hand = baguette")
    assert view_shown(mq, PAGE) == view_shown(mq, MARKDOWN[1]) == "all"


def test_a_game_whose_end_cannot_be_read_is_taken_for_one_in_play(mq, won):
    lines = Path(won).read_bytes().splitlines(keepends=True)
    save(b"".join([*lines[:-20], b'{"seq": "a secret"}\n', *lines[-19:]]))
    assert view_shown(mq, MARKDOWN[2]) == "public"
    assert mq(*PAGE, won, status=2).stderr == mq(*PAGE, won, "--as", "public", status=2).stderr


def test_markdown_says_which_seat_saw_it_and_still_marks_what_was_taken_back(mq, won):
    mq("undo", won)
    assert mq("log", won, "--markdown", "--as", "red").stdout.endswith("\n\n*As Red saw it*\n")
    assert "taken back at" in mq("log", won, "--markdown").stdout


@pytest.mark.skipif(not os.path.isdir("/dev/fd"), reason="no pipe has a name here")
def test_a_named_pipe_is_read_once(mq):
    mq("new", "game.jsonl", "--real")
    reading, writing = os.pipe()
    with open(reading), open(writing, "wb") as pipe:
        pipe.write(Path("game.jsonl").read_bytes())
        pipe.close()
        assert "### Setup" in mq("log", f"/dev/fd/{reading}", "--markdown").stdout
