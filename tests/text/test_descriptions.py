from typing import get_args

import pytest
from msgspec import inspect

from mqcore.model.cards import Ability, Item, MonsterCard, When
from mqcore.model.effects import Effect
from mqcore.model.words import Slot
from mqcore.storage.packs.load import load_pack
from mqcore.text.catalogue import LANGS
from mqcore.text.descriptions import describe, describe_effects
from tests.text.samples import samples
from tests.text.tables import PACK


def test_a_card_is_worded_from_its_data():
    assert {key: describe(PACK.definition[key], PACK) for key in PACK.deck_of} == {
        "axe": "Two-handed weapon, big, Brawler only, worth 600 gold. Strength +3. "
        "If level 6 or more: dice +1.",
        "tonic": "Single-use item. In a fight: +2 to a munchkin or monster for this fight; "
        "you lose 1 Health.",
        "brawler": "Class. Its d10 power, 2 times a turn: +3 to a munchkin or monster for this fight.",
        "limp": "Lasting curse. Move -1.",
        "troll": "Level 5 monster, fast. Worth 2 levels and 1 treasure. "
        "Bad Stuff: lose headgear; lose 1 Health.",
        "crypt": "Room. Munchkins here: strength -1, search +2, flee +1. Arrows: red east, blue north.",
        "shop": "Room. Monsters here: dice +1. On entering: lose 100 gold. Buys items. "
        "Rest (deal rest), for 1,200 gold: heal 2 Health. Arrows: red east.",
    }


def test_chinese_sets_numbers_off_by_a_space():
    assert describe(PACK.item["axe"], PACK, "zh-TW") == (
        "雙手武器、大型、限打手使用、價值 600 金幣。戰力 +3。若為 6 級以上：骰子 +1。"
    )


@pytest.mark.parametrize("lang", LANGS)
def test_no_two_effects_read_alike(lang):
    effects = {each for kind in get_args(Effect) for each in samples(inspect.type_info(kind))}
    assert len({describe_effects((each,), lang) for each in effects}) == len(effects)


@pytest.mark.parametrize("lang", LANGS)
def test_every_slot_timing_and_speed_has_its_own_words(lang):
    things = [Item(id="x", slot=slot) for slot in (None, *get_args(Slot))] + [Item(id="x", once=False)]
    for effects in ((), PACK.item["tonic"].effects):
        things += [Ability(id="x", kind="special", when=when, effects=effects) for when in get_args(When)]
    things += [MonsterCard(id="x", level=1, speed=speed) for speed in ("normal", "fast", "slow")]
    assert len({describe(thing, PACK, lang) for thing in things}) == len(things)


def test_the_core_pack_is_described_in_chinese_without_english():
    pack = load_pack("core")
    for thing in (*pack.monsters, *pack.items, *pack.abilities):
        assert not any(each.isascii() and each.isalpha() for each in describe(thing, pack, "zh-TW")), thing.id
