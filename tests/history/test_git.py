"""The shell scripts of docs/designers/golden-files.md. Its `console` examples run with the manual's."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

PAGE = (Path(__file__).parents[2] / "docs/designers/golden-files.md").read_text("utf-8")
HOOK, KEEP_BOTH = re.findall(r"```sh\n(.*?)```", PAGE, re.DOTALL)


def sh(script):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.run(
        ["sh", "-ec", script], env=os.environ | {"PATH": path}, capture_output=True, text=True
    )


@pytest.fixture
def friday(game):
    sh("git init -q; git config user.name Ann; git config user.email ann@example.com")
    return game.rename("friday.jsonl")


def test_the_hook_refuses_a_staged_log_that_was_edited(friday):
    hook = Path(".git/hooks/pre-commit")
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(HOOK)
    hook.chmod(0o755)
    assert sh("git add .; git commit -m Sound").returncode == 0
    edited, sound = Path("週五 晚上.jsonl"), friday.read_bytes()
    edited.write_bytes(sound.replace(b'"seat":"red","n":1', b'"seat":"red","n":0', 1))
    sh("git add .")
    edited.write_bytes(sound)
    result = sh("git commit -m Edited")
    assert (result.returncode, "departs from the rules" in result.stderr) == (1, True)


def test_both_sides_of_a_conflict_are_kept_as_branches(friday, mq):
    sh("git add .; git commit -m Start; git checkout -b theirs")
    mq("auto", friday, "--turns", 1, "--bot", "random")
    theirs = friday.read_bytes()
    sh("git commit -am Theirs; git checkout -")
    mq("auto", friday, "--turns", 1)
    ours = friday.read_bytes()
    sh("git commit -am Ours; git merge theirs")
    assert "conflict marker" in mq("replay", friday, status=2).stderr
    assert sh(KEEP_BOTH).returncode == 0
    assert Path("ours.jsonl").read_bytes().startswith(ours)
    assert Path("theirs.jsonl").read_bytes().startswith(theirs)
    assert friday.read_bytes() == ours
