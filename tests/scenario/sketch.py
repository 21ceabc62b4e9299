"""A small scenario that tests vary."""

from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario

FIGHT = """\
title = "A fight"
pack = "none"

[players.red]
level = 4
at = "crypt"

[players.blue]

[rooms.crypt]
at = [1, 0]

[monsters.troll]
level = 5
at = "crypt"
base = "blue"
"""

CARDS = """
[items.axe]
slot = "hand"
bonus = 2
copies = 3

[items.horn]
once = false
effects = [{ do = "enhance", n = 1 }]

[items.tonic]
effects = [{ do = "boost", n = 3 }]

[abilities.huge]
kind = "special"
effects = [{ do = "enhance", n = 10, treasures = 2 }]

[abilities.bard]
kind = "class"
power = [{ do = "enhance", n = -2 }]
"""


def sketch(*script, top="", red="", blue="", crypt="", troll="", tables="", play=""):
    """The fight, with lines added to its tables."""
    text = FIGHT
    for header, lines in (("players.red", red), ("players.blue", blue), ("rooms.crypt", crypt)):
        text = text.replace(f"[{header}]\n", f"[{header}]\n{lines}\n" if lines else f"[{header}]\n")
    lines = "".join(f"{line}\n" for line in script)
    return f'{top}\n{text}{troll}\n{CARDS}\n{tables}\n[play]\n{play}\nscript = """\n{lines}"""\n'


def verdict_of(text, ruleset=None, settings=()):
    return judge(parse_scenario(text, "s.toml"), rules=ruleset, settings=settings)


def position_of(text):
    return verdict_of(text).events[0].position


def line_of(text, fragment):
    """The number of the last line that holds the fragment."""
    return text[: text.rindex(fragment)].count("\n") + 1
