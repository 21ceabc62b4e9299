"""Whatever mq prints, it can read."""

from random import Random

import pytest
from msgspec.structs import astuple, replace

from mqcli.terminal.play.menu import MenuEntry, label
from mqcore.languages import LANGS, alternatives, messages
from mqcore.model.cards import Item, MonsterCard, RoomCard
from mqcore.model.errors import BadInput
from mqcore.model.events import Seated
from mqcore.model.words import COLOURS, DIRECTIONS, LINK_KINDS, SEATS
from mqcore.notation.actions import USAGE, format_action, parse_action, with_seat
from mqcore.notation.keywords import split_keyword
from mqcore.notation.seats import parse_seat_list, parse_seats
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions
from mqcore.text.actions import action_sentence
from mqcore.text.errors import explain
from mqcore.text.names import seat_name
from mqcore.text.phrases import word
from tests.bots.games import opening


def read(typed, state):
    return format_action(parse_action(typed, state))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("紅方: 往東 [門 牆 走道 藍色]", "red: go east [door wall passage blue]"),
        ("紅方：往東【門牆上鎖的門暗門藍色】", "red: go east [door wall locked hidden blue]"),
        ("紅方往東走。", "red: go east"),
        ("藍方> 往 西 逃", "blue: flee west"),
        ("小明 擲骰", "blue: roll"),
        ("red: go 北", "red: go north"),
        ("往north", "red: go north"),
        ("打一輪[3 4對6]", "red: fight [3 4 vs 6]"),
        ("往東[洞穴巨魔紫色5]", "red: go east [troll purple 5]"),
        ("對洞穴巨魔打出「藥水」，轉成6", "red: play 藥水 on troll to 6"),
        ("打出 Egg on Toast on 藍方", "red: play egg on blue"),
        ("對紅方發動威能", "red: power"),
        ("請小明幫忙，給 2 張寶藏和 1,000 金幣", "red: ask blue treasure 2 gold 1000"),
        ("ask Blue, offering 1 treasure and 100 gold", "red: ask blue treasure 1 gold 100"),
        ("把藥水送給藍方", "red: give 藥水 to blue"),
        ("付給藍方100金幣", "red: pay 100 to blue"),
        ("拿藥水、egg升級", "red: buy-level 藥水 egg"),
        ("選橘色", "red: choose orange"),
        ("選入口", "red: choose entrance"),
        ("丟下？能力卡", "red: drop ?ability"),
        ("把 1 張未知的寶藏送給藍方", "red: give ?treasure to blue"),
        ("丟下一張能力卡", "red: drop ?ability"),
        ("選一張未知的牌", "red: choose ?"),
        ("give an unknown treasure to blue", "red: give ?treasure to blue"),
        ("交易：rest", "red: deal rest"),
        ("go east [damp crypt locked door]", "red: go east [crypt locked door]"),
    ],
)
def test_an_action_is_read_in_either_language(state, typed, meant):
    assert read(typed, state) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("往上", "`上` 不在可用的值之中"),
        ("打出藥水水", "藥水"),
        ("對洞穴巨人打出藥水", "洞穴巨魔"),
        ("把藥水", "`把 CARD 送給 SEAT`"),
        ("搜索 5", "`搜索 [5]`"),
        ("黑方：搜索", "沒有 `黑方` 這個座位"),
        ("往東[門 窗戶 牆]", "`窗戶`"),
        ("跳舞", "沒有 `跳舞` 這個行動"),
    ],
)
def test_a_malformed_action_in_chinese_says_what_is_wrong(state, typed, said):
    with pytest.raises(BadInput) as raised:
        parse_action(typed, state)
    assert said in explain(raised.value, "zh-TW")


@pytest.mark.parametrize("lang", LANGS)
def test_every_word_that_is_printed_is_read(state, lang):
    assert set(messages(lang, "verb")) == set(USAGE)
    for seat in SEATS:
        assert read(f"{seat_name(seat, lang)}: end", state) == f"{seat}: end"
        assert parse_seat_list(seat_name(seat, lang)) == (seat,)
    for side in DIRECTIONS:
        for typed in (word(side, lang), *alternatives(lang, f"typed.word-{side}")):
            assert read(f"go {typed}", state) == f"red: go {side}"
    for each in (*COLOURS, *LINK_KINDS):
        for typed in (word(each, lang), *alternatives(lang, f"typed.word-{each}")):
            if " " not in typed:  # `locked door` is two links.
                assert read(f"end [{typed}]", state) == f"red: end [{each}]"


@pytest.mark.parametrize("lang", LANGS)
def test_every_keyword_is_read(lang):
    keywords = [key.removeprefix("keyword-") for key in messages(lang, "typed") if key.startswith("keyword-")]
    for keyword in keywords:
        for typed in alternatives(lang, f"typed.keyword-{keyword}"):
            assert split_keyword(f"{typed} 42", keywords) == (keyword, "42")


