"""What the keys of `mq step` do, against the commands that answer the same questions."""

import json
from pathlib import Path
from random import Random

import pytest
from wcwidth import wcswidth

import mqcore
from mqcli.terminal.console import pane, plain
from tests.history.games import fight_log, save
from tests.log.games import small_game

CORPUS = Path(__file__).parents[1] / "log" / "corpus"
LOSS = "event.rule == fight.loss and fight.monsters has mime-ghost"


def stops(person, key):
    """Every place that the key leads to, until it leads nowhere."""
    found = [person.at]
    while person.press(key) != found[-1]:
        found.append(person.at)
    return found[1:]


def page(person):
    with pane(80):
        return "".join(
            f"{line if isinstance(line, str) else plain(line)}\n" for line in person.controls.page()
        )


@pytest.mark.parametrize(("keys", "kind"), [("][", "turn_started"), ("fF", "fight_started")])
def test_turns_and_fights_are_stepped_by_their_starts(person, game, keys, kind):
    red, starts = person(game), [event.seq for event, _ in mqcore.story(game, types=[kind])]
    assert stops(red, keys[0]) == starts
    assert "There is no later" in red.screen()
    assert stops(red, keys[1]) == starts[-2::-1]


def test_actions_are_stepped_by_their_ends(person, game):
    red, ends = person(game), [group.last for group in mqcore.Game.load(game).history.groups()]
    assert stops(red, "right") == ends
    assert stops(red, "left") == [*ends[-2::-1], 0]
    assert [person(game, at=680).press(key) for key in ("left", "right", "up", "down")] == [
        678,
        681,
        679,
        681,
    ]


@pytest.mark.parametrize(("typed", "seq"), [("1,000", 1000), ("４２", 42), ("t1", 19), ("turn 0", 0)])
def test_go(person, game, typed, seq):
    red = person(game, at=5)
    assert (red.ask("g", typed), red.at) == ("", seq)


@pytest.mark.parametrize(
    ("typed", "said"), [("1444", "1443"), ("t26", "0 to 25"), ("x", "`x`"), ("-1", "-1")]
)
def test_go_nowhere(person, game, typed, said):
    red = person(game, at=5)
    assert (said in red.ask("g", typed), red.at) == (True, 5)


@pytest.mark.parametrize(
    "condition",
    [
        "any.health < 4",
        "red.strength >= 9",
        "event.verb == flee",
        "game.seq == 256",
        "before.red.level < red.level",
    ],
)
def test_running_either_way_stops_where_find_does(person, game, condition):
    red, wanted = (
        person(game),
        [match.event.seq for match in mqcore.find(game, condition, every=True).matches],
    )
    red.ask("u", condition)
    assert [red.at, *stops(red, "n")] == wanted
    assert f"after event {wanted[-1]}" in red.controls.message
    red.press("end")
    red.ask("U", "")
    assert [red.at, *stops(red, "N")] == wanted[::-1]


def test_a_watch_changes_where_blame_says(person, game):
    red = person(game)
    wanted = {
        change.event.seq
        for path in ("red.strength", "blue.hand")
        for change in mqcore.blame(game, path).changes
    }
    red.ask("w", "red.strength"), red.ask("w", "藍方的手牌")
    assert stops(red, "c") == sorted(wanted)
    assert stops(red, "C") == sorted(wanted)[-2::-1]
    red.ask("w", "blue.hand")
    assert [str(path) for path in red.debugger.watches] == ["red.strength"]


@pytest.mark.parametrize(("lang", "words"), [("en", "heckling  PARROT"), ("zh-TW", "喝倒采的鸚鵡")])
def test_the_story_is_searched_as_it_is_told(person, game, lang, words):
    red, told = person(game, lang=lang), " ".join(words.lower().split())
    wanted = [m.event.seq for m in mqcore.story(game) if told in mqcore.describe(m, lang=lang).lower()]
    red.ask("/", words)
    assert [red.at, *stops(red, "n")] == wanted


def test_a_long_search_can_be_stopped(person, game, monkeypatch):
    monkeypatch.setattr("mqcli.terminal.step.controls._MOMENT_SECONDS", -1)
    controls = person(game).controls
    controls.press("u"), controls.type("game.over == true"), controls.press("enter")
    assert "near event 256" in controls.message
    controls.press("q")
    assert (controls.running, controls.is_done, controls.debugger.track.at) == (None, False, 0)


