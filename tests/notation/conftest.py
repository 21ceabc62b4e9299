import pytest

from mqcore.model.cards import Ability, CardUse, Deal, Item, MonsterCard, RoomCard
from mqcore.model.dungeon import Links, Room
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import Monster, Player, Position, Turn
from mqcore.model.value import Translated
from mqcore.notation.seats import parse_seats
from mqcore.rules.setup import start


@pytest.fixture(scope="session")
def state():
    """Red, with an axe, fights a troll in the crypt."""
    pack = Pack(
        rooms=(RoomCard(id="crypt", name="Damp Crypt", deals=(Deal(id="rest"),)), RoomCard(id="hall")),
        monsters=(
            MonsterCard(id="troll", name=Translated({"en": "Cave Troll", "zh-TW": "洞穴巨魔"}), level=5),
            MonsterCard(id="rat", level=1),
        ),
        items=(
            Item(id="axe", name="Axe of Sound and Fury", slot="hand", bonus=2, uses=(CardUse(id="chop"),)),
            Item(id="egg", name="Egg on Toast", copies=2),
            Item(id="map", name="Road to Nowhere"),
            Item(id="left", name="Sock"),
            Item(id="right", name="Sock"),
            Item(id="藥水"),
        ),
        abilities=(Ability(id="elf", kind="race"),),
    )
    position = Position(
        players=(
            Player("red", 4, 3, 1200, "crypt", hand=("egg", "egg", "map"), table=("axe", "elf")),
            Player("blue", 1, 4, 300, "entrance"),
        ),
        rooms=(Room("entrance", (0, 0), Links()), Room("crypt", (1, 0), Links(north="locked"), ransacked=1)),
        turn=Turn(7, "red", spent=1),
        monsters=(Monster("troll", "crypt", "blue"),),
    )
    return start("seed", parse_seats("red=Ann Lee,blue=小明"), "weber", Options(), pack, position).state
