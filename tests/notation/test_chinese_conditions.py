"""Paths and conditions in Chinese, and names that hold their keywords."""

import pytest
from msgspec.structs import replace

from mqcore.languages import alternatives
from mqcore.model.cards import Item
from mqcore.model.errors import BadInput
from mqcore.notation.conditions import parse_condition
from mqcore.notation.paths import parse_path
from mqcore.notation.words import foreign_spellings
from mqcore.rules.paths import FIELDS
from mqcore.text.errors import explain

SUBJECTS = {
    "seat": ("紅方", "red"),
    "monster": ("洞穴巨魔", "troll"),
    "room": ("入口", "entrance"),
    "fight": ("戰鬥", "fight"),
    "game": ("遊戲", "game"),
}


@pytest.mark.parametrize("joint", [".", "。", "的", " ", ""])
def test_every_field_has_a_chinese_name_that_is_read(state, joint):
    for owner, fields in FIELDS.items():
        typed, subject = SUBJECTS[owner]
        for field in fields:
            names = [*alternatives("zh-TW", f"judge.field-{field}"), *foreign_spellings([field])]
            assert {str(parse_path(typed + joint + name, state)) for name in names} == {f"{subject}.{field}"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("紅方.等級>=5", "red.level >= 5"),
        ("小明的血量小於等於2且紅方手牌有藥水", "blue.health <= 2 and red.hand has 藥水"),
        ("紅方的手牌沒有藥水或藍方的手牌是沒有", "red.hand lacks 藥水 or blue.hand == none"),
        ("正在戰鬥 是 是", "fight.on == true"),
        ("遊戲結束 == 否", "game.over == false"),
        ("洞穴巨魔.位置 == 無", "troll.at == none"),
        ("洞穴巨魔的底座不是藍色", "troll.base != blue"),
        (
            "crypt.北 == 上鎖的門 and crypt.標記 == 搜刮完畢",
            "crypt.north == locked and crypt.marker == ransacked",
        ),
        ("戰鬥.小白 has 紅方藍方", "fight.munchkins has blue,red"),
        ("紅方的等級大於藍方的等級", "red.level > blue.level"),
        ("red.tags has 有毒,苟且", "red.tags has 有毒,苟且"),
    ],
)
def test_a_condition_is_read_in_either_language(state, typed, meant):
    assert str(parse_condition(typed, state)) == meant


@pytest.mark.parametrize("name", ["Tom and Jerry", "Bo has Cats", "a<b", "有或沒有", "無", "大於"])
def test_a_players_name_wins_over_a_keyword(state, name):
    condition = parse_condition(
        f"{name}.level > 1 and game.active == {name}", replace(state, names=("A", name))
    )
    assert str(condition) == "blue.level > 1 and game.active == blue"


@pytest.mark.parametrize(
    ("typed", "said"),
    [("黑方的等級大於1", "`黑方`"), ("紅方.身高 > 1", "`身高`"), ("紅方的等級是很高", "`很高`")],
)
def test_an_error_quotes_the_word_at_fault(state, typed, said):
    with pytest.raises(BadInput) as raised:
        parse_condition(typed, state)
    assert said in explain(raised.value, "zh-TW")


def test_a_card_may_be_called_or(state):
    state = replace(state, pack=replace(state.pack, items=(*state.pack.items, Item(id="or"))))
    condition = parse_condition("red.hand has or or red.level == 9", state)
    assert [[clause.value for clause in each] for each in condition.alternatives] == [[("or",)], [9]]
