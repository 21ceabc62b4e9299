"""`mq play` with its input piped in."""

import re
from pathlib import Path

import pytest

from mqcli.terminal.play.keyboard import Terminal
from mqcore import get
from mqcore.game.logged import LoggedGame, MovedOn, do
from mqcore.model.actions import End
from mqcore.storage.log.reader import Log
from mqcore.text.offers import percent


def test_the_screen_has_the_map_the_sheets_and_what_each_card_does(position, play):
    position(red=["potion", "bandage"])
    shown = play()
    assert re.search(r"Entrance.*Crypt", shown)
    assert re.search(r"@R Red +4 +4/4 +3/3 +4 +300", shown)
    assert re.search(r"\d play Bandage\.\.\. .*heal 1 Health", shown)
    assert re.search(r"- Potion .*\+9 to a munchkin or monster", shown)


def test_a_fight_shows_both_sums_and_the_exact_chance(position, play):
    position(red=["potion"], script="go east")
    shown = play("play potion on troll", flags=())
    assert "Munchkins 4 + 1 die, monsters 4 + 1 die" in shown
    assert "5/12 (41.7%)" in shown
    assert "Chance of winning this round: 0%" in shown


def test_a_chance_is_never_rounded_to_a_certainty():
    assert [percent(each) for each in (0, 1e-5, 0.5, 1 - 1e-5, 1)] == ["0%", "<0.1%", "50%", ">99.9%", "100%"]


def test_a_card_is_one_entry_that_opens_its_targets_and_then_the_faces(position, play):
    position(red=["loaded-die"], script="go east\nroll [1 vs 3]")
    shown = play("26", "1", "６")
    assert "26 play Loaded Die..." in shown
    assert "1 play Loaded Die on Red..." in shown
    assert re.search("4 play Loaded Die on Red to 4 +then munchkins win", shown)
    assert "Red's first die is turned to 6" in shown


def test_a_refusal_gives_its_rule_and_asks_again(position, play):
    position()
    shown = play("search", "99", "hlep", "pass", "go east")
    assert "Refused (setup.start)" in shown
    assert re.search("Ruling +The Entrance is at", shown)
    assert "There is no 99" in shown
    assert "Did you mean help?" in shown
    assert "you cannot pass" in shown
    assert "Red goes east" in shown


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("help", "Tab completes"),
        ("why", "setup.start|fight.start"),
        ("why 99", "ends at"),
        ("why go east", "fight.locked"),
        ("rules fight.compare", "A tie"),
        ("rules zzzz", "zzzz"),
        ("cards troll", "Level 4 monster"),
        ("map", "Crypt"),
        ("sheets", "Munchkin +Level"),
        ("hand", r"Potion \(potion\)"),
        ("story", "Red spends 1 Move"),
        ("moves", "play Potion on Troll"),
    ],
)
def test_a_look_up_answers_and_changes_nothing(position, play, line, expected):
    position(red=["potion"], script="go east")
    before = Path("game.jsonl").read_bytes()
    assert re.search(expected, play(line).split("Red> ")[1])
    assert Path("game.jsonl").read_bytes() == before


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("blue: play potion", "A bot plays blue"),
        ("go east 【6】", "all chance comes from the seed"),
        ("go north [heirloom]", "all chance comes from the seed"),
    ],
)
def test_a_person_neither_acts_for_a_bot_nor_chooses_chance(position, play, line, expected):
    position(red=["potion"], blue=["heirloom"])
    before = Path("game.jsonl").read_bytes()
    assert expected in play(line)
    assert Path("game.jsonl").read_bytes() == before


def test_no_look_up_names_a_bots_card_from_a_scenario(position, play):
    position(blue=["heirloom"])
    shown = play(
        "sheets",
        "hand",
        "cards",
        "cards heirlom",
        "play heirlom",
        "why 0",
        "story 0",
        "why blue: drop heirlom",
    )
    assert "heirloom" not in shown.lower()


def test_bots_draws_stay_hidden_in_the_story_and_in_why(mq, play):
    mq("new", "game.jsonl", "--players", "2", "--seed", "7")
    state = Log("game.jsonl").state()
    secret = set(state.player("blue").hand) - set(state.player("red").hand)
    shown = play("story 0", "sheets", *(f"why {seq}" for seq in range(state.seq + 1)))
    assert "Blue draws a treasure" in shown
    assert secret
    assert [card for card in secret if state.pack.card[card].name.en in shown] == []


