"""The public surface, as lines of text. `python -m tests.surface.describe` adds new ones to the pins."""

import gzip
import inspect
import json
import os
import re
import shlex
import tempfile
from pathlib import Path

import click
from click.testing import CliRunner

import mqcore
from mqcli.main import main
from mqcore.model.options import RULESETS
from mqcore.model.rule import Rule

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
GAME = ROOT / "tests" / "surface" / "game.jsonl.gz"
DISPUTE = ROOT / "scenarios" / "examples" / "rulebook-worked-fight.toml"


def python():
    for name in mqcore.__all__:
        thing = getattr(mqcore, name)
        yield name
        if inspect.isfunction(thing):
            for place, each in enumerate(inspect.signature(thing).parameters.values()):
                where = "keyword" if each.kind is each.KEYWORD_ONLY else f"place {place}"
                default = "" if each.default is each.empty else f" = {each.default!r}"
                yield f"{name}({each.name}): {where}{default}"


def commands():
    context = click.Context(main)
    for name in main.list_commands(context):
        for each in main.get_command(context, name).params:
            takes = (
                "flag"
                if getattr(each, "is_flag", False)
                else "many"
                if each.multiple or each.nargs < 0
                else "one"
            )
            for spelling in each.opts:
                yield f"mq {name} {spelling}: {takes}{', required' if each.required else ''}"


def rules():
    yield from map(str, Rule)
    for name, options in RULESETS.items():
        yield from (f"{name}: {option} = {json.dumps(value)}" for option, value in options.by_rule().items())


SAMPLES = """
new new.jsonl --seed 1
moves new.jsonl
do new.jsonl end
do new.jsonl done
undo new.jsonl --reroll
define new.jsonl deep
auto new.jsonl --turns 1
get game.jsonl red.level
log game.jsonl --to 0
branch game.jsonl --at 39 -o other.jsonl --seed 8 --do roll
rebase game.jsonl -o rebased.jsonl --set flee.roll=2
diff game.jsonl rebased.jsonl
diff game.jsonl other.jsonl
diff game.jsonl@39 game.jsonl@900
why game.jsonl 43
why game.jsonl --at 39 --try search
blame game.jsonl red.level
find game.jsonl 'red.level == 2'
verify game.jsonl other.jsonl missing.jsonl
verify game.jsonl --rules rulebook
judge dispute.toml --rules weber,rulebook
judge unbracketed.toml
extract game.jsonl --from 20 --to 50 -o cut.toml
scenario mine.toml
view other.jsonl -o game.html
rules help.dice
rules potion
cards pawnshop
sim --games 2 --players 2 --rules weber,plain --seed 1 --jobs 1 --set setup.level=9 --set boss.level=1
sim --games 2 --players 2 --cards --rotate --sweep boss.level=1,2 --seed 1 --jobs 1 --set setup.level=9
review game.jsonl --seat red
review game.jsonl --at 30
"""
REPLAYED = (35, 41, 47, 900)
"""A plea, rolled dice, a kill, and the middle of the game."""
DATA = re.compile(
    r"(event|action|recorded|decided|head|options|definitions|values)|(events|next|old|new)\[\]"
)
"""Keys whose insides are the log's own format, a pack's or the user's."""


def shapes():
    """Each key of each command's JSON. It runs in the present folder."""
    Path("game.jsonl").write_bytes(gzip.decompress(GAME.read_bytes()))
    Path("dispute.toml").write_bytes(DISPUTE.read_bytes())
    Path("unbracketed.toml").write_text('players.red = {}\nplayers.blue = {}\nplay.script = "red: go east"')
    for line in [*SAMPLES.strip().splitlines(), *(f"replay game.jsonl --to {n}" for n in REPLAYED)]:
        words = shlex.split(line)
        result = CliRunner().invoke(main, [*words, "--json"], catch_exceptions=False)
        yield from (f"mq {words[0]}: {key}" for key in keys_in(json.loads(result.stdout), ""))


def keys_in(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item, f"{path}[]")
    elif isinstance(value, dict) and not DATA.fullmatch(path.rpartition(".")[2]):
        for key, item in value.items():
            yield from keys_in(item, f"{path}.{key}".lstrip("."))
    elif value is not None:
        yield f"{path} {type(value).__name__}"


PARTS = {"python": python, "commands": commands, "rules": rules, "json": shapes}


def pinned(part):
    return set((HERE / f"{part}.txt").read_text("utf-8").splitlines())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for part, describe in PARTS.items():
            (HERE / f"{part}.txt").touch()
            lines = sorted(pinned(part) | set(describe()))
            (HERE / f"{part}.txt").write_text("".join(f"{line}\n" for line in lines), "utf-8")
