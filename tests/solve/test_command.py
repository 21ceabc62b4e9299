"""`mq solve`, from files as people have them."""

import gzip
import json
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

import mqcore
from mqcore import Game
from mqcore.model import limits
from mqcore.text.solution import solution_blocks

TROLL = """
players.red = { level = 5, health = 2, at = "crypt", hand = ["potion"] }
players.blue = { hand = ["grease"] }
rooms.crypt.at = [1, 0]
monsters.troll = { level = 9, at = "crypt" }
items.potion = { when = "fight", effects = [{ do = "boost", n = 3 }] }
items.grease = { when = "fight", effects = [{ do = "boost", n = -2 }] }
"""
DRAGON = """
players.red = { level = 3, health = 1, at = "crypt", hand = ["potion", "smoke", "soup"] }
players.blue = {}
rooms.crypt.at = [1, 0]
monsters.dragon = { level = 14, at = "crypt", bad = [{ do = "kill" }] }
items.potion = { when = "fight", effects = [{ do = "boost", n = 3 }] }
items.smoke = { when = "fight", effects = [{ do = "escape" }] }
items.soup.effects = [{ do = "heal", n = 2 }]
"""
SUMMONING = TROLL.replace('["potion"]', '["horn"]').replace("level = 9", "level = 5") + (
    'items.horn.effects = [{ do = "summon" }]\n'
)


def written(text, *script, name="s.toml"):
    Path(name).write_text(text + f"play.script = {json.dumps(chr(10).join(script))}\n", encoding="utf-8")
    return name


@pytest.fixture
def solve(mq):
    return lambda *words, status=0: json.loads(mq("solve", *words, "--json", status=status).stdout)


def chances(record):
    return {each["action"]: each["chance"] for each in record["actions"]}


@pytest.mark.parametrize(
    ("flags", "chance"),
    [
        # With the potion Red needs to roll 2 more than the troll: 5/18 in each of two rounds.
        ([], "155/324"),
        (["--until", "round"], "5/18"),
        # Grease makes that 4 more, which is 1/12.
        (["--against", "blue"], "23/144"),
        (["--against", "blue", "--until", "round"], "1/12"),
        # Blue adds a level and a die, and greases the troll: two dice lose only to a die that is 2 higher.
        (["--with", "blue", "--until", "round"], "103/108"),
        (["--goal", "red.level == 6"], "155/324"),
        (["--goal", "獲勝", "--until", "一輪", "--against", "藍方"], "1/12"),
        (["--rules", "rulebook"], "5/18"),
        (["--set", "fight.compare=at-least", "--until", "round"], "5/12"),
    ],
)
def test_the_chance_is_exact(solve, flags, chance):
    record = solve(written(TROLL), *flags)
    assert (record["exact"], record["chance"], record["low"], record["high"]) == (
        True,
        chance,
        chance,
        chance,
    )
    assert record["actions"][0]["chance"] == chance


def test_the_way_out_comes_first(mq, solve):
    record = solve(written(DRAGON), "--goal", "survive")
    assert (record["chance"], record["plan"]) == ("1", [["Play Smoke."]])
    assert record["actions"][0]["action"] == "red: play smoke"
    assert chances(record)["red: flee west"] == "1/3"


def test_no_is_said_and_is_status_1(mq, solve):
    assert solve(written(DRAGON), status=1)["chance"] == "0"
    assert "No. There is no way" in mq("solve", "s.toml", status=1).stdout
    assert "不能" in mq("solve", "s.toml", "--lang", "zh-TW", status=1).stdout


def test_the_first_actions_are_those_that_moves_lists(mq, solve):
    mq("judge", written(TROLL), "--log", "s.jsonl")
    listed = mq("moves", "s.jsonl", "--seat", "red").stdout.splitlines()
    assert {*chances(solve("s.jsonl"))} == {each for each in listed if not each.endswith(("1", "100"))}


def test_a_first_action_is_rated_as_taken_though_an_ally_could_save_it(solve):
    record = solve(
        written(TROLL, "red: play potion", "red: roll [3 vs 3]"), "--with", "blue", "--until", "round"
    )
    assert record["plan"] == [["Have Blue play Grease on Troll, then resolve the round."]]
    assert (chances(record)["blue: play grease on troll"], chances(record)["red: resolve"]) == ("1", "0")


def test_there_is_a_plan_against_a_rival(solve):
    plan = solve(written(TROLL), "--against", "blue")["plan"]
    assert plan[0][1] == "If you are 1 short, play Potion, then resolve the round."


def test_a_fight_that_the_script_has_played_out_is_pointed_back_to(mq):
    written('pack = "none"' + TROLL, "red: fight [1 vs 6]", "red: fight [1 vs 6]")
    assert mq("solve", "s.toml", "--seat", "red", status=1).stdout.startswith("The script's fight is over")
    assert "is over" not in mq("solve", "s.toml@0").stdout


