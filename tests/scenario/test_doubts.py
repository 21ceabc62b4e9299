"""mq gives no ruling, and starts no game, from a file that it may have misread."""

import json
import warnings
from itertools import product
from pathlib import Path

import msgspec
import pytest

import mqcore
from mqcore.languages import LANGS
from mqcore.scenario.form.judging import judge_form
from mqcore.scenario.form.shape import Form
from mqcore.storage.packs.doubts import Tags, near_misses
from mqcore.storage.packs.load import built_in
from mqcore.testing.transcript import scenario_transcript
from tests.scenario.sketch import line_of, sketch, verdict_of

BOX = """\
[abilities.wizard]
kind = "class"
[monsters.harpy]
level = 6
treasures = 0
text = "+5 against Wizards"
"""
HARPY = """\
pack = "box.toml"
players.red = { level = 6, at = "crypt", table = ["wizard"] }
players.blue = {}
rooms.crypt.at = [1, 0]
monsters.harpy = { like = "harpy", at = "crypt" }
play.script = "red: fight [4 vs 3]"
"""
STAKE = """
[items.stake]
slot = "hand"
conditional = [{ if = "fight.monster-tags has undaed", bonus = 3 }]
"""
GHOUL = '[monsters.ghoul]\nlevel = 1\ntags = ["undead"]\n'
TWICE = '[options]\n"roam.refill" = true\nroam.refill = false\n'
SAYS = 'text = "It does something."'
LUTE = f'[items.lute]\nslot = "hand"\nonly = "bard"\n{SAYS}'


@pytest.fixture
def harpy(mq):
    Path("box.toml").write_text(BOX)
    Path("harpy.toml").write_text(HARPY)


def undecided(mq, *words):
    (record,) = json.loads(mq("judge", *words, "--json", status=1).stdout)["scenarios"]
    assert (record["passed"], record["verdicts"]) == (False, [])
    return record["undecided"]


def reasons(text):
    return [doubt.reason for doubt in verdict_of(text).undecided]


def test_a_text_in_a_pack_is_named_by_its_line_and_the_lines_offered_give_the_right_ruling(mq, harpy):
    (doubt,) = undecided(mq, "harpy.toml")
    assert (doubt["file"], doubt["line"], doubt["key"]) == ("box.toml", 6, "monsters.harpy.text")
    Path("box.toml").write_text(BOX.replace('text = "+5 against Wizards"', "\n".join(doubt["add"])))
    assert "Red loses the round, 10 to 14." in mq("judge", "harpy.toml").stdout
    assert "+5 against Wizards" in mq("cards", "harpy", "--pack", "box.toml").stdout


@pytest.mark.parametrize("lang", LANGS)
@pytest.mark.parametrize("form", [[], ["--markdown"], ["--html", "-"], ["--rules", "weber,rulebook"], ["."]])
def test_no_form_of_the_ruling_says_who_won(mq, harpy, form, lang):
    told = mq("judge", "harpy.toml", *form, "--lang", lang, status=1).stdout
    assert "box.toml:6" in told
    assert "fight.compare" not in told


def test_without_a_ruling_there_is_no_log_no_state_and_no_golden_file(mq, harpy):
    mq("judge", "harpy.toml", "--log", "out.jsonl", status=1)
    assert not Path("out.jsonl").exists()
    verdict = mqcore.judge("harpy.toml")
    assert (verdict.passed, verdict.undecided[0].line) == (False, 6)
    for part in ("state", "events"):
        with pytest.raises(mqcore.MqError, match="no ruling"):
            getattr(verdict, part)
    assert "box.toml:6" in scenario_transcript("harpy.toml").failures[1]


