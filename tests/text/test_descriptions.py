import re
import tomllib
from collections import defaultdict
from typing import get_args

import pytest
from msgspec import inspect

from mqcore import Game
from mqcore.languages import LANGS
from mqcore.model.cards import Ability, HouseRule, Item, MonsterCard, Speed, Trigger, When
from mqcore.model.effects import DiscardThis, Effect, Levels
from mqcore.model.options import CardOptions
from mqcore.model.words import Slot
from mqcore.rules.paths import fields_of
from mqcore.storage.packs.load import built_in_packs, load_pack
from mqcore.storage.packs.merge import merge
from mqcore.text.conditions import card_voice, condition_words, story_voice
from mqcore.text.descriptions import describe, describe_effects, describe_setting
from tests.text.samples import samples
from tests.text.tables import PACK


def test_a_card_is_worded_from_its_data():
    assert {key: describe(PACK.definition[key], PACK) for key in PACK.deck_of} == {
        "axe": "Two-handed weapon, big, Brawler only, worth 600 gold. Strength +3. "
        "If level 6 or more: dice +1.",
        "tonic": "Single-use item. In a fight: +2 to a munchkin or monster for this fight; "
        "you lose 1 Health.",
        "brawler": "Class. Its power, 2 times a turn: +3 to a munchkin or monster for this fight.",
        "limp": "Lasting curse. Move -1.",
        "troll": "Level 5 monster, fast. Worth 2 levels and 1 treasure. "
        "Bad Stuff: lose headgear; lose 1 Health.",
        "crypt": "Room. Munchkins here: strength -1, search +2, flee +1. Arrows: red east, blue north.",
        "shop": "Room. Monsters here: dice +1. On entering: lose 100 gold. Buys items. "
        "Rest (deal rest), for 1,200 gold: heal 2 Health. Arrows: red east.",
    }


def test_a_trap_is_read_back_as_a_monster_only_if_it_may_be_one():
    def read(**more):
        trigger = {"on": "drawn", "effects": [{"do": "hurt"}]}
        pack = merge(PACK, {"monsters": {"pit": {"triggers": [trigger], **more}}})
        return describe(pack.monster["pit"], pack)

    assert read() == "A trap: when drawn, it is shown, acts and is discarded: lose 1 Health."
    assert read(level=3).startswith("Level 3 monster. Worth 1 level and 1 treasure. A trap")


def test_chinese_sets_numbers_off_by_a_space():
    assert describe(PACK.item["axe"], PACK, "zh-TW") == (
        "雙手武器、大型、限打手使用、價值 600 金幣。戰力 +3。若為 6 級以上：骰子 +1。"
    )


def is_sensible(effect):
    """A level changes by `n` or goes `to` one, and a card cannot discard another's self."""
    if type(effect) is Levels:
        return effect.to is None
    return type(effect) is not DiscardThis or effect.who == "target"


@pytest.mark.parametrize("lang", LANGS)
def test_no_two_effects_read_alike(lang):
    read = defaultdict(set)
    for effect in (each for kind in get_args(Effect) for each in samples(inspect.type_info(kind))):
        if is_sensible(effect):
            read[describe_effects((effect,), lang, PACK)].add(effect)
    assert len(read) > 300
    assert [alike for alike in read.values() if len(alike) > 1] == []


@pytest.mark.parametrize("lang", LANGS)
def test_every_slot_timing_and_speed_has_its_own_words(lang):
    things = [Item(id="x", slot=slot) for slot in (None, *get_args(Slot))] + [Item(id="x", once=False)]
    for effects in ((), PACK.item["tonic"].effects):
        things += [Ability(id="x", kind="special", when=when, effects=effects) for when in get_args(When)]
    things += [MonsterCard(id="x", level=1, speed=speed) for speed in get_args(Speed)]
    assert len({describe(thing, PACK, lang) for thing in things}) == len(things)


@pytest.mark.parametrize("name", built_in_packs())
def test_a_built_in_pack_is_described_in_chinese_with_english_only_for_what_is_typed(name):
    pack = load_pack(name)
    for thing in pack.definition.values():
        assert not re.search("[A-Za-z]", re.sub("（[a-z -]+）", "", describe(thing, pack, "zh-TW"))), thing.id


def defined(text):
    pack = merge(PACK, tomllib.loads(text))
    return pack.definition["x"], pack


