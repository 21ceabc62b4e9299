"""What people guess at the card language gets a suggestion, and what would be silently false a warning."""

import warnings

import pytest

import mqcore
from mqcore.storage.packs.load import load_pack

IDENTITIES = 'abilities = { wizard.kind = "class", elf.kind = "race" }\n'
MONSTER, ITEM = "[monsters.x]\nlevel = 3\n", '[items.x]\nslot = "hand"\n'
FOR_WOMEN = ITEM + 'only-if = "self.tags has female"'


@pytest.fixture
def pack(tmp_path):
    def write(text):
        (tmp_path / "box.toml").write_text(IDENTITIES + text, "utf-8")
        return tmp_path / "box.toml"

    return write


def notices(do, *args, **kwargs):
    with warnings.catch_warnings(record=True, action="always") as caught:
        do(*args, **kwargs)
    return [(each.message.reason, each.message.line, each.message.suggestion) for each in caught]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        (MONSTER + 'bad = [{ do = "lose", what = "hand" }]', 'from = "hand"'),
        (MONSTER + "on-win = []", 'triggers = [{ on = "win", effects = [...] }]'),
        (MONSTER + "On_Kill = []", 'triggers = [{ on = "win", effects = [...] }]'),
        (MONSTER + "against = { wizard = 3 }", 'conditional = [{ class = "wizard", bonus = 3 }]'),
        (ITEM + "against = 3", 'conditional = [{ if = "fight.monster-tags has undead", bonus = 3 }]'),
        (ITEM + "max-health = 1", "health"),
        (ITEM + "hand-limit = 6", "options = { turn.charity = 6 }"),
        (ITEM + "options = { hand.limit = 6 }", "turn.charity = 6"),
        (ITEM + 'only = "not wizard"', 'only-if = "self.tags lacks wizard"'),
        (MONSTER + 'bad = "die"', 'bad = [{ do = "hurt", n = 1 }]'),
        (MONSTER + 'bad = [{ do = "die" }]', "kill"),
        (MONSTER + 'conditional = [{ class = "elf", bonus = 1 }]', 'race = "elf"'),
        (MONSTER + 'conditional = [{ if = "elf" }]', "self.race == elf"),
        (MONSTER + 'conditional = [{ if = "class = wizard" }]', "self.class == wizard"),
        (ITEM + 'conditional = [{ if = "monster is undead" }]', "fight.monster-tags has undead"),
        (ITEM + 'only-if = "player.sex == female && level > 2"', "self.tags has female and self.level > 2"),
    ],
)
def test_a_guess_is_answered_with_what_to_write(pack, text, meant):
    with pytest.raises(mqcore.BadInput) as raised:
        load_pack(pack(text))
    assert (raised.value.line, raised.value.suggestion) == (4, meant)


@pytest.mark.parametrize(
    ("condition", "reason", "meant"),
    [
        ("fight.monster-tags has wizzard", "tag-slip", "wizard"),
        ("fight.monster-tags has wizzerd", "uncarried-tag", "wizard"),
        ("self.class == elf", "no-class", "self.race"),
        ("self.tags == elf", "whole-list", "self.tags has elf"),
        ("target.tags has elf", "target-is-self", None),
        ("this.level > 3", "no-this", None),
    ],
)
def test_a_condition_that_would_be_silently_false_gets_a_warning(pack, condition, reason, meant):
    file = pack(ITEM + f'conditional = [{{ if = "{condition}", bonus = 1 }}]')
    assert notices(load_pack, file) == [(f"pack.{reason}", 4, meant)]


@pytest.mark.parametrize("line", ['only-if = ""', 'conditional = [{ if = "" }]', 'uses.zap = { if = " " }'])
def test_an_empty_condition_is_refused(pack, line):
    with pytest.raises(mqcore.BadInput) as raised:
        load_pack(pack(ITEM + line))
    assert raised.value.line == 4


def test_a_tag_that_an_effect_gives_is_carried(pack):
    potion = '\n[items.potion]\neffects = [{ do = "tag", add = "female" }]'
    assert notices(load_pack, pack(FOR_WOMEN + potion)) == []


def test_a_players_own_tag_is_carried(pack, tmp_path):
    file = pack(FOR_WOMEN)
    assert notices(mqcore.Game.new, pack=file) == [("pack.uncarried-tag", 4, None)]
    assert notices(mqcore.Game.new, pack=file, tags=["red=female"]) == []
    for tags, n in (('["female"]', 0), ("[]", 1)):
        scenario = tmp_path / "dispute.toml"
        scenario.write_text(f'pack = "box.toml"\n[players.red]\ntags = {tags}\n[players.blue]', "utf-8")
        assert len(notices(mqcore.judge, scenario)) == len(notices(mqcore.judge, scenario, pack=file)) == n


def test_a_tag_of_the_extending_pack_is_carried(pack, tmp_path):
    pack(FOR_WOMEN)
    (tmp_path / "more.toml").write_text('extends = "box.toml"\n[items.wig]\ntags = ["female"]', "utf-8")
    assert notices(load_pack, tmp_path / "more.toml") == []


def refusal_of(pack, text):
    with pytest.raises(mqcore.BadInput) as raised:
        load_pack(pack(text))
    return raised.value.reason, raised.value.suggestion


@pytest.mark.parametrize(
    ("key", "reason", "meant"),
    [
        ('bad = [{ do = "lose", what = ["head", "feet"] }]', "not-one", None),
        ('speed = ["fast"]', "not-one", 'speed = "fast"'),
        ('tags = "undead"', "not-many", 'tags = ["undead"]'),
        ('bad = [{ do = "lose", value = 300 }]', "unknown-key", "min-value"),
        ('bad = [{ do = "moves", n = "-all" }]', "no-all", "-target.moves"),
        ('bad = [{ do = "hurt", if = "taken.count > 1" }]', "taken-astray", None),
        ('conditional = [{ if = "self.gold < taken.value", bonus = 1 }]', "taken-astray", None),
        ('conditional = [{ per = "self.items.fire", bonus = 1 }]', "no-such-subject", None),
    ],
)
def test_a_value_of_the_wrong_shape_is_said_to_be_that(pack, key, reason, meant):
    assert refusal_of(pack, MONSTER + key) == (f"pack.{reason}", meant)


def test_a_common_tag_is_not_taken_for_a_slip(pack):
    assert notices(load_pack, pack(FOR_WOMEN + "\n[rooms.temple]")) == [("pack.uncarried-tag", 4, None)]


def test_values_may_be_in_chinese(pack):
    text = (
        '[items.x]\nslot = "{}"\n[rooms.y]\narrows = {{ red = "{}" }}\n[monsters.z]\nlevel = 1\nspeed = "{}"'
    )
    chinese, english = (
        load_pack(pack(text.format(*words)))
        for words in (("雙手", "西", "快速"), ("two-hands", "west", "fast"))
    )
    assert chinese == english
