from collections import Counter
from typing import get_args

import msgspec
import pytest

from mqcore.model.cards import MODIFIERS, Timing
from mqcore.model.effects import CardKind, Move
from mqcore.model.words import COLOURS, ENTRANCE, Slot
from mqcore.storage.packs.load import load_pack

CORE = load_pack()
CARDS = (*CORE.items, *CORE.abilities)
DEALS = tuple(deal for room in CORE.rooms for deal in room.deals)
EVERYTHING = (*CORE.rooms, *CORE.monsters, *CARDS, *DEALS)
EFFECTS = [
    effect
    for each in EVERYTHING
    for key in ("effects", "bad", "power", "enter")
    for effect in getattr(each, key, ())
]


def test_the_decks_have_their_sizes():
    sizes = {deck: len(cards) for deck, cards in CORE.decks.items()}
    assert sizes == {"room": 24, "monster": 40, "treasure": 90, "ability": 90}
    kinds = Counter(ability.kind for ability in CORE.abilities)
    assert (kinds["race"], kinds["class"]) == (4, 4)


def test_core_uses_every_effect():
    # Spelt out, since `core` is frozen and an effect that is added later cannot be in it.
    every = (
        "hurt heal kill levels gold draw lose forfeit boost enhance set-die summon banish escape move slay"
    )
    assert {effect.__struct_config__.tag for effect in EFFECTS} == set(every.split())
    assert {effect.who for effect in EFFECTS} == {"target", "self", "all"}
    assert {effect.what for effect in EFFECTS if hasattr(effect, "what")} == set(get_args(CardKind)) - {
        "card"
    }


def test_core_uses_every_modifier_and_condition():
    assert all(any(getattr(card, modifier) for card in CARDS) for modifier in MODIFIERS)
    conditions = [each for card in (*CARDS, *CORE.rooms) for each in card.conditional]
    assert {"race", "class", "min-level", "max-level"} <= {
        key for each in conditions for key in msgspec.to_builtins(each)
    }


def test_core_uses_every_trait_of_cards_monsters_and_rooms():
    assert {item.slot for item in CORE.items} == {None, *get_args(Slot)}
    assert {card.when for card in CARDS} == set(get_args(Timing))
    assert {monster.speed for monster in CORE.monsters} == {"normal", "fast", "slow"}
    assert any(ability.kind == "curse" and ability.modifies for ability in CORE.abilities)
    keys = {key for each in EVERYTHING for key in msgspec.to_builtins(each)}
    assert {"big", "only", "once", "power-uses", "levels", "monster-dice", "buys-items", "enter"} <= keys


@pytest.mark.parametrize("lang", ["en", "zh_tw"])
def test_everything_has_text_and_a_name_of_its_own(lang):
    assert all(getattr(each.text, lang) for each in EVERYTHING)
    names = {getattr(each.name, lang).casefold() for each in EVERYTHING}
    assert len(names) == len(EVERYTHING)


def test_ids_fit_the_map():
    assert max(len(room.id) for room in CORE.rooms) <= 12
    assert max(len(monster.id) for monster in CORE.monsters) <= 14


def test_no_room_passes_a_munchkin_on_to_another():
    assert not any(isinstance(effect, Move) for room in CORE.rooms for effect in room.enter)


def test_monsters_cannot_pile_up_in_the_entrance():
    assert all(getattr(CORE.room[ENTRANCE].arrows, colour) for colour in COLOURS)


def test_every_kind_of_link_can_be_drawn():
    assert all(msgspec.structs.astuple(CORE.links))