def test_an_ally_who_cannot_join_is_said_not_to(mq):
    text = TROLL.replace("[1, 0]", "[2, 0]\nrooms.hall.at = [1, 0]").replace(
        "blue = {", 'blue = { name = "Bo",'
    )
    assert "Bo cannot join the fight" in mq("solve", written(text), "--with", "bo").stdout
    assert "cannot join" not in mq("solve", written(TROLL), "--with", "blue").stdout


def test_no_round_is_lost_for_nothing(solve):
    text = DRAGON.replace("health = 1", "health = 3").replace(', "smoke", "soup"', "")
    assert solve(written(text), "--goal", "survive")["plan"][0] == ["Try to flee west."]


def test_a_seat_outside_the_fight_may_wait(solve):
    record = solve(written(TROLL, "red: play potion"), "--seat", "blue", "--goal", "red.level < 6")
    assert (record["chance"], record["actions"][0]["action"]) == ("121/144", None)
    assert record["plan"][0][0] == "Let Red roll the dice."


def test_a_scenario_is_solved_after_its_script_or_at_an_event(mq, solve):
    written(TROLL, "red: fight [1 vs 6]", "expect red.health == 99", "red: roll [4 vs 2]")
    assert [solve(f"s.toml{at}")["chance"] for at in ("", "@0", "＠０")] == ["1", "155/324", "155/324"]
    end = solve("s.toml")["seq"]
    assert solve(f"s.toml@{end - 2}")["chance"] == "5/18"
    assert "no event 99" in mq("solve", "s.toml@99", status=2).stderr


def test_a_log_is_solved_at_the_last_whole_action(mq, solve):
    mq("judge", written(TROLL, "red: fight [1 vs 6]"), "--log", "s.jsonl")
    end = solve("s.jsonl")["seq"]
    assert [solve(f"s.jsonl{at}")["chance"] for at in ("", "@0")] == ["5/18", "155/324"]
    assert f"Nobody can act at event {end - 1}" in mq("solve", f"s.jsonl@{end - 1}").stderr


@pytest.mark.parametrize(
    "save", [str.encode, lambda text: text.encode("utf-16"), lambda text: gzip.compress(text.encode())]
)
def test_a_file_is_known_by_what_it_holds(mq, solve, save):
    mq("judge", written(TROLL), "--log", "s.jsonl")
    for name in ("s.toml", "s.jsonl"):
        Path("saved.txt").write_bytes(data := save(Path(name).read_text(encoding="utf-8")))
        assert solve("saved.txt")["chance"] == "155/324"
        assert "155/324" in mq("solve", "-", "--json", input=data).stdout


def test_the_seed_is_never_read(solve):
    assert solve(written('seed = "1"' + TROLL)) == solve(written('seed = "2"' + TROLL))


def test_a_view_tells_nothing_of_another_hand(mq):
    told = []
    for card in ("grease", "potion"):
        text = TROLL.replace('["grease"]', f'["{card}"]').replace(
            "items.potion = {", "items.potion = { copies = 2,"
        )
        mq("judge", written(text), "--log", "s.jsonl", "--force")
        told.append(
            [
                mq("solve", "s.jsonl", "--as", viewer, *flags, status=None).output
                for viewer in ("red", "public")
                for flags in (
                    [],
                    ["--json"],
                    ["--against", "blue"],
                    ["--seat", "blue"],
                    ["--goal", "blue.hand has grease"],
                )
            ]
        )
    assert told[0] == told[1]
    assert "155 times in 324" in told[0][0]
    assert "hidden from red" in told[0][2]


def test_twin_games_look_alike_to_one_who_cannot_tell_them_apart():
    game = Game.new(players=3, seed="twins", pack="deep")
    game.auto(turns=9)
    fights = [group.after for group in game.history.groups() if group.after.fight and not group.after.choice]
    for state in fights[::6]:
        twin = mqcore.sample(Game(state).view(state.waiting), Random(1))
        assert twin.players != state.players
        one, other = (mqcore.solve(each, viewer=state.waiting, effort=0.02) for each in (state, twin))
        assert one == other


def test_a_hidden_hand_of_its_own_leaves_only_a_least_chance(mq, solve):
    record = solve(written(TROLL), "--as", "blue")
    assert (record["chance"], record["low"], record["high"]) == (None, "71/1296", "1")
    assert "hidden from this view" in mq("solve", "s.toml", "--as", "blue").stdout


def test_an_unknown_card_is_said_not_to_be_played(mq):
    assert "Red holds 1 unknown card" in mq("solve", written(TROLL.replace('["potion"]', '["?"]'))).stdout