@pytest.mark.parametrize(
    ("hand", "lines", "asked"),
    [
        ([], [], []),
        (["bandage", "heirloom"], [], []),
        (["potion"], [], ["resolve"]),
        (["anvil"], [], ["roll"]),
        (["anvil", "potion"], [], ["roll", "resolve"]),
        (["bandage"], ["always"], ["roll", "resolve"]),
    ],
)
def test_a_person_is_asked_only_when_it_could_matter(position, play, hand, lines, asked):
    position(red=hand)
    first_round = re.split("Blue (?:wins|loses) the round", play(*lines, "end", "", "pass"))
    assert len(first_round) > 1
    assert re.findall(r"Blue is about to (\w+)", first_round[0]) == asked


@pytest.mark.parametrize(
    ("dice", "is_asked"), [("4 vs 1", True), ("5 vs 1", False), ("1 vs 3", True), ("1 vs 4", False)]
)
def test_a_card_too_weak_to_turn_the_round_brings_no_question(position, play, dice, is_asked):
    # Red and the troll are level before the dice, so +3 undoes a lead of 3, or a lag of 2.
    position(blue=["tonic"], script=f"go east\nroll [{dice}]")
    first_round = re.split("Red (?:wins|loses) the round", play(flags=("--bots", "red")))[0]
    assert ("Step in, Blue?" in first_round) == is_asked


def test_skip_passes_for_the_whole_fight(position, play):
    position(red=["anvil", "potion"])
    fight, _ = play("end", "skip").split("Troll is killed")
    assert fight.count("Step in") == 1


def test_a_fighter_thinks_again_when_someone_steps_in_after_the_roll(position, play, mq):
    position(blue=["potion"], script="go east")
    shown = play("fight", "", "blue", "play potion on troll", flags=())
    assert "Red: resolve? Not done. Someone got in first" in shown
    assert "resolves" not in mq("log", "game.jsonl").stdout


def test_bots_alone_play_the_game_that_auto_does(mq, play):
    flags = ("--players", "2", "--seed", "3", "--set", "setup.level=9", "--set", "boss.level=1")
    shown = play(flags=("--bots", "red,blue", *flags))
    mq("new", "twin.jsonl", *flags)
    mq("auto", "twin.jsonl")
    assert Path("game.jsonl").read_bytes() == Path("twin.jsonl").read_bytes()
    assert not re.search("draws the (treasure|ability card)", shown)


@pytest.mark.parametrize("flags", [("--bots", "yellow", "--players", "2"), ("--bots", "blue", "--bot", "x")])
def test_a_mistake_in_the_bots_leaves_no_log(mq, flags):
    mq("play", "game.jsonl", *flags, status=2)
    assert not Path("game.jsonl").exists()


def test_what_another_writer_adds_is_kept_and_shown(position, play, mq, monkeypatch):
    position()
    read = Terminal.read

    def read_slowly(*arguments):
        monkeypatch.setattr(Terminal, "read", read)
        do("game.jsonl", "go east")
        return read(*arguments)

    monkeypatch.setattr(Terminal, "read", read_slowly)
    shown = play("end")
    assert "Something else has written to the log" in shown
    assert "Red goes east" in shown
    assert "ends the turn" not in mq("log", "game.jsonl").stdout


def test_an_action_decided_on_a_stale_game_is_not_saved(position, mq):
    position()
    game = LoggedGame("game.jsonl")
    mq("do", "game.jsonl", "go east")
    written = Path("game.jsonl").read_bytes()
    with pytest.raises(MovedOn):
        game.do(End("red"))
    assert Path("game.jsonl").read_bytes() == written
    assert game.state == Log("game.jsonl").state()


def test_a_helper_who_answers_a_bots_roll_with_flight_flees(position, play, mq):
    position(script="end\nset blue.level = 1\nblue: ask red\nred: accept")
    shown = play("flee west")
    assert "Step in, Red?" in shown
    assert mq("log", "game.jsonl").stdout.count("Red tries to flee") == 1
    assert "Red tries to flee" in shown.split("Red> ")[1].splitlines()[1]


CURSE = '[abilities.hex]\nkind = "curse"\neffects = [{ do = "levels", n = -1 }]\n'


def test_a_hint_is_the_experts_action_ready_to_type(position, play):
    position(script="go east\nroll [6 vs 1]")
    assert "The expert would choose: resolve" in play("hint")


def test_a_number_typed_twice_does_nothing_else(position, play, mq):
    position()
    assert "There is no 2 just now" in play("2", "2")
    assert mq("get", "game.jsonl", "red.at").stdout == "crypt\n"


@pytest.mark.parametrize(
    ("lines", "levels"),
    [(["26", "1"], "4 5"), (["26", "2", ""], "4 6"), (["play hex", "2"], "4 6"), (["play hex", "是"], "3 6")],
)
def test_a_curse_falls_on_its_own_player_only_after_a_yes(position, play, mq, lines, levels):
    position(red=["hex"], more=CURSE)
    play(*lines)
    assert [
        mq("get", "game.jsonl", f"{seat}.level").stdout.strip() for seat in ("red", "blue")
    ] == levels.split()