def test_a_game_still_plays_and_its_form_and_extract_keep_the_text(mq, harpy):
    game = mqcore.Game.new(pack="box.toml", real=True)
    game.do("red: play wizard")
    form = {
        "players": [{"seat": "red", "role": "fighter", "dice": [4]}, {"seat": "blue", "role": "near"}],
        "monsters": [{"card": "harpy", "dice": [3]}],
    }
    ((_, verdict),) = judge_form(msgspec.convert(form, Form), game.view("public"), "en").hearings
    assert [doubt.details["card"] for doubt in verdict.undecided] == ["harpy"]
    Path("box.toml").write_text(BOX.replace('"class"', '"class"\nflavour = "Hat."') + "[rooms.crypt]\n")
    mq("new", "game.jsonl", "--pack", "box.toml", "--seed", 1)
    mq("do", "game.jsonl", "go east")
    with pytest.warns(UserWarning, match="no ruling"):
        text = mqcore.extract("game.jsonl", start=0).text
    assert 'text = "+5 against Wizards"' in text
    assert 'flavour = "Hat."' in text


@pytest.mark.parametrize(
    ("script", "lines", "takes_part"),
    [
        ("red: fight [6 vs 1]", {"troll": SAYS}, True),
        ("red: fight [6 vs 1]", {"crypt": SAYS}, True),
        ("red: fight [6 vs 1]", {"tables": f"[house.ours]\n{SAYS}"}, True),
        ("red: fight [6 vs 1]", {"troll": f"uses.bribe = {{ {SAYS} }}"}, True),
        ("red: fight [6 vs 1]", {"troll": 'enhancers = [{ source = "odd", n = 1 }]'}, True),
        ("red: fight [6 vs 1]", {"red": 'table = ["odd"]'}, True),
        ("red: fight [6 6 6 vs 1]", {"red": 'table = ["odd"]'}, True),
        ("red: fight [6 vs 1]", {"red": 'table = ["lute"]', "tables": LUTE}, True),
        ("red: fight [1 vs 6]", {"red": 'hand = ["odd"]'}, False),
        ("red: fight [1 vs 6]", {"blue": 'table = ["odd"]'}, False),
        ("red: fight [1 vs 6]", {"tables": f"[monsters.imp]\nlevel = 1\n{SAYS}"}, False),
        ("red: fight [1 vs 6]", {"troll": 'text = " "'}, False),
        ("red: fight [1 vs 6]", {"troll": 'flavour = "It does something."'}, False),
        ("red: ask blue\nblue: accept", {"blue": 'table = ["odd"]'}, True),
        ("expect blue.strength == 1", {"blue": 'table = ["odd"]'}, True),
        ("expect blue.gold == 300", {"blue": 'table = ["odd"]'}, False),
        ("blue: play hex on red", {"blue": 'hand = ["hex"]'}, True),
        ("blue: equip odd\nexpect refused", {"blue": 'hand = ["odd"]', "play": 'turn = "red"'}, True),
    ],
)
def test_a_text_stops_a_ruling_just_when_its_card_takes_part(script, lines, takes_part):
    cards = f'[items.odd]\nslot = "head"\n{SAYS}\n[abilities.hex]\nkind = "curse"\n{SAYS}\n'
    text = sketch(script, **lines | {"tables": cards + lines.get("tables", "")})
    assert reasons(text) == ["pack.text"] * takes_part


def test_words_of_a_built_in_card_are_flavour_wherever_they_are_copied():
    words = "The monster is too polite to argue."
    assert verdict_of(sketch("red: fight [6 vs 1]", troll=f'text = "{words}"')).passed
    assert reasons(sketch("red: fight [6 vs 1]", troll=f'text = {{ en = "{words}", fr = "+3" }}')) == [
        "pack.text"
    ]


@pytest.mark.parametrize(
    ("words", "lines"),
    [
        ("+3 vs. bards. -1 to run away!", ['conditional = [{ class = "bard", bonus = 3 }]', "flee = -1"]),
        ("－２ against Elves", ['conditional = [{ race = "elf", bonus = -2 }]']),
        ("+4 against High Elves", ['conditional = [{ race = "elf", bonus = 4 }]']),
        ("對精靈 +3", ['conditional = [{ race = "elf", bonus = 3 }]']),
        ("+3 against bards, unless it is raining", []),
        ("+3 against poets", []),
    ],
)
def test_a_rule_is_offered_as_data_only_where_all_of_the_text_is_understood(words, lines):
    elf = '[abilities.elf]\nkind = "race"\nname = { en = "High Elf", zh-TW = "精靈" }'
    (doubt,) = verdict_of(sketch("red: fight [6 vs 1]", troll=f'text = "{words}"', tables=elf)).undecided
    assert doubt.add == (*lines, f'flavour = "{words}"')


