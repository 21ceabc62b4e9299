"""Puts the manual's Python to `mypy --strict`, as a reader would: with none of this project's settings."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.manual.test_examples import BLOCK, PAGES, ROOT

MISTAKES = """\
import mqcore

game = mqcore.Game.new()
game.view("purple")
mqcore.blame(game, "red.level").changes[0].event.rule.upper()
match game.events[0]:
    case mqcore.events.LevelChanged() as event:
        event.gold
    case mqcore.events.Acted(action=mqcore.actions.Go() as action):
        action.card
match game.state.pack.card["potion"].effects[0]:
    case mqcore.effects.Boost() as effect:
        effect.deck
"""
"""Each has to be found, or the examples may pass only because mypy sees nothing of mq."""


def examples():
    """Each by its file's name, with blank lines before it so that an error gives the page's line."""
    for page in PAGES:
        text = page.read_text("utf-8")
        for block in (block for block in BLOCK.finditer(text) if block[1] == "python"):
            line, named = text.count("\n", 0, block.start(2)), re.match(r"# (\S+\.py)\n", block[2])
            stem = re.sub(r"\W", "_", str(page.relative_to(ROOT)))
            yield named[1] if named else f"{stem}_{line}.py", "\n" * line + block[2]


def test_the_examples_pass_and_mistakes_do_not(tmp_path):
    files = [*examples(), ("script.py", Path(__file__).with_name("typed_script.py").read_text("utf-8"))]
    blocks = sum(page.read_text("utf-8").count("```python") for page in PAGES)
    assert len(dict(files)) == len(files) == blocks + 1 > 1
    assert [name for name, text in files if re.search(r"type: *ignore|\bcast\(", text)] == []
    for name, text in [*files, ("mistakes.py", MISTAKES)]:
        (tmp_path / name).write_text(text, "utf-8")
    flags = ["--strict", "--config-file=", "--follow-imports=silent", f"--cache-dir={os.devnull}"]
    result = subprocess.run(
        [sys.executable, "-m", "mypy", *flags, "."],
        cwd=tmp_path,
        env=os.environ | {"MYPYPATH": str(ROOT)},
        capture_output=True,
        encoding="utf-8",
    )
    errors = re.findall(r"^(\S+): error", result.stdout, re.MULTILINE)
    assert errors == [f"mistakes.py:{line}" for line in (4, 5, 8, 10, 13)], result.stdout + result.stderr


def test_the_typed_script_runs(tmp_path):
    script = Path(__file__).with_name("typed_script.py")
    result = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr) == (0, "")
    assert "Red gains 1 level" in result.stdout
