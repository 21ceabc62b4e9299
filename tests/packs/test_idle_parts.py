import warnings

import pytest

from mqcore.model.errors import Doubt, Notice
from mqcore.storage.packs.load import load_pack


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ('effects = [{ do = "cancel" }]', "nothing-to-cancel"),
        ('effects = [{ do = "summon", who = "this" }]', "no-this"),
        ('triggers = [{ on = "win", effects = [{ do = "heal" }] }]', "never-on-table"),
    ],
)
def test_a_part_that_can_do_nothing_loads_with_a_warning_on_its_line(key, reason, tmp_path):
    (file := tmp_path / "pack.toml").write_text(f"[items.charm]\nvalue = 100\n{key}")
    with pytest.warns(Notice) as caught:
        assert "charm" in load_pack(file).item
    assert [(each.message.reason, each.message.line) for each in caught] == [(f"pack.{reason}", 3)]


def trigger(on, effect, more=""):
    return f'triggers = [{{ on = "{on}", {more}effects = [{{ {effect} }}] }}]'


HOUSE, MONSTER, SPECIAL = (
    "[house.x]\nname = 'X'",
    "[monsters.x]\nlevel = 2",
    "[abilities.x]\nkind = 'special'",
)


def doubts(text, tmp_path):
    (file := tmp_path / "pack.toml").write_text(text)
    with warnings.catch_warnings(record=True, action="always") as caught:
        load_pack(file)
    return [(type(each.message), each.message.reason, each.message.line) for each in caught]


@pytest.mark.parametrize(
    ("start", "key", "reason"),
    [
        (HOUSE, trigger("turn-start", 'do = "boost", n = 1'), "needs-fight"),
        (HOUSE, trigger("turn-end", 'do = "hurt", who = "fighter"'), "nobody-fights"),
        (HOUSE, trigger("turn-end", 'do = "moves", n = 1'), "turn-is-over"),
        (HOUSE, trigger("meet", 'do = "enhance", n = 1'), "needs-monster"),
        (HOUSE, trigger("meet", 'do = "heal", who = "monsters"'), "needs-munchkin"),
        (HOUSE, trigger("escape", 'do = "boost", n = 1'), "has-left"),
        (HOUSE, trigger("win", 'do = "enhance", n = 1, who = "monsters"'), "monsters-dead"),
        (HOUSE, trigger("win", 'do = "discard"'), "no-card"),
        (HOUSE, trigger("sell", 'do = "heal"', 'if = "fight.round > 1", '), "if-needs-fight"),
        (HOUSE, trigger("win", 'do = "heal"', 'if = "self.level > 5 and self.level < 3", '), "no-such-level"),
        (MONSTER, trigger("turn-start", 'do = "hurt"'), "monster-outside-fight"),
        (MONSTER, "options = { turn.charity = 2 }", "monster-option"),
        (SPECIAL, 'whose = "others"\neffects = [{ do = "heal" }]', "nothing-to-answer"),
        (SPECIAL, 'effects = [{ do = "enhance", treasures = -9 }]\nwhen = "win"', "monsters-dead"),
    ],
)
def test_a_rule_that_can_never_act_is_a_doubt(start, key, reason, tmp_path):
    assert doubts(f"{start}\n{key}", tmp_path) == [(Doubt, f"pack.{reason}", 3)]


@pytest.mark.parametrize(
    ("start", "key"),
    [
        (HOUSE, trigger("meet", 'do = "boost", n = 1')),
        (HOUSE, trigger("win", 'do = "enhance", n = 1, who = "all-monsters"')),
        (HOUSE, trigger("search-roll", 'do = "set-die", n = 1')),
        (HOUSE, trigger("turn-start", 'do = "boost", n = 1, else = [{ do = "heal" }]')),
        (HOUSE, trigger("sell", 'do = "heal"', 'if = "fight.on == false", ')),
        (HOUSE, trigger("win", 'do = "heal"', 'if = "self.level > 5 or self.level < 3", ')),
        (MONSTER, trigger("appear", 'do = "enhance", n = "d6", who = "this"')),
    ],
)
def test_its_neighbour_that_can_act_is_none(start, key, tmp_path):
    assert doubts(f"{start}\n{key}", tmp_path) == []
