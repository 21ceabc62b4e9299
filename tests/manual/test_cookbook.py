"""Each recipe of the cookbook is loaded as printed, and played to show that it does what it says."""

import re
from pathlib import Path

import pytest

from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario
from mqcore.storage.packs.load import load_pack

PAGE = (Path(__file__).parents[2] / "docs/designers/cookbook.md").read_text("utf-8")
RECIPES = {
    re.match(r"\[\w+\.([\w-]+)\]", toml)[1]: toml
    for toml in re.findall(r"^### .*\n\n```toml\n((?s:.*?))^```$", PAGE, re.MULTILINE)
}

POSITION = """
players.red = {{ at = "crypt", level = 5 }}
players.blue = {{ tags = ["female"] }}
rooms.crypt = {{ at = [1, 0] }}
rooms.{room} = {{ like = "{room}", at = [2, 0] }}
monsters.{monster} = {{ like = "{monster}", at = "{lair}", base = "blue" }}
options.roam.refill = false
play.script = '''
{script}
'''
"""

# By the ID that the recipe defines first. Red is level 5 and faces the recipe's monster.
FIGHTS = {
    "harpy": """
        expect harpy.strength == 8
        set blue.class = accountant
        red: ask blue
        blue: accept
        expect harpy.strength == 11""",
    "ogre": """
        set red.table = traffic-cone
        red: flee west [1]
        expect red.table == none and red.level == 5
        red: flee west [1]
        expect red.level == 3""",
    "dragon": """
        red: flee west [1]
        expect red.at == crypt
        set red.level = 3
        red: flee west
        expect red.at == entrance""",
    "wraith": """
        set red.hand = smoke-bomb
        red: play smoke-bomb
        red: choose entrance
        expect red.level == 5
        red: go east
        red: flee west [6]
        expect red.level == 4""",
    "ghost": """
        set red.table = slipper
        expect red.strength == 5""",
    "guard": """
        set red.table = slipper
        red: use bribe
        expect refused cards.cost
        set red.table = slipper,rental-sword
        red: use bribe
        expect guard.at == none and red.table == slipper and red.cards == 0""",
    "giant": """
        red: flee west [6]
        set red.level = 3
        red: go east
        expect fight.on == false
        red: provoke
        expect fight.monsters == giant""",
    "salamander": """
        set red.table = slipper,torch
        expect red.strength == 6
        red: flee west [6]
        expect red.strength == 10""",
    "bailiff": """
        set red.table = slipper,lanyard,rental-sword
        red: flee west [1]
        red: choose rental-sword
        red: choose lanyard
        expect red.table == slipper""",
    "goon": """
        red: flee west [6]
        red: go north [goon blue]
        expect fight.monsters == goon-2 and goon.at == crypt""",
    "magpie": """
        set red.table = slipper,lanyard
        red: flee west [1]
        blue: choose lanyard
        expect blue.hand == lanyard and red.table == slipper""",
}