@pytest.mark.parametrize(("health", "is_warned"), [(1, True), (2, False)])
def test_a_round_that_could_kill_is_warned_of(position, play, health, is_warned):
    position(script=f"set red.health = {health}\ngo east")
    shown = play()
    assert ("losing this round could kill you" in shown) == is_warned
    assert ("failing could kill you" in shown) == is_warned


def test_anothers_turn_is_a_few_lines_and_the_story_has_the_rest(position, play):
    position()
    _, told, detail, _ = play("end", "story").split("Red> ")
    assert re.search(r"Turn 2: Blue +Blue fights Troll\.", told)
    assert "rolls" not in told
    assert re.search(r"Blue rolls \d", detail)


def test_a_rival_about_to_win_is_announced(position, play):
    position(
        red=["hex"], more="boss.level = 1\n" + CURSE, script="set blue.level = 10\nset blue.at = entrance"
    )

    shown = play("end")
    assert "At level 10, with only the Boss left to beat: Blue" in shown
    assert "If this fight is won, the game goes to Blue!" in shown


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_the_prompts_own_words_are_read_in_either_language(position, play, lang):
    position(red=["potion"])
    flags = ("--bots", "blue", "--lang", lang)
    english = play("help", "map", "rules flee", "why search", "always", "quit", "end", flags=flags)
    chinese = play("說明", "地圖", "規則flee", "為什麼搜索", "每次都問", "離開", "end", flags=flags)
    assert re.sub("> .*", "", english) == re.sub("> .*", "", chinese)


BERSERK = """
[abilities.rager]
kind = "class"
uses.berserk = { cost = [{ do = "gold", n = -100 }], effects = [{ do = "boost", n = 9 }], when = "fight" }
[items.wish]
effects = [{ do = "choose", who = "self", between = { rich = [{ do = "gold", n = 500 }], no = [] } }]
"""


def test_a_use_is_offered_with_its_cost_and_can_turn_anothers_fight(position, play):
    position(red=["rager"], more=BERSERK, script="play rager")
    shown = play("end", "use berserk on troll")
    assert re.search(r"use Berserk\.\.\. +.*100 gold", shown)
    assert "Step in, Red?" in shown
    assert "Red parts with 100 gold" in shown


def test_a_choice_between_rows_says_what_each_does(position, play):
    position(red=["wish"], more=BERSERK)
    assert re.search(r"choose Rich +.*500 gold", play("play wish"), re.IGNORECASE)


def test_the_table_can_overrule_at_the_prompt_but_not_probe_a_hand(position, play, mq):
    position(blue=["heirloom"])
    assert "Only its owner" in play("set blue.hand = none", "set blue.level = 2")
    assert mq("get", "game.jsonl", "blue.level").stdout == "2\n"


@pytest.mark.parametrize(("answer", "says_so"), [("", True), ("pass", False)])
def test_after_two_bare_enters_the_question_says_that_enter_now_waits(position, play, answer, says_so):
    position(red=["anvil", "potion"])
    shown = play("end", answer, answer, "set troll.at = crypt", "set blue.at = crypt", "end")
    questions = [each for each in shown.split("Red> ") if "Step in" in each]
    assert ["Enter now passes" in each for each in questions[:3]] == [False, False, says_so]


@pytest.mark.parametrize("answer", ["選付錢（pay）", "選付錢", "choose pay"])
def test_a_row_is_chosen_as_the_menu_shows_it(position, play, answer):
    position(red=["wish"], more=BERSERK.replace("rich", "pay"))
    assert "選付錢（pay）" in play("play wish", answer, flags=("--lang", "zh-TW"))
    assert get("game.jsonl", "red.gold") == 800


def test_twin_games_look_the_same_to_one_who_cannot_see_what_differs(position, play):
    shown = []
    for secret in ("heirloom", "shield"):
        more = CURSE + '[items.shield]\nwhen = "cursed"\neffects = [{ do = "cancel" }]\n'
        position(red=["hex", "potion"], blue=[secret], more=more, script="go east")
        shown.append(play("26", "", "27", "", "moves", "", "hand", "story 0", "roll"))
    assert shown[0] == shown[1]
    assert "play Hex on Blue" in shown[0]


def test_trades_take_two_numbers_of_the_menu_however_many_cards_are_held(position, play):
    position(red=["heirloom", "tonic"], more="deal.trade = true\n")
    shown = play("27", "2", "28", "1")
    assert "27 give a card..." in shown
    assert get("game.jsonl", "blue.hand") == ("tonic",)
    assert get("game.jsonl", "blue.gold") == 400