def test_the_manuals_question(person, game, mq, snapshot):
    red = person(game, at=20)
    red.ask("u", LOSS)
    assert red.screen() == snapshot(name="80x24")
    assert red.screen(150, 45) == snapshot(name="150x45")
    red.press("y")
    assert page(red) == mq("why", game, 681).stdout
    assert red.press("left", "left") == 674
    red.ask("t", "resolve")
    assert "> 684    The fight is won." in red.screen()
    red.press("d")
    assert ("game.jsonl@678" in page(red), "red.level 7 → 8" in page(red)) == (True, True)


def test_in_chinese(person, game, snapshot):
    assert person(game, lang="zh-TW", at=680).screen() == snapshot


def test_tab_shows_what_replay_draws(person, game, mq):
    red = person(game, at=680)
    red.press("tab")
    drawn = mq("replay", game, "--to", 680).stdout
    assert drawn[drawn.index("── Turn 13: Red, after") :] in red.screen(81, 100)


@pytest.mark.parametrize("size", [(80, 24), (150, 45)])
def test_what_just_changed_is_marked_whichever_way_one_came(person, game, size):
    forwards, backwards = person(game, at=680), person(game, at=682)
    forwards.press("down"), backwards.press("up")
    assert sorted(forwards.marked(*size)) == sorted(backwards.marked(*size)) == ["5/6", "681", ">"]


def test_a_card_that_has_come_and_a_munchkin_that_has_moved_are_marked(person, game):
    assert {"table", "hand", "Learner Plate"} <= {*person(game, at=22).marked(150, 45)}
    moved = next(mqcore.story(game, types=["munchkin_moved"])).event.seq
    assert "@R" in person(game, at=moved).marked()


def test_each_seat_in_turn(person, game):
    red, views = person(game, at=13), []
    for _ in range(6):
        views.append("draws the ability card Quack" in red.screen())
        red.press("v")
    assert views == [True, False, False, True, False, True]


def test_solve_gives_what_the_command_does(person, game, mq):
    red = person(game, at=679)
    red.ask("s", "win --until round --against=blue")
    red.controls.page = red.controls.slow(lambda _: None)
    title, _, answer = page(red).partition("\n")
    assert "after event 678" in title
    assert answer == mq("solve", f"{game}@678", "--until", "round", "--against", "blue", status=None).stdout
    assert "needs a value" in red.ask("s", "--with")


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_every_completion_is_a_legal_action_and_none_is_missing(person, game, lang):
    red, state = person(game, lang=lang, at=674), mqcore.replay(game, 674)
    offered = [mqcore.parse_action(line, state) for line in red.offered("t")]
    assert sorted(map(mqcore.format_action, offered)) == sorted(mqcore.moves(game, at=674))
    assert len(red.offered("t", "blue heckler mime")) == 1


def test_conditions_and_paths_are_completed(person, game):
    red = person(game, at=674)
    assert red.offered("u", "not (event.ty") == ["not (event.type"]
    assert red.offered("u", "event.type == munchkin_di") == ["event.type == munchkin_died"]
    assert red.offered("u", "any.level > 1 and red.hand has smo") == [
        "any.level > 1 and red.hand has smoke-bomb"
    ]
    assert "event.card == red" not in red.offered("u", "event.card == ")
    red.ask("u", LOSS)
    red.press("U", "up")
    assert red.controls.line() == LOSS
    red.press("escape", "up")
    red.press("w"), red.controls.type("red.he"), red.press("tab", "enter")
    assert "red.health 6" in red.screen()


def test_a_saved_branch_is_what_branch_writes_and_the_log_is_untouched(person, game, mq):
    red, before = person(game, at=677), Path(game).read_bytes()
    assert "Refused" in red.ask("t", "red: flee north")
    assert red.debugger.branch is None
    for action in ("resolve", "red: end", "left", "set red.gold = 5"):
        red.press(action) if action == "left" else red.ask("t", action)
    red.press("q")
    assert not red.controls.is_done
    assert "Saved" in red.ask("S", '"what if.jsonl"')
    mq("branch", game, "--at", 677, "-o", "wanted.jsonl", "--do", "resolve", "--do", "set red.gold = 5")
    assert Path("what if.jsonl").read_bytes() == Path("wanted.jsonl").read_bytes()
    assert "exists" in red.ask("S", "wanted.jsonl")
    assert (red.press("b"), red.press("x"), red.debugger.branch) == (681, 674, None)
    assert Path(game).read_bytes() == before


def test_an_unsaved_branch_is_not_lost_unawares(person, game):
    red = person(game, at=674)
    red.ask("t", "resolve")
    red.press("x", "b", "t", "tab")
    assert "Enter loses actions" in red.screen()
    red.press("escape", "x")
    assert red.debugger.branch
    red.press("x")
    assert red.debugger.branch is None


