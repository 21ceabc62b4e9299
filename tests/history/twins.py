"""Pairs of logs that differ only in what one viewer cannot know.

What counts as secret is worked out here from rule cards.secret, and not from the views under test.
"""

import json
import re
import tempfile
from functools import cache
from pathlib import Path

from mqcore.game.logged import new_game, undo
from mqcore.table.auto import auto
from tests.history.games import records, scenario_log

KINDS = {
    "items": (
        'slot = "accessory"\nbonus = 1',
        'effects = [{ do = "boost", n = 2 }]',
        'slot = "head"\nvalue = 900',
    ),
    "abilities": ('kind = "race"', 'kind = "curse"\nwhen = "after-roll"', 'kind = "special"\nwhen = "fight"'),
}
PACK = "\n".join(
    [f"[{deck}.{deck}-{n:02}]\n{kinds[n % 3]}" for deck, kinds in KINDS.items() for n in range(24)]
    + [f"[monsters.monsters-{n:02}]\nlevel = {n + 1}\ntreasures = 2" for n in range(8)]
    + [f"[rooms.rooms-{n:02}]" for n in range(8)]
)
_ID = re.compile(r"(?:items|abilities|monsters|rooms)-\d\d")


@cache
def played():
    """A short game in which blue or green gives the other a card that red never sees."""
    with tempfile.TemporaryDirectory() as folder:
        pack, log = Path(folder, "pack.toml"), Path(folder, "game.jsonl")
        pack.write_text(PACK)
        for seed in range(50):
            new_game(
                log, players=3, seed=f"first-seed-{seed}", pack=pack, settings=["turn.charity=4"], force=True
            )
            auto(log, bot="random", turns=3)
            events = records(log.read_bytes())
            given = {each["card"] for each in events if each["type"] == "card_given"}
            if given - seen_by("red", events) and any(each["type"] == "dice_rolled" for each in events):
                return events
    raise AssertionError("no such game")


def seen_by(viewer, events):
    """Every card, monster and room that has been in the viewer's hand or face up."""
    seen = set()
    for event in events[1:]:
        deed = event.get("action", event)
        unseen = event["type"] in ("card_drawn", "card_given", "loot_shared", "sharing_opened")
        if viewer in (deed.get("seat"), deed.get("to")) or not (unseen or deed.get("verb") == "give"):
            seen.update(_ID.findall(json.dumps(event)))
    return seen


def game_twins(viewer, events=None):
    """In the second, each unseen card has traded places with another of its deck, and the seed is another."""
    events = events or played()
    unseen = sorted(set(_ID.findall(PACK)) - seen_by(viewer, events))
    swaps = {}
    for deck in ("items", "abilities", "monsters", "rooms"):
        cards = [card for card in unseen if card.startswith(deck)]
        swaps |= dict(zip(cards, cards[1:] + cards[:1], strict=True))
    rest = _ID.sub(lambda card: swaps.get(card[0], card[0]), json.dumps(events[1:]))
    return events, [events[0] | {"seed": "second-seed"}, *json.loads(rest)]


SCENARIO = """
title = "Secrets"
pack = "none"
seed = "{seed}"
options = {{ roam.refill = false, turn.charity = 2 }}
players.blue = {{ level = 5, at = "crypt", hand = ["{held}", "{gift}"] }}
players.green = {{}}
players.red = {{ level = 2, hand = ["{own}"] }}
rooms.entrance = {{}}
rooms.crypt = {{ at = [1, 0] }}
rooms.{room} = {{ deals = {{ {deal} = {{}} }} }}
monsters.troll = {{ level = 1, treasures = 2, at = "crypt" }}
monsters.{monster} = {{ level = 9 }}
items.{own} = {{ slot = "hand" }}
{held_definition}
items.{gift} = {{}}
items.{loot} = {{ copies = 2 }}
items.{slipped} = {{}}
items.{undrawn} = {{}}
abilities.{drawn} = {{ kind = "race" }}

[play]
script = '''
blue: ask green treasure 1
green: accept
blue: fight [3 3 vs 1 {loot} {loot}]
blue: give {loot} to green
blue: done
set green.hand = {loot},{slipped}
blue: end
blue: give {gift} to green [red {drawn}]
'''
"""
FIRST = {
    "seed": "first-seed", "held": "potion", "gift": "anvil", "room": "larder", "deal": "nap", "own": "axe",
    "monster": "dragon", "loot": "ruby", "slipped": "dagger", "undrawn": "lantern", "drawn": "elf",
    "held_definition": 'items.potion = { effects = [{ do = "heal", n = 1 }] }',
}  # fmt: skip
SECOND = {
    "seed": "second-seed", "held": "jinx", "gift": "zither", "room": "attic", "deal": "feast", "own": "axe",
    "monster": "newt", "loot": "coin", "slipped": "quill", "undrawn": "whistle", "drawn": "troglodyte",
    "held_definition": 'abilities.jinx = { kind = "curse", when = "after-roll" }',
}  # fmt: skip