def test_bounds_are_true_when_the_work_runs_out(mq, solve, monkeypatch):
    exact = Fraction(solve(written('pack = "core"' + SUMMONING))["chance"])
    monkeypatch.setattr(limits, "SOLVE_WORK", 1_000)
    monkeypatch.setattr(limits, "SOLVE_MORE_WORK", 0)
    record = solve("s.toml")
    assert (record["exact"], record["chance"]) == (False, None)
    assert 0 < Fraction(record["low"]) < exact <= Fraction(record["high"])
    assert "The search did not finish." in mq("solve", "s.toml").stdout
    assert solve("s.toml", "--effort", "100")["chance"] == str(exact)


@pytest.mark.parametrize(
    ("level", "chance", "said"),
    [
        (5, "95/144", "Yes, 95 times in 144 (66%) with the best play that leaves Horn unplayed."),
        (11, "0", "There is no way that leaves Horn unplayed."),
    ],
)
def test_where_a_summons_is_too_much_to_search_the_chance_without_it_is_exact(
    mq, solve, monkeypatch, level, chance, said
):
    text = 'pack = "deep"' + SUMMONING.replace("level = 5, at", f"level = {level}, at")
    bare = written(text.replace('["horn"]', "[]"), name="bare.toml")
    assert solve(bare, status=int(chance == "0"))["chance"] == chance
    monkeypatch.setattr(limits, "SOLVE_WORK", 1_000)
    monkeypatch.setattr(limits, "SOLVE_MORE_WORK", 0)
    record = solve(written(text))
    assert (record["exact"], record["low"]) == (False, chance)
    assert said in " ".join(mq("solve", "s.toml").stdout.split())


@pytest.mark.parametrize(("low", "said"), [("95/144", "65.9%"), ("1/15000", "0.006%"), ("1/2", "50%")])
def test_a_least_chance_is_rounded_down_but_not_to_nothing(solve, low, said):
    best = replace(mqcore.solve(written(TROLL)), low=Fraction(low), high=Fraction(1))
    assert f"Yes, at least {said} of the time" in str(
        to_builtins([*solution_blocks(best, "en")], enc_hook=str)
    )


def test_progress_is_told_of_a_long_search():
    game, told = Game.new(players=3, seed="1"), []
    assert not mqcore.solve(game, effort=0.05, on_progress=told.append).exact
    assert told == sorted(told)
    assert 0 < told[0] < told[-1] <= 1


def test_a_sure_way_to_live_is_found_in_a_whole_turn():
    best = mqcore.solve(Game.new(players=3, seed="1"), goal="survive", effort=0.05)
    assert (best.chance, mqcore.format_action(best.actions[0].action)) == (1, "red: end")


@pytest.mark.parametrize(
    ("text", "script", "why", "add"),
    [
        (TROLL, ["red: roll"], "more than one position", "red: roll ["),
        (
            TROLL.replace("level = 9,", 'level = 9, text = "+3 against wizards",'),
            [],
            "text of troll",
            "flavour",
        ),
        (
            TROLL.replace("items.potion = {", 'items.potion = { text = "Doubled underground",'),
            [],
            "text of potion",
            "flavour",
        ),
        (SUMMONING, [], "which monster", 'pack = "none"'),
    ],
)
def test_there_is_no_ruling_on_what_may_be_misread(mq, solve, text, script, why, add):
    record = solve(written(text, *script), status=1)
    assert (record["chance"], record["exact"], record["actions"]) == (None, False, [])
    assert why in record["undecided"][0]["message"]
    assert add in "".join(record["undecided"][0]["add"])
    assert "There is no ruling" in mq("solve", "s.toml", status=1).stdout


def test_a_text_in_a_log_is_a_doubt_only_where_its_card_could_be_played(mq, solve):
    mq(
        "judge",
        written(TROLL.replace("items.grease = {", 'items.grease = { text = "Slippery",')),
        "--log",
        "s.jsonl",
    )
    assert solve("s.jsonl")["chance"] == "155/324"
    assert "text of grease" in solve("s.jsonl", "--against", "blue", status=1)["undecided"][0]["message"]


def test_our_monsters_are_no_doubt_where_the_answer_does_not_hang_on_them(solve):
    assert (
        solve(
            written(
                SUMMONING.replace("level = 5, health", "level = 1, health").replace("level = 5", "level = 20")
            ),
            status=1,
        )["chance"]
        == "0"
    )


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--goal", "surive"], "survive"),
        (["--goal", "red.levle > 3"], "level"),
        (["--seat", "green"], "green"),
        (["--with", "green"], "green"),
        (["--with", "blue", "--against", "blue"], "both"),
        (["--against", "red"], "both"),
        (["--effort", "0"], "--effort"),
    ],
)
def test_a_bad_question_is_refused(mq, flags, message):
    assert message in mq("solve", written(TROLL), *flags, status=2).stderr


def test_a_script_that_stops_has_no_end_to_solve_from(mq):
    assert "s.toml:8" in mq("solve", written(TROLL, "blue: roll"), status=2).stderr