@pytest.mark.parametrize(
    ("card", "wanted"),
    [
        (
            '[monsters.x]\nlevel = 8\nconditional = [{ class = "brawler", bonus = 3, flee = -1 }]',
            "Against any Brawler: strength +3, a roll to flee from it -1.",
        ),
        (
            '[monsters.x]\nlevel = 8\noptions = { if = "self.level <= 3", flee.result = "always" }',
            "If your level is at most 3: it does not give chase.",
        ),
        (
            '[monsters.x]\nlevel = 8\nbad = [{ do = "lose", what = "head", else = [{ do = "kill" }] }]',
            "Bad Stuff: lose headgear (failing that, die).",
        ),
        (
            '[monsters.x]\nlevel = 8\nbad = [{ do = "steal", what = "item", by = "highest" }]',
            "Bad Stuff: each highest-level munchkin takes an item from your table.",
        ),
        (
            '[items.x]\nslot = "head"\nonly-if = "self.race == none and self.tags lacks male"',
            "Only if you have no race and you do not count as male.",
        ),
        (
            '[items.x]\nwhen = "caught"\neffects = [{ do = "cancel" }]',
            "In answer to your failed escape: escape after all.",
        ),
        (
            '[items.x]\neffects = [{ do = "gold", who = "others", n = "-all", if = "target.level > 5" }]',
            "At any time: every munchkin but you loses all gold, if their level is more than 5.",
        ),
        (
            '[house.x.uses.rage]\nwhen = "fight"\ntimes = 3\ncost = [{ do = "lose", from = "hand" }]\n'
            'effects = [{ do = "boost", who = "self", n = 1 }]',
            "House rule. Rage (use rage), in a fight, 3 times a fight: you lose a card from the hand as the "
            "cost; then you get +1 for this fight.",
        ),
        (
            '[rooms.x]\ntriggers = [{ on = "turn-end", effects = [{ do = "heal", n = "self.level" }] }]',
            "When your turn ends here: heal Health equal to your level.",
        ),
    ],
)
def test_the_card_language_reads_as_a_card_does(card, wanted):
    assert wanted in describe(*defined(card))


@pytest.mark.parametrize("lang", LANGS)
def test_every_moment_and_option_has_its_own_words(lang):
    options = {each for each in samples(inspect.type_info(CardOptions)) if each.changes()}
    options = {CardOptions(**{name: value}) for each in options for name, value in each.changes().items()}
    rules = {HouseRule(id="x", options=(each,)) for each in options}
    rules |= {HouseRule(id="x", triggers=(each,)) for each in samples(inspect.type_info(Trigger))}
    rules -= {each for each in rules if each.triggers and each.triggers[0].what != "card"}
    assert len({describe(rule, PACK, lang) for rule in rules}) == len(rules)


@pytest.mark.parametrize("lang", LANGS)
def test_no_two_clauses_read_alike(lang):
    values = {
        "number": ("0", "1", "3"),
        "truth": ("true",),
        "seat": ("self", "red"),
        "tag": ("axe", "fire,hot"),
    }
    values |= {
        "card": ("axe",),
        "monster": ("troll",),
        "room": ("this",),
        "link": ("wall",),
        "marker": ("looted",),
    }
    for subject in ("self", "fight", "game"):
        for name, field in fields_of("role" if subject == "self" else subject).items():
            if name in ("hand", "seq", "waiting"):
                continue
            tests = (
                "==",
                "!=",
                *(("has", "lacks") if field.is_list else ("<", "<=", ">=") * (field.kind == "number")),
            )
            clauses = [f"{subject}.{name} {test} {value}" for test in tests for value in values[field.kind]]
            clauses += [f"{subject}.{name} {test} none" for test in ("==", "!=") if field.kind != "truth"]
            told = {condition_words(each, card_voice(PACK, lang)) for each in clauses}
            assert len(told) == len(clauses)
            assert not re.search(r"[.{}|=]", "".join(told)), told


def test_a_name_in_latin_letters_is_set_apart_from_the_word_that_joins_two_clauses():
    state = Game.new(seats="red=Ann,blue=Bo", seed=1).state
    voice = story_voice(state, "zh-TW", None, None, None)
    told = condition_words("red.level > 1 and blue.level > 1 or red.gold > 0", voice)
    assert "，而且 Bo" in told
    assert "，或者 Ann" in told


def test_a_packs_options_are_worded():
    assert describe_setting("turn.charity=7", "en") == "turn.charity = 7: the hand limit is 7"
    assert describe_setting("boss.level=12", "en").startswith("boss.level = 12: The Boss")


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ({"do": "hurt", "who": "others"}, "every munchkin but you loses 1 Health"),
        ({"do": "hurt", "who": "all-but-target"}, "every munchkin but the target loses 1 Health"),
        (
            {"do": "steal", "by": "others"},
            "every munchkin but the target takes a card from the target's table",
        ),
        ({"do": "steal", "by": "next"}, "the player after the target takes a card from the target's table"),
        ({"do": "help", "instead": True}, "the target takes the fight over, alone"),
        ({"do": "enhance", "treasures": 2}, "treasures +2 to a monster for as long as it lives"),
        ({"do": "heal", "n": "all"}, "heal all Health"),
        (
            {"do": "slay", "else": [{"do": "boost", "n": 2}]},
            "kill a monster in the fight (failing that, the target gets +2 for this fight)",
        ),
    ],
)
def test_an_effect_says_whom_it_acts_on(effect, words):
    pack = merge(PACK, {"items": {"x": {"effects": [effect]}}})
    assert describe_effects(pack.item["x"].effects) == words