def scenario_twins(viewer):
    """A scenario defines its secret cards, so here even the packs differ."""
    second = SECOND | {"own": "mace"} if viewer == "public" else SECOND
    return tuple(records(scenario_log(SCENARIO.format(**words))) for words in (FIRST, second))


CHOICES = """
pack = "none"
seed = "{seed}"
options.roam.refill = false
players.green = {{ hand = ["toll", "filch", "hex"] }}
players.blue = {{ hand = ["litter", "{kept}", "{other}", "{charm}"] }}
players.red = {{ hand = ["{own}"] }}
items.{own} = {{ slot = "hand" }}
items.litter.tags = ["junk"]
items.{kept}.tags = [{kept_tags}]
items.{other} = {{}}
items.{charm} = {{ when = "cursed", effects = [{{ do = "cancel" }}] }}
items.toll.effects = [{{ do = "lose", from = "hand", with = "junk" }}]
items.filch.effects = [{{ do = "steal", from = "hand" }}]
abilities.hex = {{ kind = "curse", effects = [{{ do = "gold", n = -100 }}] }}
abilities.{drawn} = {{ kind = "special", triggers = [{triggers}] }}

[play]
script = '''
green: end [red {drawn}]
green: play filch on blue [{other}]
green: play hex on blue
blue: choose none
green: play toll on blue
blue: choose litter
'''
"""


def choice_twins(viewer):
    """Choices among the cards of a hand, a theft from one, a card that stays unshown, and an undo."""
    first = {
        "seed": "first-seed",
        "kept": "potion",
        "kept_tags": '"junk"',
        "other": "anvil",
        "charm": "amulet",
    }
    second = {"seed": "second-seed", "kept": "jinx", "kept_tags": "", "other": "zither", "charm": "horseshoe"}
    first |= {"own": "axe", "drawn": "omen", "triggers": '{ on = "drawn", if = "self.level > 5" }'}
    second |= {"own": "mace" if viewer == "public" else "axe", "drawn": "rumour", "triggers": ""}
    twins = []
    for words in (first, second):
        with tempfile.TemporaryDirectory() as folder:
            (log := Path(folder, "game.jsonl")).write_bytes(scenario_log(CHOICES.format(**words)))
            undo(log, reroll=True)
            twins.append(records(log.read_bytes()))
    return tuple(twins)


ANSWERS = """
pack = "none"
seed = "{seed}"
options.roam.refill = false
players.green = {{ hand = ["gamble", "grab", "hex", "tithe"] }}
players.blue = {{ hand = ["cheat", "helm", "{die}", "{kept}", "{other}", "{ward}"], table = ["cap"] }}
players.red = {{ hand = ["{own}"] }}
items.{own} = {{ slot = "hand" }}
abilities.{drawn} = {{ kind = "race" }}
items.cap = {{ slot = "head", value = 300 }}
items.helm = {{ slot = "head" }}
items.{kept} = {{ {kept_keys} }}
items.{other} = {{ value = {value} }}
items.{die} = {{ when = "rolled", whose = "all", effects = [{{ do = "set-die", {turn} }}] }}
items.{ward} = {{ when = ["cursed", "caught"], whose = "others", effects = [{{ do = "cancel" }}] }}
items.cheat.effects = [{{ do = "attach", from = "any", lifts = ["slot"] }}]
items.gamble.effects = [{{ do = "gold", n = "d6" }}]
items.tithe.effects = [{{ do = "lose", from = "any", total = 300 }}]
items.grab.effects = [
    {{ do = "steal", from = "any", into = "table" }},
    {{ do = "gold", n = "taken.value", who = "self", if = "self.gold > taken.value" }},
]
abilities.hex = {{ kind = "curse", effects = [{{ do = "gold", n = -100 }}] }}

[play]
script = '''
green: end [red {drawn}]
green: play gamble [4]
blue: choose none
green: play hex on red
blue: choose none
blue: play cheat
blue: choose helm
green: play grab on blue
green: choose hand [{other}]
green: play tithe on blue
blue: choose cap
'''
"""


def answer_twins(viewer):
    """Answers that are withheld from a die and from another's curse, and picks that reach into a hand."""
    first = {"seed": "first-seed", "kept": "potion", "other": "anvil", "die": "pip", "ward": "amulet"}
    second = {"seed": "second-seed", "kept": "jinx", "other": "zither", "die": "knuckle", "ward": "horseshoe"}
    first |= {"own": "axe", "kept_keys": 'slot = "feet", value = 500', "value": 100, "turn": "to = 6"}
    first["drawn"], second["drawn"] = "elf", "troglodyte"
    second |= {"own": "mace" if viewer == "public" else "axe", "kept_keys": "", "value": 900, "turn": "n = 1"}
    return tuple(records(scenario_log(ANSWERS.format(**words))) for words in (first, second))
