"""`mq play --real`, and `undo` at either prompt."""

import re
from pathlib import Path

import pytest

import mqcore
from tests.manual.test_examples import ROOT, lang_of, matches

EMPTY = ("--real", "--players", "2")
REAL = (*EMPTY, "--pack", "core")
EXPLORE = "go east [dojo door wall passage dust-bunny blue]"


@pytest.fixture
def play(play):
    """What was shown, unwrapped."""
    return lambda *lines, **flags: " ".join(play(*lines, **flags).split())


def test_back_returns_a_question_and_then_drops_the_action(play):
    shown = play("go east", "dojo", "wall", "back", "上一步", "back", flags=REAL)
    assert (shown.count("Which room?"), "Nothing was done" in shown) == (2, True)
    assert mqcore.get("game.jsonl", "red.at") == "entrance"


@pytest.mark.parametrize(
    "command", ["help", "說明", "map", "why 3", "undo 3", "照桌上算", "save box.toml", "set red.level = 4"]
)
def test_a_word_of_the_prompt_is_never_taken_for_a_name(play, command):
    shown = play("go east", command, "Map Room", flags=REAL)
    assert shown.count("Which room?") == 2
    assert "Strength for munchkins here?" in shown or "Which is `Map Room`?" in shown


def test_an_unknown_verb_gets_the_hint_of_a_prompt_with_no_menu(play):
    assert play("dance", flags=REAL).count("Type what each player does") == 2


def test_a_broken_rule_is_named_and_the_table_can_overrule_it(play):
    shown = play(EXPLORE, "fight", "6", "6", "1", "set red.moves = 0", "go west", "overrule", flags=REAL)
    assert "Refused (move.cost)" in shown
    assert "set red.moves = 1" in shown
    assert mqcore.get("game.jsonl", "red.at") == "entrance"


def test_a_record_is_resumed_as_one_and_undone_without_a_reroll(play):
    play(EXPLORE, flags=REAL)
    assert "Chance of winning" in play("undo", flags=())
    assert mqcore.get("game.jsonl", "red.at") == "entrance"


def test_undo_takes_back_a_whole_line(play):
    play(EXPLORE, "fight", "1", "1", "6", "undo", "fight [6 6 vs 1]", flags=REAL)
    assert [mqcore.get("game.jsonl", path) for path in ("red.level", "red.health")] == [2, 4]


def test_a_box_is_typed_in_once(play, mq):
    shown = play("equip Horny Helmet", "head", "1", "define Horny Helmet", "", "", "600", flags=EMPTY)
    assert "save box.toml" in shown
    play("save Box.toml", flags=())
    Path("game.jsonl").unlink()
    flags = (*EMPTY, "--pack", "Box.toml")
    shown = play("equip horny helmet", "play Zorb", "race", "", "save Box.toml", flags=flags)
    assert (shown.count("What kind"), "Saved 2 cards" in shown) == (1, True)
    assert mqcore.find_cards("horny-helmet", "Box.toml")["items"][0]["value"] == 600
    assert set(mqcore.Game.new(real=True, pack="Box.toml").state.pack.deck_of) == {"horny-helmet", "zorb"}


def test_saving_tells_what_it_added_changed_and_left(play):
    box = Path("box.toml")
    box.write_text('[items.hat]\nslot = "head"\nbonus = 1\nvalue = 100\n')
    play("define hat", "", "2", "200", "play Zorb", "race", "1", flags=(*EMPTY, "--pack", box))
    box.write_text(box.read_text().replace("100", "300"))
    shown = play("save box.toml", flags=())
    assert "Added Zorb. Hat: `bonus` changes from 1 to 2." in shown
    assert "Hat: `value` stays 300, as box.toml has it, though this game has 200." in shown


def test_saving_never_replaces_the_log(play):
    play(flags=REAL)
    before = Path("game.jsonl").read_bytes()
    play("save game.jsonl", flags=())
    assert Path("game.jsonl").read_bytes() == before


def test_a_card_whose_effect_is_not_known_is_left_to_the_table(play):
    assert "mq knows no effect for Zorb" in play("play Zorb", "special", "", flags=REAL)


def test_undo_is_free_until_something_new_was_seen(position, play):
    position(red=["bandage"])
    shown = play("set red.health = 1", "play bandage", "undo")
    assert ("[y/N]" in shown, mqcore.get("game.jsonl", "red.health")) == (False, 1)