def test_a_tag_that_is_one_slip_out_gets_no_ruling_until_it_is_mended_or_declared():
    def fight(stake=STAKE, **lines):
        return sketch(
            "red: fight [1 vs 1]", red='table = ["stake"]', troll='tags = ["undead"]', tables=stake, **lines
        )

    (doubt,) = verdict_of(fight()).undecided
    assert doubt.line == line_of(fight(), "undaed")
    assert "much like undead, which stands in monsters.troll.tags" in str(doubt)
    assert verdict_of(fight(STAKE.replace("undaed", "undead"))).state.player("red").level == 5
    for declared in (fight(top='tags = ["undaed"]'), fight(blue='tags = ["undaed"]')):
        assert verdict_of(declared).state.player("red").health == 3


def test_the_slip_may_be_in_the_tag_that_is_carried(mq):
    birds = (
        (STAKE + GHOUL + GHOUL.replace("ghoul", "ghast")).replace("undaed", "bird").replace("undead", "bird")
    )
    for slip, asking in (("undaed", STAKE.replace("undaed", "undead") + GHOUL), ("brid", birds)):
        text = sketch(troll=f'tags = ["{slip}"]', tables=asking)
        assert [doubt.line for doubt in verdict_of(text).undecided] == [line_of(text, slip)]
    Path("box.toml").write_text(STAKE.replace("fight.monster-tags has undaed", "self.tags has female"))
    assert "femle" in mq("new", "game.jsonl", "--pack", "box.toml", "--tag", "red=femle", status=2).stderr


@pytest.mark.parametrize(("asked", "carried"), [("undead", "不死"), ("不死", "undead")])
def test_a_tag_and_its_translation_are_not_taken_for_two_in_silence(asked, carried):
    tables = STAKE.replace("undaed", asked) + GHOUL.replace("undead", asked)
    assert reasons(sketch(troll=f'tags = ["{carried}"]', tables=tables)) == ["pack.tag-slip"]
    assert reasons(sketch(troll=f'tags = ["{carried}", "{asked}"]', tables=tables)) == []
    assert reasons(sketch(troll=f'tags = ["{carried}"]', tables=tables, top='tags = ["不死"]')) == []


def test_one_slip_is_a_letter_more_less_or_other_or_two_swapped():
    def slips(word):
        cuts = [(word[:at], word[at:]) for at in range(len(word) + 1)]
        changed = {
            left + letter + right[skip:] for left, right in cuts for letter in ("", *"abc") for skip in (0, 1)
        }
        return (changed | {left + right[1::-1] + right[2:] for left, right in cuts}) - {word}

    words = ["".join(letters) for n in (3, 4) for letters in product("abc", repeat=n)]
    for word in words:
        assert dict(near_misses(words, [word])).keys() == slips(word) & set(words)
    assert not dict(near_misses(["女性"], ["男性"]))


def test_the_built_in_packs_have_no_slip():
    assert [slip for pack in built_in() for slip in Tags(pack, {}).slips()] == []


def test_an_option_with_two_values_names_both_lines_and_with_one_is_no_doubt(mq):
    players = "[players.red]\n[players.blue]\n"
    Path("twice.toml").write_text(TWICE + players)
    assert "lines 2, 3" in undecided(mq, "twice.toml")[0]["message"]
    assert mq("judge", "-", input=TWICE.replace("true", "false") + players).stderr == ""


@pytest.mark.parametrize(
    ("condition", "reason"),
    [
        ("self.class == axe", "pack.no-class"),
        ("self.race == bard", "pack.no-race"),
        ("fight.monster-tags == troll", "pack.whole-list"),
        ("target.tags has troll", "pack.target-is-self"),
        ("self.class == bard", None),
        ("self.tags has female", None),
        ("target.level > 3", None),
    ],
)
def test_a_condition_that_cannot_mean_what_it_says_is_a_doubt(condition, reason):
    assert reasons(sketch(tables=STAKE.replace("fight.monster-tags has undaed", condition))) == [
        reason
    ] * bool(reason)


