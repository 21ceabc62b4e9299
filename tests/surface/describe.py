"""The part of mq's surface that the manual shows, as lines of text. What it does not show is free to change.

`python -m tests.surface.describe` adds new lines to the pins. It takes none away.
"""

import gzip
import inspect
import json
import os
import re
import shlex
import tempfile
from pathlib import Path
from typing import get_args
from unittest.mock import patch

import click
from click.testing import CliRunner

import mqcore
from mqcli.main import main
from mqcore.model.actions import StoredAction
from mqcore.model.effects import Effect
from mqcore.model.events import StoredEvent
from mqcore.model.options import RULESETS
from mqcore.model.rule import Rule
from tests.scenario.sketch import sketch

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
GAME = ROOT / "tests" / "surface" / "game.jsonl.gz"
DISPUTE = ROOT / "scenarios" / "examples" / "rulebook-worked-fight.toml"
CLASSES = {"events": StoredEvent, "actions": StoredAction, "effects": Effect}


MANUAL = [
    page.read_text("utf-8")
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*/*.md")))
    if page.parent.name not in ("maintainers", "zh-TW")  # The first is about mq's own source.
]


def shown_in(texts):
    """The names, flags and keys that these texts set as code."""
    code = (span for text in texts for span in re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))
    return {word for span in code for word in re.findall(r"[\w-]+", span)}


def python():
    """All of `__all__`, with the keywords that the manual gives, also as flags. Of a class, its table."""
    shown = {word.lstrip("-").replace("-", "_") for word in shown_in(MANUAL)}
    for name in mqcore.__all__:
        yield name
        if inspect.isfunction(function := getattr(mqcore, name)):
            yield from parameters(name, function, shown)
    for module, stored in CLASSES.items():
        yield from (f"{module}.{kind.__name__}: {kind.__struct_config__.tag}" for kind in get_args(stored))
    game = mqcore.Game.new(seed=1)
    for made in (game, mqcore.Table(game)):
        yield from members(made, shown)


def members(made, keywords):
    """Those in the first column of the class's table in python.md. One that does not exist is an error."""
    owner = type(made).__name__
    table = (
        (ROOT / "docs/programmers/python.md")
        .read_text("utf-8")
        .split(f"| `{owner}` | Is |")[1]
        .split("\n\n")[0]
    )
    first_cells = " ".join(re.findall(r"^\| (.*?) \|", table, re.MULTILINE))
    for member, call in re.findall(rf"`(?:{owner}\.)?(\w+)(\(.*?\))?`", first_cells):
        name, thing = (owner, type(made)) if member == owner else (f"{owner}.{member}", getattr(made, member))
        yield name
        if call:
            named = set(re.findall(r"[(,] ?\*?(\w+)", call))
            assert named <= inspect.signature(thing).parameters.keys(), f"{name} does not take {call}"
            yield from parameters(name, thing, keywords if call == "(...)" else named)


def parameters(name, function, shown):
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.name in shown or parameter.name.rstrip("_") in shown:
            where = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else f"place {place}"
            default = "" if parameter.default is parameter.empty else f" = {parameter.default!r}"
            yield f"{name}({parameter.name}): {where}{default}"


def commands():
    """Arguments by their place, and the manual's flags. A second spelling has to stand beside the command."""
    context, anywhere = click.Context(main), shown_in(MANUAL)
    for name in main.list_commands(context):
        uses = (use for page in MANUAL for use in re.findall(rf"\bmq {name}\b[^`\n]*", page))
        beside = {word for use in uses for word in re.findall(r"[\w-]+", use)}
        for place, parameter in enumerate(main.get_command(context, name).params):
            is_many = parameter.multiple or parameter.nargs < 0
            takes = "flag" if getattr(parameter, "is_flag", False) else "many" if is_many else "one"
            flags = anywhere.intersection(parameter.opts[:1]) | beside.intersection(parameter.opts)
            for spelling in [f"argument {place}"] if isinstance(parameter, click.Argument) else flags:
                yield f"mq {name} {spelling}: {takes}{', required' if parameter.required else ''}"


def rules():
    """docs/players/rules.md is made from these, so it shows them all."""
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
judge seeded.toml
judge open.toml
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


# A review has the same keys after a few trials as after many.
@patch("mqcore.analysis.review.mistakes._LATER_ROUNDS", ((3, 14),))
@patch("mqcore.analysis.review.mistakes._HABIT_ROUNDS", ((3, 14),))
@patch("mqcore.analysis.review.review._MOST_TRIALS", 2)
def shapes():
    """Each key of a command's JSON that a section on that JSON names. It runs in the present folder."""
    Path("game.jsonl").write_bytes(gzip.decompress(GAME.read_bytes()))
    Path("dispute.toml").write_bytes(DISPUTE.read_bytes())
    Path("unbracketed.toml").write_text('players.red = {}\nplayers.blue = {}\nplay.script = "red: go east"')
    Path("seeded.toml").write_text(sketch("red: fight", top='seed = "scenario"'))
    Path("open.toml").write_text(sketch("red: fight", "expect red.level == 5"))
    found = []
    for line in [*SAMPLES.strip().splitlines(), *(f"replay game.jsonl --to {n}" for n in REPLAYED)]:
        words = shlex.split(line)
        result = CliRunner().invoke(main, [*words, "--json"], catch_exceptions=False)
        pages = (page for page in MANUAL if re.search(rf"\bmq {words[0]}\b", page))
        sections = (section for page in pages for section in re.split(r"\n#+ ", page))
        shown = shown_in(section for section in sections if re.search(r"--json|JSON", section))
        for path, kind in keys_in(json.loads(result.stdout), ""):
            if shown.issuperset(re.findall(r"[\w-]+", path)):
                found.append(f"mq {words[0]}: {path} {kind}")
    return found


def keys_in(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys_in(item, f"{path}[]")
    elif isinstance(value, dict) and not DATA.fullmatch(path.rpartition(".")[2]):
        for key, item in value.items():
            yield from keys_in(item, f"{path}.{key}".lstrip("."))
    elif value is not None:
        yield path, type(value).__name__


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
