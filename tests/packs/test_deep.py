"""The built-in pack `deep` uses the whole card language, and is fit to be shown."""

from pathlib import Path
from typing import get_args

import msgspec
import pytest

from mqcore.model.cards import MISFORTUNES, On, Speed, Timing, effects_of
from mqcore.model.effects import Effect, Picker, Who, within
from mqcore.model.words import one_or_more
from mqcore.scenario.load import read_scenario
from mqcore.storage.packs.load import load_pack

CORE, DEEP = load_pack(), load_pack("deep")


def definitions(pack):
    return (*pack.rooms, *pack.monsters, *pack.items, *pack.abilities)


def keys(values):
    """The keys that are written out, as a pack spells them."""
    return {key for value in values for key in msgspec.to_builtins(value)}


CORE_IDS = {each.id for each in definitions(CORE)}
NEW = [each for each in definitions(DEEP) if each.id not in CORE_IDS]
IN_DEEP = (*definitions(DEEP), *DEEP.house)
# The built-in packs never change, so the parts that came later are shown by the scenarios' own cards.
SHOWN = [
    scenario.pack.definition[name]
    for file in sorted((Path(__file__).parents[2] / "scenarios").rglob("*.toml"))
    for scenario in [read_scenario(file)]
    for name in scenario.defined
]
EVERYTHING = (*IN_DEEP, *SHOWN)
EFFECTS = [effect for each in EVERYTHING for effect in within(effects_of(each))]
TRIGGERS = [trigger for each in EVERYTHING for trigger in each.triggers]
USES = [use for each in EVERYTHING for use in each.uses]


def test_deep_is_core_and_at_least_seventy_more():
    assert {each.id for each in definitions(DEEP)} > CORE_IDS
    assert len(NEW) >= 70


def test_some_card_uses_every_effect_and_every_key_of_one():
    kinds = set(get_args(Effect))
    assert {type(effect) for effect in EFFECTS} == kinds
    assert keys(EFFECTS) == {"do", *(key for kind in kinds for key in kind.__struct_encode_fields__)}


def test_some_card_uses_every_way_to_say_who_how_many_and_which():
    assert {effect.who for effect in EFFECTS} == set(get_args(Who))
    assert {getattr(effect, "pick", None) for effect in EFFECTS} >= set(get_args(Picker))
    assert {getattr(effect, "n", None) for effect in EFFECTS} >= {"d6", "-all", "all", "self.level"}


def test_some_card_uses_every_moment_and_every_key_of_a_trigger():
    assert {trigger.on for trigger in TRIGGERS} == set(get_args(On))
    assert {"if", "first-only", "times", "what"} <= keys(TRIGGERS)
    whens = {when for card in (*EVERYTHING, *USES) for when in one_or_more(getattr(card, "when", ()))}
    assert whens >= {*get_args(Timing), *MISFORTUNES, "rolled", "flee-roll", "win"}


def test_some_card_uses_every_kind_of_cost_and_every_key_of_a_use():
    costs = {type(effect).__struct_config__.tag for use in USES for effect in use.cost}
    assert costs == {"lose", "gold", "hurt", "levels", "moves", "discard"}
    assert {"when", "times", "if"} <= keys(USES)


def test_deep_changes_many_options():
    """`tests/rules/test_catalogue.py` has a card change each one that a card may."""
    assert len(keys(entry for each in IN_DEEP for entry in each.options)) == 17


def test_deep_uses_every_other_part():
    assert {monster.speed for monster in DEEP.monsters} == set(get_args(Speed))
    assert {"bonus", "dice", "flee", "levels", "treasures", "if"} <= keys(
        entry for monster in DEEP.monsters for entry in monster.conditional
    )
    for kind in (DEEP.rooms, DEEP.monsters, DEEP.items, DEEP.abilities):
        assert {"tags", "conditional", "triggers", "uses", "options"} <= keys(kind)
    assert "flee" in keys(DEEP.monsters)
    assert "only-if" in keys(DEEP.items) & keys(DEEP.abilities)
    assert DEEP.house
    assert DEEP.settings


@pytest.mark.parametrize(
    "word", [" or ", " and ", " lacks ", " has ", "self.", "target.", "this.", "fighter.", "active."]
)
def test_the_conditions_of_deep_use_every_joint_and_role(word):
    provisos = [entry for each in EVERYTHING for entry in (*each.conditional, *each.options)]
    conditions = [each.if_ for each in (*provisos, *EFFECTS, *TRIGGERS, *USES)]
    conditions += [card.only_if for card in (*DEEP.items, *DEEP.abilities)]
    assert any(word in condition for condition in conditions if condition)


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_everything_has_text_and_a_name_of_its_own(lang):
    worded = (*IN_DEEP, *(deal for room in DEEP.rooms for deal in room.deals))
    assert [each.id for each in worded if not (each.text and each.text[lang])] == []
    uses = [use for each in IN_DEEP for use in each.uses]
    names = {each.name[lang].casefold() for each in (*worded, *uses)}
    assert len(names) == len(worded) + len(uses)


def test_ids_fit_the_map():
    assert max(len(room.id) for room in DEEP.rooms) <= 12
    assert max(len(monster.id) for monster in DEEP.monsters) <= 14
