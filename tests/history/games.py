"""Small logs that do not depend on the core pack's cards."""

import json
import tempfile
from functools import cache
from pathlib import Path

from mqcore.game.game import Game
from mqcore.history.branch import branch
from mqcore.model.options import RULESETS
from mqcore.model.pack import Pack
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario
from mqcore.storage.log.codec import encode
from mqcore.storage.packs.merge import merge

FIGHT = """
title = "Red loses a round, flees, and the troll roams"
pack = "none"
options = { roam.refill = false }

[players.red]
level = 4
at = "crypt"
hand = ["potion"]
table = ["axe"]

[players.blue]
hand = ["hex"]

[rooms.entrance]
[rooms.crypt]
at = [1, 0]
bonus = -1
arrows = { red = "east" }
[rooms.larder]
at = [2, 0]
arrows = { red = "east" }
links = { east = "wall" }
[rooms.attic]
at = [1, 1]
search = 2

[monsters.troll]
level = 7
at = "crypt"
base = "blue"
bad = [{ do = "forfeit", n = 1 }]

[items.axe]
slot = "hand"
bonus = 2
[items.potion]
effects = [{ do = "heal", n = 1 }]
[abilities.hex]
kind = "curse"
effects = [{ do = "lose", what = "weapon" }]

[play]
script = '''
red: fight [4 vs 2]
red: play potion
blue: play hex on red
red: flee north [1]
red: choose 1
red: flee north [5]
red: search [1]
red: end [red]
'''
"""

TOUR = """
seed = "scenario"
title = "Every type of event"
pack = "none"
options = { roam.refill = false, turn.charity = 1 }

[players.red]
level = 3
gold = 1500
at = "shop"
hand = ["axe", "wand", "rope", "tonic", "hex", "doom", "bigger", "shoo", "shove", "call", "fudge"]
table = ["monk"]
[players.blue]
at = "shop"
[players.green]

[rooms.entrance]
[rooms.shop]
at = [1, 0]
floor = ["coin"]
arrows = { red = "east" }
deals = { rest = { price = 100, effects = [{ do = "heal", n = 1 }] } }
[rooms.crypt]
bonus = 1
search = 1
flee = 1

[monsters.troll]
level = 1
[monsters.newt]
level = 1
[monsters.bat]
level = 1

[items.axe]
slot = "hand"
bonus = 2
[items.wand]
once = false
effects = [{ do = "boost", n = 2 }]
[items.rope]
[items.coin]
[items.gem]
copies = 4
[items.tonic]
effects = [{ do = "gold", n = 100 }]
[abilities]
monk = { kind = "class", power = [{ do = "gold", n = 100 }] }
hex = { kind = "curse", effects = [{ do = "lose", what = "head" }] }
doom = { kind = "curse", effects = [{ do = "kill" }] }
bigger = { kind = "special", effects = [{ do = "enhance", n = 1, treasures = 1 }] }
shoo = { kind = "special", effects = [{ do = "banish" }] }
shove = { kind = "special", effects = [{ do = "move" }] }
call = { kind = "special", effects = [{ do = "summon" }] }
fudge = { kind = "special", effects = [{ do = "set-die" }] }

[play]
deck = ["gem", "gem", "gem", "gem"]
script = '''
red: equip axe
red: unequip axe
red: power [1]
red: play hex on blue
red: take
red: deal rest
red: buy-level
red: go east [crypt troll purple door wall passage]
red: choose green
red: flee west [1]
red: ask blue treasure 1 gold 100
blue: accept
red: play wand
red: play bigger on troll
red: roll
red: play call [newt blue]
red: play shoo on newt
red: roll [6 6 vs 6]
red: play fudge on troll to 1
red: resolve
red: give gem to blue
red: pay 100 to blue
red: done
set red.moves = 1
red: search [4]
set crypt.north = passage
set bat.at = entrance
red: play shove on bat
red: play doom on green
set red.hand = axe,rope,coin
red: end
red: give rope to green
red: drop coin [red]
'''
"""