@pytest.fixture(scope="module")
def awkward(state):
    """A game whose own names are, or hold, keywords."""
    pack = replace(
        state.pack,
        rooms=(*state.pack.rooms, RoomCard(id="門"), RoomCard(id="cell", name="Room 101")),
        monsters=(*state.pack.monsters, MonsterCard(id="orcs", name="Orcs on a Scooter", level=1)),
        items=(
            *state.pack.items,
            Item(id="gift", name="送給你的對聯"),
            Item(id="egg-on-rat"),
            Item(id="six", name="Up to 6"),
        ),
    )
    return replace(state, pack=pack)


@pytest.mark.parametrize(
    ("names", "typed", "meant"),
    [
        (("Ann", "Bo on Tour"), "play egg on toast on Bo on Tour to 2", "red: play egg on blue to 2"),
        (("Ann", "Bo to Go"), "give Road to Nowhere to Bo to Go", "red: give map to blue"),
        (("Ann", "Ann: A"), "Ann: A: end", "blue: end"),
        (("Ann", "Ann: A"), "Ann: end", "red: end"),
        (("Ann", "Bo [2]"), "Bo [2]: search [2]", "blue: search [2]"),
        (("Ann", "Old gold 5"), "ask Old gold 5 gold 100", "red: ask blue gold 100"),
        (("Ann", "🐱"), "🐱: end", "blue: end"),
        (("Ann", "Play"), "play: play egg on orcs on a scooter", "blue: play egg on orcs"),
        (("藍方", "Bo"), "藍方: end", "red: end"),
        (("Ann", "Green"), "Green: end", "blue: end"),
        (("Ann", "往東"), "往東：往東", "blue: go east"),
        (("Ann", "往東"), "往東走", "red: go east"),
        (("Ann", "Bo"), "把送給你的對聯送給Bo", "red: give gift to blue"),
        (("Ann", "Bo"), "play egg on rat", "red: play egg on rat"),
        (("Ann", "Bo"), "play Up to 6", "red: play six"),
        (("Ann", "Bo"), "go east [門 door Room 101 3]", "red: go east [門 door cell 3]"),
    ],
)
def test_a_games_own_name_wins_over_a_keyword(awkward, names, typed, meant):
    assert read(typed, replace(awkward, names=names)) == meant


def test_a_keyword_needs_no_space_and_yields_to_a_player(state):
    assert split_keyword("規則逃跑", ["rules"], state) == ("rules", "逃跑")
    assert split_keyword("mapping", ["map"], state) == (None, "mapping")
    assert split_keyword("Why Not: end", ["why"], replace(state, names=("Why Not", None)))[0] is None


def test_an_action_without_a_seat_is_that_of_whoever_is_asked(state):
    assert read(with_seat("交易：rest", "blue", state), state) == "blue: deal rest"
    assert read(with_seat("紅方擲骰", "blue", state), state) == "red: roll"


@pytest.mark.parametrize(
    "typed",
    [
        "red=Ann Lee;blue=Bo,green",
        "red=Ann Lee blue=Bo,green",
        "red = Ann Lee blue = Bo green",
        "紅方＝Ann Lee；藍＝Bo；綠色",
    ],
)
def test_seats_are_parted_as_people_part_them(typed):
    assert parse_seats(typed) == (Seated("red", "Ann Lee"), Seated("blue", "Bo"), Seated("green"))


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("red=mr green,blue", ["mr green", None]),
        ("red=Mr Green blue=Bo", ["Mr Green", "Bo"]),
        ("紅方=小明 藍方 綠方", ["小明", None, None]),
    ],
)
def test_a_colour_after_a_name_is_a_seat_only_where_it_looks_like_one(typed, names):
    assert [each.name for each in parse_seats(typed)] == names


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("red=Blue,blue=Red", "red cannot be called Blue"),
        ("red=Ann/blue=Bo,green", "Put a comma between seats"),
        ("紅方=小明藍方=小華,綠方", "Put a comma between seats"),
        ("red=Ann;bleu=Bo,green", "Did you mean blue?"),
    ],
)
def test_seats_that_would_be_misread_are_refused_with_the_cause(typed, said):
    with pytest.raises(BadInput) as raised:
        parse_seats(typed)
    assert said in explain(raised.value)


@pytest.mark.parametrize("lang", LANGS)
def test_every_entry_of_a_menu_can_be_typed_as_it_stands(legal, lang):
    for state, action in legal:
        typed = label(MenuEntry((action,)), state, lang)
        assert parse_action(with_seat(typed, action.seat, state), state) == action


def test_an_action_told_in_chinese_can_be_typed_as_it_stands(legal):
    for state, action in legal:
        assert parse_action(action_sentence(action, state, "zh-TW"), state) == action


@pytest.fixture(scope="module")
def legal():
    """From a game played at random, an action of each shape that was legal, with its state."""
    state, shapes, rng = opening("11", 4).state, {}, Random(1)
    for _ in range(600):
        offered = legal_actions(state)
        for action in offered:
            shapes.setdefault((action.verb, *map(bool, astuple(action))), (state, action))
        state = advance(state, rng.choice([each for each in offered if each.seat == state.waiting])).state
    assert len({action.verb for _, action in shapes.values()}) >= 20
    return list(shapes.values())