def test_placing_a_monster_of_ones_box_does_not_quietly_drop_its_rules(mq):
    Path("box.toml").write_text(
        BOX.replace("text = ", "conditional = [{ class = 'wizard', bonus = 5 }]\nflavour = ")
    )
    Path("harpy.toml").write_text(HARPY.replace('like = "harpy"', "level = 6, treasures = 0"))
    assert [doubt["add"] for doubt in undecided(mq, "harpy.toml")] == [['like = "harpy"']]
    Path("harpy.toml").write_text(HARPY.replace('like = "harpy"', 'level = 6, name = "A plain one"'))
    assert "10 to 9" in mq("judge", "harpy.toml").stdout


@pytest.mark.parametrize("pack", ["core", "deep", "box.toml"])
def test_nor_does_placing_one_that_is_built_in(mq, pack):
    Path("box.toml").write_text('extends = "core"')
    lich = f'pack = "{pack}"\nplayers.red = {{}}\nplayers.blue = {{}}\n[monsters.tax-lich]\nlevel = 16\n'
    Path("lich.toml").write_text(lich + 'at = "entrance"')
    assert [doubt["add"] for doubt in undecided(mq, "lich.toml")] == [['like = "tax-lich"']]


def test_placing_a_room_of_a_chosen_pack_does_not_quietly_make_it_bare(mq):
    Path("box.toml").write_text("[rooms.lab]\nbonus = 2")
    scenario = 'pack = "box.toml"\n[players.red]\nat = "lab"\n[players.blue]\n[rooms.lab]\nat = [1, 0]\n'
    Path("lab.toml").write_text(scenario)
    (doubt,) = undecided(mq, "lab.toml")
    Path("lab.toml").write_text(scenario + doubt["add"][0])
    assert mqcore.get(mqcore.judge("lab.toml").state, "red.strength") == 3


@pytest.mark.parametrize(
    ("pack", "line"), [(STAKE + GHOUL, 4), (TWICE, 3), ('[items.charm]\neffects = [{ do = "cancel" }]', 2)]
)
def test_a_pack_with_a_doubt_starts_and_changes_no_game_but_can_be_read(mq, pack, line):
    Path("base.toml").write_text(pack)
    Path("box.toml").write_text('extends = "base.toml"\n[items.rope]')
    mq("new", "old.jsonl", "--seed", 1)
    for words in (
        ["new", "new.jsonl", "--pack", "box.toml"],
        ["rebase", "old.jsonl", "-o", "new.jsonl", "--pack", "box.toml"],
        ["verify", "old.jsonl", "--pack", "box.toml"],
        ["define", "old.jsonl", "box.toml"],
    ):
        assert f"base.toml:{line}: " in mq(*words, status=2).stderr
    assert not Path("new.jsonl").exists()
    assert f"base.toml:{line}: " in mq("cards", "--pack", "box.toml").stderr


def test_a_card_that_replaces_the_doubtful_one_clears_the_doubt(mq):
    Path("base.toml").write_text(STAKE + GHOUL)
    Path("box.toml").write_text('extends = "base.toml"\n' + STAKE.replace("undaed", "undead"))
    assert mq("new", "game.jsonl", "--pack", "box.toml").stderr == ""


def test_a_tag_that_a_game_declares_is_no_slip_in_its_extracts_and_forms(mq):
    Path("box.toml").write_text('tags = ["undaed"]\n' + STAKE + GHOUL + "[rooms.crypt]")
    game = mqcore.Game.new(pack="box.toml", seed=1, players=2)
    game.do("red: go east")
    game.save("game.jsonl")
    with warnings.catch_warnings(action="error"):
        mqcore.extract("game.jsonl", "cut.toml", start=0)
        assert mqcore.judge("cut.toml").passed
    red = {"seat": "red", "role": "fighter", "table": ["stake"], "dice": [4]}
    form = {"players": [red, {"seat": "blue", "role": "near"}], "monsters": [{"card": "ghoul", "dice": [3]}]}
    assert judge_form(msgspec.convert(form, Form), game.view("public"), "en").hearings[0].verdict.passed