def test_a_prompt_keeps_its_place_while_the_log_grows(person, mq):
    mq("new", "live.jsonl", "--seed", 7)
    red = person("live.jsonl", at=20)
    red.press("t")
    mq("do", "live.jsonl", "equip squeaky-shoes")
    assert not red.controls.follow()
    red.controls.type("go north")
    red.press("enter")
    assert (red.debugger.fork, red.controls.follow(), red.debugger.main.timeline.last) == (20, True, 22)


def test_not_even_force_writes_the_log(person, game):
    red, before = person(game, at=674, force=True), Path(game).read_bytes()
    Path("link.jsonl").symlink_to(game)
    red.press("m"), red.ask("t", "resolve")
    assert ["never written" in red.ask(key, name) for key in "Se" for name in (game, "link.jsonl")] == [
        True
    ] * 4
    assert Path(game).read_bytes() == before


def test_a_marked_stretch_is_what_extract_writes(person, game, mq):
    red = person(game, at=681)
    assert "Press m" in red.ask("e", "")
    red.press("m", "F")
    assert "Wrote cut.toml" in red.ask("e", "cut.toml")
    assert (
        Path("cut.toml").read_text("utf-8")
        == mq("extract", game, "--from", 660, "--to", 681, "-o", "-").stdout
    )


def test_a_log_that_grows_is_followed_from_its_end_alone(person, mq):
    mq("new", "live.jsonl", "--seed", 7)
    at_end, behind = person("live.jsonl", at=20), person("live.jsonl", at=10)
    assert not at_end.debugger.follow()
    mq("do", "live.jsonl", "equip squeaky-shoes")
    mq("undo", "live.jsonl")
    assert (at_end.debugger.follow(), behind.debugger.follow(), at_end.at, behind.at) == (True, True, 23, 10)
    assert "(taken back at 23)" in at_end.screen()


@pytest.mark.parametrize("fate", ["cut", "replaced", "deleted", "spoilt"])
def test_a_log_that_is_lost_leaves_the_game_as_it_was(person, mq, fate):
    red = person(log := save(fight_log()), at=12)
    before, lines = red.screen().split("\n")[:7], fight_log().splitlines(keepends=True)
    other = {"cut": b"".join(lines[:7]), "replaced": small_game(), "spoilt": b"rubbish\n"}
    log.write_bytes(other[fate]) if fate in other else log.unlink()
    assert (red.debugger.follow(), red.screen().split("\n")[:7]) == (True, before)
    red.press("up")
    assert "\ngame.jsonl:" in red.screen()


@pytest.mark.parametrize("line", [b"rubbish", None])
def test_a_damaged_log_opens_as_far_as_it_is_sound(person, mq, line):
    lines = fight_log().splitlines()
    lines[12] = line or json.dumps(json.loads(lines[12]) | {"cards": ["potion"]}).encode()
    red = person(save(b"\n".join(lines) + b"\n"))
    assert "game.jsonl:13:" in red.screen()
    assert red.press("end") == 9


def test_a_log_past_the_limit_opens_that_far(person, game, monkeypatch):
    monkeypatch.setattr("mqcore.model.limits.STEP_EVENTS", 1000)
    red = person(game)
    assert ("first 1,000 events" in red.screen(), 0 < red.press("end") < 1000) == (True, True)


KEYS = [*"jklh[]fFnNcCyvdbxm?", "tab", "escape", "home", "end", "pagedown", "t", "t", "w", "u", "g"]


@pytest.mark.parametrize("log", ["real-table", "branch", "copies", "answers", "steps", "language-47"])
def test_any_keys_at_any_size_fit_the_screen_and_show_the_line_in_hand(person, log):
    chance = Random(log)
    red = person(CORPUS / f"{log}.jsonl", lang=chance.choice(["en", "zh-TW"]))
    for _ in range(150):
        red.press(chance.choice(KEYS))
        columns, lines = chance.choice(
            [(80, 24), (80, 24), (60, 16), (118, 20), (120, 30), (200, 60), (20, 5)]
        )
        shown = red.screen(columns, lines).split("\n")
        assert max(map(wcswidth, shown)) <= columns
        if columns >= 60:
            assert len(shown) == lines - bool(red.controls.prompt)
            assert red.controls.page or any(line.startswith(f">{red.at:4}") for line in shown)
        if red.controls.prompt:
            red.press(*["tab"] * chance.randint(1, 5), "enter", "escape")