# Red is level 5, in an empty room. A level-1 monster waits to the west, and the recipe's room lies east.
OTHERS = {
    "pit": """
        set blue.at = crypt
        red: provoke [pit 3 4]
        expect red.health == 3 and blue.health == 4 and fight.on == false""",
    "stake": """
        set red.table = stake
        expect red.strength == 6
        red: provoke [ghoul blue]
        expect red.strength == 9""",
    "hatpin": """
        set red.hand = hatpin
        red: equip hatpin
        expect refused cards.only
        set blue.hand = hatpin
        blue: equip hatpin
        expect blue.strength == 4""",
    "decoy": """
        set red.hand = decoy
        red: go west
        red: flee east [1]
        red: choose decoy
        expect red.at == crypt and red.health == 4""",
    "foil-hat": """
        set red.table = foil-hat
        set blue.hand = lost-save,lost-save
        blue: play lost-save on red
        expect red.level == 5 and red.table == none
        blue: play lost-save on red
        expect red.level == 4""",
    "sneakers": """
        set red.table = sneakers
        red: go west
        red: flee east
        expect red.at == crypt
        set ogre.at = crypt
        red: flee west [1]
        expect red.at == crypt""",
    "bone": """
        set red.hand = bone
        set ogre.at = entrance
        red: go west
        red: flee east [1]
        red: choose bone
        red: choose ogre
        expect red.at == entrance and red.level == 5""",
    "charm": """
        set red.hand = charm,lost-save
        set blue.level = 4
        red: play lost-save on blue
        red: choose charm
        expect blue.level == 4""",
    "lucky-coin": """
        set red.hand = lucky-coin
        red: search [1]
        red: choose lucky-coin [4]
        expect red.gold == 800""",
    "grease": """
        set red.hand = grease
        red: go west
        red: play grease
        red: flee east [3]
        expect red.at == crypt""",
    "stunt-double": """
        set red.table = rental-sword
        set red.hand = stunt-double
        red: go west
        red: play stunt-double
        expect red.strength == 14
        set red.table = none
        expect red.strength == 10""",
    "whistle": """
        set red.hand = whistle
        red: go west
        red: play whistle on blue
        expect fight.helpers == 1""",
    "pickaxe": """
        set red.hand = pickaxe
        set crypt.north = wall
        red: play pickaxe
        expect crypt.north == passage""",
    "mirror-image": """
        set red.hand = mirror-image
        red: go west
        red: play mirror-image on dust-bunny [blue]
        expect fight.monsters == dust-bunny,dust-bunny-2""",
    "waiver": """
        set red.table = slipper,rental-sword
        set red.hand = waiver,torch
        red: play waiver
        red: choose torch
        expect red.strength == 12
        red: unequip torch
        expect red.table == slipper,rental-sword""",
    "mixed-blood": """
        set red.race = half-giant
        set red.hand = mixed-blood
        set giant-killer.at = crypt
        expect giant-killer.strength == 5
        red: play mixed-blood
        expect giant-killer.strength == 1 and red.strength == 6""",
    "raid": """
        set red.hand = raid
        set blue.hand = slipper
        set blue.table = lanyard
        red: play raid on blue
        red: choose hand
        expect red.table == slipper""",
    "levy": """
        set red.hand = levy
        set red.table = slipper,rental-sword
        set blue.table = lanyard
        red: play levy on blue
        red: choose rental-sword
        expect blue.table == none and red.table == slipper""",
    "dumpster-dive": """
        set red.table = slipper,lanyard
        set red.table = lanyard
        set red.table = none
        set red.hand = dumpster-dive
        red: play dumpster-dive
        expect red.hand == lanyard""",
    "full-moon": """
        set red.hand = full-moon
        set ogre.at = entrance
        red: play full-moon
        red: choose ogre
        red: choose none
        expect ogre.strength == 13 and dust-bunny.strength == 1""",
    "stoker": """
        set red.class = stoker
        set red.table = stoker,torch
        expect red.strength == 10
        set ogre.at = crypt
        set ogre.strength = 1
        red: fight [6 vs 1]
        expect red.level == 7""",
    "headhunter": """
        set red.class = headhunter
        set giant-killer.at = entrance
        red: go west
        red: fight [6 vs 1 1]
        expect red.gold == 500""",
    "rust": """
        set red.hand = rust
        set blue.table = slipper,rental-sword
        red: play rust on blue
        expect blue.table == slipper""",
    "cramp": """
        set blue.hand = cramp
        blue: play cramp on red
        red: go west
        expect red.strength == 2
        red: flee east [6]
        expect red.strength == 5""",
    "hold-up": """
        set blue.hand = hold-up
        blue: play hold-up on red
        red: choose gold
        expect red.gold == 0 and red.level == 5""",
    "sticky-fingers": """
        set red.hand = sticky-fingers
        set blue.hand = slipper,lanyard
        red: play sticky-fingers on blue [lanyard]
        expect red.hand == lanyard and blue.hand == slipper""",
    "brawler": """
        set red.class = brawler
        set red.level = 1
        set red.hand = slipper
        red: go west
        red: use rage
        red: fight [1 vs 2 lanyard]
        expect red.level == 2 and red.hand == lanyard""",
    "elf": """
        set blue.race = elf
        red: go west
        red: ask blue
        blue: accept
        red: fight [1 1 vs 1 lanyard earworm]
        expect blue.level == 2""",
    "cell": """
        set blue.at = cell
        red: provoke [odd-sock blue]
        red: ask blue
        expect refused help.give
        set blue.at = crypt
        red: flee east [6]
        red: provoke [hat-moth blue]
        red: ask blue
        expect refused help.max""",
    "spa": """
        set red.health = 2
        red: go east
        red: end [red earworm]
        expect red.health == 3""",
}


PROPS = """
[items.torch]
slot = "hand"
bonus = 4
tags = ["fire"]

[monsters.giant-killer]
level = 1
conditional = [{ race = "half-giant", bonus = 4 }]
"""


def test_each_recipe_is_played():
    assert len(RECIPES) == PAGE.count("```toml") == 41
    assert RECIPES.keys() == FIGHTS.keys() | OTHERS.keys()


@pytest.mark.filterwarnings("ignore:.*tag female")  # The players bring that tag, after the pack is read.
@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe_does_what_its_heading_says(recipe, tmp_path):
    file = tmp_path / "recipe.toml"
    file.write_text(
        f'extends = "core"\n{PROPS}{RECIPES[recipe]}{RECIPES["ogre"] * (recipe != "ogre")}', "utf-8"
    )
    position = POSITION.format(
        room=recipe if RECIPES[recipe].startswith("[rooms") else "waiting-room",
        monster=recipe if recipe in FIGHTS else "dust-bunny",
        lair="crypt" if recipe in FIGHTS else "entrance",
        script=(FIGHTS | OTHERS)[recipe],
    )
    verdict = judge(parse_scenario(position, pack=load_pack(file)))
    assert verdict.passed, verdict.steps
