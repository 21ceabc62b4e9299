import json
from pathlib import Path

import pytest

import mqcore

TROLL = """
[monsters.troll]
level = 5
bad = [{ do = "hurt" }, { do = "roll", table = { "1-3" = [{ do = "gold", n = -100 }] } }]
uses.bribe = { cost = [{ do = "gold", n = -300 }], effects = [{ do = "escape", who = "self" }] }
"""


def changes(old, new):
    Path("a.toml").write_text(old, "utf-8")
    Path("b.toml").write_text(new, "utf-8")
    found = mqcore.diff_packs("a.toml", "b.toml").changes
    return [
        (".".join(filter(None, (each.subject, each.key))), each.old, each.new, each.wiped) for each in found
    ]


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("level = 5", "level = 5\ntreasures = 2", ("monsters.troll.treasures", 1, 2)),
        ("-100", "-200", ("monsters.troll.bad[1].table.1-3[0].n", -100, -200)),
        ("-300", "-1", ("monsters.troll.uses.bribe.cost[0].n", -300, -1)),
        ("bad = [", 'bad = [{ do = "kill" }, ', ("monsters.troll.bad[0]", None, {"do": "kill"})),
        ('{ do = "hurt" }, ', "", ("monsters.troll.bad[0]", {"do": "hurt"}, None)),
        ('"hurt"', '"heal"', ("monsters.troll.bad[0]", {"do": "hurt"}, {"do": "heal"})),
        ("level = 5", 'level = 5\nname.zh-TW = "巨魔"', ("monsters.troll.name", None, {"zh-TW": "巨魔"})),
        ("[monsters", "[items.mop]\n[monsters", ("items.mop", None, {})),
        ("[monsters", "options.flee.roll = 4\n[monsters", ("options.flee.roll", 5, 4)),
        ("[monsters", "options.roam.refill = true\n[monsters", ("options.roam.refill", None, True)),
        ("[monsters", "search.2.gold = 1\n[monsters", ("search.2.gold", 300, 1)),
    ],
)
def test_one_edit_is_one_change(mq, old, new, found):
    assert changes(TROLL, TROLL.replace(old, new)) == [(*found, False)]
    assert mq("diff", "a.toml", "b.toml", "--lang", "zh-TW", status=1).stdout


def test_packs_that_are_only_written_otherwise_are_the_same(mq):
    assert (
        changes(TROLL, TROLL.replace("level = 5", 'LEVEL = "5"\ndice = 1') + "[options]\nflee.roll = 5") == []
    )
    assert "Nothing differs" in mq("diff", "a.toml", "b.toml").stdout
    Path("b.toml").write_text('extends = "deep"')
    mq("diff", "deep", "b.toml")


def test_only_what_like_would_have_kept_is_wiped(mq):
    Path("base.toml").write_text(TROLL)
    old = 'extends = "base.toml"\n[monsters.troll]\nlike = "troll"\nflee = 1'
    found = changes(old, 'extends = "base.toml"\n[monsters.troll]\nlevel = 6')
    assert {key.partition("troll.")[2]: wiped for key, _, _, wiped in found} == {
        "level": False, "flee": False, "bad[0]": True, "bad[1]": True, "uses.bribe": True,
    }  # fmt: skip
    assert 'add like = "troll"' in " ".join(mq("diff", "b.toml", status=1).stdout.split())
    assert not any(wiped for *_, wiped in changes(TROLL, "[monsters.troll]\nlevel = 5"))


def test_a_pack_is_compared_with_a_logs_and_with_standard_input(mq):
    mqcore.new_game("game", seed="1")
    mq("diff", "game", "core")
    found = json.loads(mq("diff", "-", "core", "--json", input='extends = "ties-win"', status=1).stdout)
    assert [(change["subject"], change["new"]) for change in found["changes"]] == [("house.ties-win", None)]
    assert "second pack" in mq("diff", "core", status=2).stderr
    assert "missing.toml" in mq("diff", "core", "missing.toml", status=2).stderr