@pytest.mark.parametrize(("answer", "turn"), [("y", 1), ("", 3)])
def test_undo_past_the_bots_dice_asks_first_and_changes_the_seed(position, play, answer, turn):
    position()
    seed = mqcore.replay("game.jsonl").seed
    shown = " ".join(play("end", "undo", answer).split())
    assert "would be taken back: Red ends the turn. Blue rolls" in shown
    assert "cards to come will be different. Take it back?" in shown
    state = mqcore.replay("game.jsonl")
    assert (state.turn.number, state.seed != seed) == (turn, bool(answer))


def test_undo_of_a_look_at_a_hand_needs_consent(position, play):
    grab = '[abilities.grab]\nkind = "special"\neffects = [{ do = "steal", from = "hand" }]\n'
    position(red=["grab"], blue=["heirloom"], more=grab)
    assert "Blue must agree" in " ".join(play("play grab on blue", "undo", "", flags=()).split())
    assert mqcore.replay("game.jsonl").player("red").hand == ("heirloom",)


def test_undo_past_anothers_action_needs_their_consent(position, play):
    position()
    assert "Red must agree" in " ".join(play("end", "undo 0", "y", flags=()).split())
    assert mqcore.get("game.jsonl", "game.active") == "red"


SHORT = "play short.jsonl --real --pack core --seats red=Ann,blue=Bo --set setup.level=8 --set boss.level=12"
WHOLE_GAME = """\
...
Ann> equip bubble wrap
  15  Ann equips Bubble Wrap Mail.
Ann> play montage
...
Ann> play chicken soup
...
Ann> go north
  Which room? sick bay
    1 passage, 2 door, 3 locked door, 4 hidden door, 5 wall
  Its north side? passage
  Its east side? locked
  Its west side? wall
  Which monster? weekend
    1 Weekend Typhoon, 2 a new card
  Which is `weekend`? [Weekend Typhoon]
    1 red, 2 blue, 3 green, 4 yellow, 5 orange, 6 purple
  Monster die, for its base? green
...
Ann is to choose whose base the monster takes: Ann or Bo.
Ann> Ann
...
 @R Ann              level 9 + Bubble Wrap Mail 1 = 10
 1r Weekend Typhoon  level 15 = 15
    Munchkins 10 + 1 die, monsters 15 + 1 die
    Chance of winning this round: 0%
Ann> ask Bo treasure 2
...
Bo> decline
...
Ann> play I have to take this
...
Ann> play cardsharp
...
Ann> Bo: play potluck
...
Ann> end
...
  Monster die, for the monsters' move? orange
...
Bo> play molefolk
...
Bo> equip baguette
...
Bo> go east
  Which room? gift shop
...
  Its north side? passage hidden hidden
  Which monster? tax lich
...
  Monster die, for its base? blue
...
Bo> play off and on again
...
Bo> ask Ann treasure 2
...
Ann> accept
...
    Chance of winning this round: 215/216 (99.5%)
Bo> fight
  Bo rolls? 4
  Ann rolls? 6
  Tax Lich rolls? 6
...
          Bo: level 8 + Last Week's Baguette 1 + Molefolk 1 + die 4 = 14
          Ann: level 9 + Bubble Wrap Mail 1 + die 6 = 16
          Tax Lich: level 16 + die 6 = 22
...
Bo is to share out the spoils. Ann is owed 2 treasures.
...
Bo> give 2 to Ann
...
Bo> done
...
Bo> play stubbed toe on Ann
...
Bo> go west
  Which monster? queue-jumping centaur
...
Bo> ask Ann treasure 1
...
Ann> accept
...
Bo> fight [1 1 vs 4]
...
Bo and Ann win the game together!
"""
"""A game of two bots, as it is typed from what lay open on the table."""

GAMES = [
    (f"{command} --lang {lang_of(page)}", shown)
    for page in sorted(ROOT.glob("docs/**/real-table.md"))
    for command, shown in re.findall(r"```text\n\$ mq (.*)\n((?:.*\n)*?)```", page.read_text("utf-8"))
]


@pytest.mark.parametrize(("command", "shown"), GAMES, ids=[command for command, _ in GAMES])
def test_the_manuals_games_go_as_shown(mq, monkeypatch, command, shown):
    type_in(mq, monkeypatch, command, shown)


def test_a_whole_game_is_recorded_from_what_lay_open(mq, monkeypatch):
    type_in(mq, monkeypatch, SHORT, WHOLE_GAME)


def type_in(mq, monkeypatch, command, shown):
    lines = iter(shown.splitlines())

    def typist(prompt):
        print(prompt, end="")
        for line in lines:
            if line.startswith(prompt.rstrip()):
                return line[len(prompt) :]
        raise EOFError

    monkeypatch.setattr("builtins.input", typist)
    printed = mq(*command.split()).stdout
    assert matches(shown + "...\n", printed), printed