CARDS = """
title = "Every type of event that only a card's own words bring"
pack = "none"
options = { roam.refill = false, flee.result = "always" }

[players.red]
hand = ["filch", "wig", "gamble", "hex", "fetch", "echo"]
table = ["purse"]
[players.blue]
hand = ["rope", "coin", "ward"]
[rooms.crypt]
at = [1, 0]
[monsters.troll]
level = 9
at = "crypt"
base = "red"

[items]
rope = {}
coin = {}
purse = { slot = "head", uses.dip = { effects = [{ do = "gold", n = 1, if = "self.level > 5" }] } }
[abilities]
filch = { kind = "curse", effects = [{ do = "steal", from = "hand", pick = "random" }] }
wig = { kind = "special", effects = [{ do = "tag", add = "judge" }] }
gamble = { kind = "special", effects = [{ do = "gold", n = "d6" }] }
hex = { kind = "curse", effects = [{ do = "levels", n = -1 }] }
ward = { kind = "special", when = "cursed", effects = [{ do = "cancel" }] }
fetch = { kind = "special", effects = [{ do = "draw", deck = "ability" }] }
trap = { kind = "curse", triggers = [{ on = "drawn", effects = [{ do = "gold", n = -1 }] }] }
[abilities.echo]
kind = "special"
triggers = [{ on = "enter", effects = [
    { do = "move", to = "crypt", if = "self.at == entrance", else = [{ do = "move", to = "entrance" }] },
] }]

[play]
script = '''
red: use dip
red: play wig
red: play gamble [4]
red: play hex on blue
blue: choose ward
red: play filch on blue [rope]
red: play fetch [trap]
red: go east
red: flee west
red: play echo
red: go east
'''
"""

COPIES = """
title = "Every type of event that a die's moment, an attached card or a double brings"
pack = "none"
options = { roam.refill = false }

[players.red]
at = "crypt"
hand = ["mirror", "oil", "swap", "pip"]
table = ["axe"]
[players.blue]
level = 5
[rooms.crypt]
at = [1, 0]
[monsters.troll]
level = 9
at = "crypt"
[monsters.snail]
level = 1
flee = 5
at = "crypt"

[items]
axe.slot = "hand"
oil = { bonus = 1, effects = [{ do = "attach" }] }
pip = { when = "flee-roll", whose = "others", effects = [{ do = "set-die", n = 1 }] }
mirror.effects = [{ do = "double" }]
swap.effects = [{ do = "help", instead = true }]

[play]
script = '''
red: play oil
red: play mirror on troll [red]
set red.table = oil
red: play swap on blue
blue: flee west [1]
red: choose pip
'''
"""

ENDING = """
seed = "scenario"
title = "The Boss falls"
pack = "none"
options = { boss.level = 2 }
players = { red = { level = 10 }, blue = {} }
play = { script = "red: fight" }
"""


BOX = {
    "rooms": {"shop": {}, "attic": {}},
    "monsters": {"rat": {"level": 3}, "bat": {"level": 3}},
    "items": {"axe": {"slot": "hand", "bonus": 1, "copies": 20}},
    "abilities": {"elf": {"kind": "race", "copies": 20}},
}
EXPLORE = "go north [shop passage passage passage rat red]"


def begin(real=False):
    """Setup ends at event 14."""
    opening = start("7", first_seats(2), "plain", RULESETS["plain"], merge(Pack(), BOX), real=real)
    return Game(opening.state, opening.events)


def scenario_log(text):
    verdict = judge(parse_scenario(text))
    assert verdict.passed, verdict.steps[-1]
    return encode(verdict.events)


@cache
def fight_log():
    return scenario_log(FIGHT)


@cache
def tour_logs():
    """Between them they hold every type of event."""
    tour = scenario_log(TOUR)
    with tempfile.TemporaryDirectory() as folder:
        parent, child = Path(folder, "parent.jsonl"), Path(folder, "child.jsonl")
        parent.write_bytes(fight_log())
        branch(parent, child, at=1, seed="again", settings=["flee.roll=9"], actions=["flee north"])
        branched = child.read_bytes()
    record = begin(real=True)
    record.do("equip axe")
    others = map(scenario_log, (ENDING, COPIES, CARDS))
    return fight_log(), branched, encode(record.events), *others, tour


def records(data):
    return [json.loads(line) for line in data.splitlines()]


def save(content, name="game.jsonl"):
    """Write bytes, or decoded lines."""
    if not isinstance(content, bytes):
        content = "".join(json.dumps(each, separators=(",", ":")) + "\n" for each in content).encode()
    Path(name).write_bytes(content)
    return Path(name)


def seq_of(data, kind, nth=0):
    return [each["seq"] for each in records(data) if each["type"] == kind][nth]
