"""A small pack, and games set up from it, that do not change when the core pack is tuned."""

from pathlib import Path

from mqcore.model.dungeon import Links, Room
from mqcore.model.events import Seated
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import Monster, Player, Position, Turn
from mqcore.notation.actions import parse_action
from mqcore.reducers.groups import unfold
from mqcore.rules.engine.decide import advance
from mqcore.rules.setup import start
from mqcore.storage.files.toml import parse_toml
from mqcore.storage.log.writer import create_log
from mqcore.storage.packs.merge import merge

CARDS = """
[rooms.crypt]
name = { en = "Damp Crypt", zh-TW = "潮濕的墓穴" }
bonus = -1
search = 2
flee = 1
arrows = { red = "east", blue = "north" }

[rooms.shop]
name = { en = "Corner Shop", zh-TW = "雜貨店" }
arrows = { red = "east" }
buys-items = true
monster-dice = 1
enter = [{ do = "gold", n = -100 }]
deals = { rest = { price = 1200, effects = [{ do = "heal", n = 2 }] } }

[monsters.troll]
name = { en = "Troll", zh-TW = "巨魔" }
level = 5
levels = 2
speed = "fast"
bad = [{ do = "lose", what = "head" }, { do = "hurt", n = 1 }]

[items.axe]
name = { en = "Axe", zh-TW = "斧頭" }
slot = "two-hands"
big = true
only = "brawler"
value = 600
bonus = 3
conditional = [{ min-level = 6, dice = 1 }]

[items.tonic]
name = { en = "Tonic", zh-TW = "補藥" }
when = "fight"
effects = [{ do = "boost", n = 2 }, { do = "hurt", n = 1, who = "self" }]

[abilities.brawler]
name = { en = "Brawler", zh-TW = "打手" }
kind = "class"
power-uses = 2
power = [{ do = "boost", n = 3 }]

[abilities.limp]
kind = "curse"
moves = -1
"""
PACK = merge(Pack(), parse_toml(CARDS, "cards.toml").tables)


def opening(*, red_at="crypt", troll_at="crypt", names=("Ann", None)):
    """Red, with an axe, and Blue in a row of three rooms with one troll."""
    position = Position(
        players=(
            Player("red", 4, 4, 300, red_at, table=("axe", "brawler")),
            Player("blue", 1, 4, 300, "entrance", hand=("limp", "tonic")),
        ),
        rooms=(
            Room("entrance", (0, 0), Links()),
            Room("crypt", (1, 0), Links(north="wall", east="door", south="hidden")),
            Room("shop", (2, 0), Links(west="door", north="locked"), ransacked=1),
        ),
        turn=Turn(1, "red"),
        monsters=(Monster("troll", troll_at, "blue"),),
    )
    seats = tuple(map(Seated, ("red", "blue"), names))
    return start("a seed", seats, "weber", Options(roam_refill=False), PACK, position)


def played(decision, *script):
    """Every event from the start, with the state after it."""
    events, state = list(decision.events), decision.state
    for line in script:
        decision = advance(state, parse_action(line, state))
        events, state = [*events, *decision.events], decision.state
    return list(unfold(None, events))


def write_log(name, decision, *script):
    create_log(name, [event for event, _ in played(decision, *script)])
    return Path(name)
