import sys

import pytest

from mqcore.bots.lineup import find_bot
from mqcore.bots.random import random
from mqcore.bots.sensible import sensible
from mqcore.model.errors import BadInput


@pytest.fixture(autouse=True)
def folder_of_bots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "home_made.py").write_text("def play(view, legal, rng):\n    return legal[-1]\n")
    (tmp_path / "needy.py").write_text("import no_such_library\n")
    yield
    sys.modules.pop("home_made", None)


def test_built_in_bots_are_found_by_name():
    assert (find_bot(), find_bot("Ｒandom")) == (sensible, random)


def test_a_function_is_found_in_the_working_folder():
    assert find_bot("home_made:play")(None, ["a", "b"], None) == "b"


@pytest.mark.parametrize(
    ("name", "reason", "suggestion"),
    [
        ("sensibel", "bot.unknown", "sensible"),
        ("home_made:", "bot.unknown", None),
        ("home_made:paly", "bot.no-function", "play"),
        ("absent:play", "bot.no-module", None),
        ("home_made.py:play", "bot.no-module", None),
        ("needy:play", "bot.bad-module", None),
    ],
)
def test_a_bot_that_cannot_be_found_says_why(name, reason, suggestion):
    with pytest.raises(BadInput) as caught:
        find_bot(name)
    assert (caught.value.reason, caught.value.suggestion) == (reason, suggestion)
