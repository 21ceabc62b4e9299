"""Small games. Their pack is tiny, so that line one is short and a test can try every byte."""

import json
import os
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from mqcore.game.logged import new_game
from mqcore.table.auto import auto

PACK = """
[rooms.crypt]
arrows = { red = "east", blue = "west" }
[rooms.larder]
[rooms.attic]
[monsters.troll]
name = { en = "Troll", zh-TW = "巨魔" }
level = 2
bad = [{ do = "lose", what = "item" }]
[monsters.newt]
level = 1
[items.axe]
slot = "hand"
bonus = 2
value = 400
copies = 9
[items."藥水"]
effects = [{ do = "heal", n = 1 }]
copies = 9
[abilities.elf]
kind = "race"
copies = 9
[abilities.hex]
kind = "curse"
effects = [{ do = "gold", n = -100 }]
copies = 9
"""


@cache
def small_game(turns=3, seed="7"):
    """The bytes of a log in which sensible bots have played so many turns."""
    with tempfile.TemporaryDirectory() as folder:
        pack, log = Path(folder, "pack.toml"), Path(folder, "game.jsonl")
        pack.write_text(PACK, encoding="utf-8")
        new_game(log, seats="red=小白,blue", seed=seed, pack=pack)
        if turns:
            auto(log, turns=turns)
        return log.read_bytes()


def lines_of(data):
    return data.splitlines(keepends=True)


def records(data):
    return [json.loads(line) for line in data.splitlines()]


def written(events):
    """Decoded lines as a log again."""
    return b"".join(
        json.dumps(each, ensure_ascii=False, separators=(",", ":")).encode() + b"\n" for each in events
    )


def heads(data):
    """The `seq` of each group's first event."""
    return [each["seq"] for each in records(data) if "size" in each]


def save(data, name="game.jsonl"):
    path = Path(name)
    path.write_bytes(data)
    return path


def spawn(*words, env=None, **popen):
    """mq in a process of its own."""
    return subprocess.Popen(
        [sys.executable, "-m", "mqcli", *map(str, words)],
        env=os.environ | (env or {}),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **popen,
    )
