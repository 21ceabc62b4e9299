import json
import re
import shlex
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings

import mqcore
from mqcore.analysis.review.differences import Figure, differences, exact_odds
from mqcore.analysis.review.review import Rated, _by_risk, choices_in, rank, standing_groups
from mqcore.analysis.review.rollouts import Rollouts, Trial
from mqcore.bots.sensible import sensible
from mqcore.model.actions import End, Flee, PlayCard, Roll, Search
from mqcore.model.errors import BadInput
from mqcore.notation.actions import format_action
from mqcore.notation.seats import first_seats
from mqcore.rules.setup import start
from mqcore.storage.log.reader import Log
from mqcore.text.review import review_notes
from tests.conformance import strategies
from tests.history.games import records, scenario_log
from tests.history.twins import PACK, game_twins

CARDS = """
seed = "7"
rooms.crypt.at = [1, 0]
items.mail = { slot = "body", bonus = 18, copies = 2 }
abilities.demotion = { kind = "curse", effects = [{ do = "levels", n = -1 }] }
"""
RAT = 'monsters.rat = { level = 1, treasures = 2, at = "crypt" }\n'
SURE_WIN = RAT + 'players.red = { at = "crypt", level = 7 }\nplayers.blue.level = 5'
LAST_HEALTH = SURE_WIN.replace("level = 7", "level = 7, health = 1")
CURSE = 'players.red = { level = 5, hand = ["demotion"] }\nplayers.blue.level = 5'
AT_THE_DOOR = 'players.red = { at = "crypt", level = 10, table = ["mail"] }\nplayers.blue = {}'
A_RACE = AT_THE_DOOR.replace("{}", '{ at = "crypt", level = 10, table = ["mail"] }')
ASKED = 'players.red = { level = 10, table = ["mail"] }\nplayers.blue = { at = "crypt", level = 10 }'
A_WAY_OUT = """
players.red = { level = 3, health = 1, at = "crypt", hand = ["potion", "smoke", "soup"] }
players.blue = {}
monsters.dragon = { level = 14, at = "crypt", bad = [{ do = "kill" }] }
items.potion = { when = "fight", effects = [{ do = "boost", n = 3 }] }
items.smoke = { when = "fight", effects = [{ do = "escape" }] }
items.soup.effects = [{ do = "heal", n = 2 }]
"""
PLAGUE = """
players = { red.hand = ["plague"], blue = {} }
items.plague.effects = [{ do = "kill", who = "all" }]
"""


@pytest.fixture(autouse=True)
def few_trials(monkeypatch):
    monkeypatch.setattr("mqcore.analysis.review.mistakes._LATER_ROUNDS", ((3, 14),))
    monkeypatch.setattr("mqcore.analysis.review.mistakes._HABIT_ROUNDS", ((3, 14),))
    monkeypatch.setattr("mqcore.analysis.review.review._MOST_TRIALS", 4)


@pytest.fixture
def log(tmp_path):
    def write(text, *script):
        path = tmp_path / "game.jsonl"
        lines = "\n".join(script)
        path.write_bytes(scenario_log(f"title = 'A blunder'{CARDS}{text}\nplay.script = '''\n{lines}\n'''"))
        return path

    return write


def worst(path):
    mistake = mqcore.review(path).mistakes[0]
    return format_action(mistake.played), format_action(mistake.better)


@pytest.mark.parametrize(
    ("text", "script", "better"),
    [
        (SURE_WIN, ["red: flee west"], "red: roll"),
        (CURSE, ["red: play demotion"], "red: play demotion on blue"),
        (AT_THE_DOOR, ["red: end"], "red: go west"),
        (ASKED, ["red: ask blue", "blue: decline"], "blue: accept"),
    ],
)
def test_a_blunder_is_found_with_the_better_action(log, text, script, better):
    assert worst(log(text, *script)) == (script[-1], better)


def test_a_choice_is_judged_by_its_odds_and_not_by_its_dice(log):
    assert worst(log(SURE_WIN, "red: flee west [6]")) == ("red: flee west", "red: roll")
    unlucky = log(SURE_WIN.replace("level = 7", "level = 5"), "red: fight [1 vs 6]")
    assert mqcore.review(unlucky).mistakes == ()


def test_a_game_in_memory_is_reviewed_as_its_log_is(log):
    game = mqcore.Game.load(path := log(SURE_WIN))
    game.do("red: flee west [1]")
    game.undo()
    game.do("red: flee west [6]")
    game.save(path, force=True)
    assert [mistake.played.verb for mistake in mqcore.review(game).mistakes] == ["flee"]
    assert (mqcore.review(game), rank(game, 1)) == (mqcore.review(path), rank(path, 1))
    with pytest.raises(BadInput, match="began from a state"):
        mqcore.review(mqcore.Game(game.state))


def test_what_was_taken_back_is_not_judged(log):
    path = log(CURSE, "red: play demotion")
    mqcore.undo(path)
    assert mqcore.review(path).mistakes == ()


def test_a_turning_point_is_split_into_luck_and_choice(log):
    found = mqcore.review(log(A_RACE, "red: end"), seat="red")
    point, blues_draw = found.turning_points
    assert (blues_draw.choice, blues_draw.luck) == (0, blues_draw.change)
    assert point.choice == -found.mistakes[0].loss < -0.1
    assert point.luck + point.choice == pytest.approx(point.change)


def test_the_actions_of_a_moment_are_ranked(log):
    ranking = rank(log(SURE_WIN), mqcore.Game.load(log(SURE_WIN)).state.seq)
    losses = {format_action(each.action): each.loss for each in ranking.actions}
    assert set(losses) == set(mqcore.moves(log(SURE_WIN), seat="red"))
    assert list(losses.values()) == sorted(losses.values())
    assert losses["red: flee west"] > losses["red: roll"]


def told(mistake):
    return {(fact.what, fact.seat): (fact.played.value, fact.better.value) for fact in mistake.differences}


def test_a_mistake_gives_both_chances_and_only_what_differs(log):
    mistake = mqcore.review(log(CURSE, "red: play demotion")).mistakes[0]
    assert mistake.better_chance - mistake.played_chance == pytest.approx(mistake.loss)
    assert told(mistake) == {("level", "red"): (4, 5), ("level", "blue"): (5, 4)}


def test_a_difference_within_the_luck_of_the_trials_is_not_told(log):
    seen, played, better = mqcore.replay(log(CURSE)), End("red"), Search("red")

    def found(*levels):
        trials = [[Trial(0, 0, Counter({("level", "red"): n}), False) for n in own] for own in levels]
        return differences(seen, played, better, {played: trials[0], better: trials[1]}, {})

    assert found([5] * 8, [9, 2] * 4) == ()
    assert [(fact.played.value, fact.better.value) for fact in found([5] * 8, [6, 6, 6, 7] * 2)] == [
        (5, 6.25)
    ]


def test_a_missed_win_is_told_as_one(log):
    facts = told(mqcore.review(log(AT_THE_DOOR, "red: end")).mistakes[0])
    assert (facts["game", "red"], facts["way", "red"]) == ((0, 1), (1, 0))


def test_a_card_wasted_on_a_fight_is_told_with_the_odds_that_it_did_not_change(log):
    text = SURE_WIN.replace("level = 7", 'level = 7, hand = ["potion"]')
    text += '\nitems.potion = { when = "fight", effects = [{ do = "boost", n = 5 }] }'
    rollouts = Rollouts(mqcore.Game.load(log(text)).state, "red", whole_turn=False)
    pair = PlayCard("red", "potion"), Roll("red")
    odds = exact_odds(rollouts.view, "red", pair, 1)
    found = differences(rollouts.view, *pair, rollouts.trials(pair, 8), odds)
    facts = {fact.what: (fact.played, fact.better) for fact in found}
    assert [figure.exact for figure in facts["fight"]] == [1, 1]
    assert [figure.value for figure in facts["cards"]] == [2, 3]


def test_a_trial_that_ends_the_turn_is_set_beside_others_that_play_theirs_out(log):
    state = mqcore.Game.load(log(A_WAY_OUT)).state
    flight, escape = Flee("red", "west"), PlayCard("red", "smoke")
    trials = Rollouts(state, "red", whole_turn=False).trials([flight, escape], 12)
    deaths = [bool(trial.facts["death", "red"]) for trial in trials[flight]]
    assert 0 < sum(deaths) < 12
    assert [trial.turn_is_over for trial in trials[escape]] == deaths
    assert not any(trial.facts["death", "red"] for trial in trials[escape])


@pytest.mark.parametrize("trials", [4, 40])
def test_a_deadly_flight_is_not_put_over_a_sure_escape(mq, log, monkeypatch, trials):
    monkeypatch.setattr("mqcore.analysis.review.review._MOST_TRIALS", trials)
    actions = json.loads(mq("review", log(A_WAY_OUT), "--at", 1, "--json").stdout)["actions"]
    *safe, flight = actions
    assert (flight["action"], flight["riskier"]) == ("red: flee west", True)
    groups = {rated["action"]: rated["group"] for rated in safe}
    assert groups["red: play smoke"] == 1
    assert max(groups.values()) < flight["group"]
    odds = {rated["action"]: (rated["death"]["exact"], rated["fight"]["exact"]) for rated in actions}
    assert (odds["red: play smoke"], odds["red: flee west"]) == (("0", "0"), ("2/3", "0"))
    assert odds["red: ask blue"] == (None, None)


@pytest.mark.parametrize(
    ("death", "fight", "group"), [("1/2", "0", 2), ("1/2", "1/2", 1), ("1/36", "0", 1), (None, None, 1)]
)
def test_only_a_large_and_exact_risk_that_buys_no_odds_is_set_apart(death, fight, group):
    escape, roll = PlayCard("red", "smoke"), Roll("red")
    odds = {("death", escape): Fraction(0), ("fight", escape): Fraction(0)}
    if death:
        odds |= {("death", roll): Fraction(death), ("fight", roll): Fraction(fight)}
    tied = [
        Rated(action, 0.5, 0, 0, 1, Figure(risk), Figure(0)) for action, risk in ((roll, 0.5), (escape, 0))
    ]
    assert [(one.action, one.group) for one in _by_risk(tied, odds)] == [(escape, 1), (roll, group)]


def test_actions_that_come_to_the_same_share_a_group_and_a_blunder_has_a_worse_one(mq, log):
    path = log(SURE_WIN)
    groups = {format_action(rated.action): rated.group for rated in rank(path, 1).actions}
    assert groups["red: roll"] == groups["red: ask blue"] == 1 < groups["red: flee west"]
    best, worse = mq("review", path, "--at", 1).stdout.split("Worse: ")
    assert re.search(r"too close to rank.*0% +100% +red: roll", best, re.DOTALL)
    # Two flights in three fail, and then the fight is still there to be won.
    assert re.search(r" 0% +66.7% +red: flee west", worse)


def test_in_a_fight_the_odds_are_exact_and_marked_so(mq, log):
    path = log(LAST_HEALTH, "red: flee west [6]")
    (mistake,) = json.loads(mq("review", path, "--json").stdout)["mistakes"]
    exact = {
        fact["what"]: (fact["played"]["exact"], fact["better"]["exact"]) for fact in mistake["differences"]
    }
    assert (exact["death"], exact["fight"], exact["level"]) == (("2/3", "0"), ("0", "1"), (None, None))
    shown = mq("review", path).stdout
    assert re.search(r" 66.7% +0% +Red's risk of death \(exact\)", shown)
    assert "nobody helps or steps in" in " ".join(shown.split())


def test_odds_that_are_too_much_work_are_estimated_and_marked_so(mq, log, monkeypatch):
    monkeypatch.setattr("mqcore.analysis.review.mistakes._EFFORT", 1e-9)
    shown = mq("review", log(LAST_HEALTH, "red: flee west [6]")).stdout
    assert re.search(r"~\d+% +~100% +Red's chance of winning the fight\n", shown)
    assert "exact" not in shown


def test_the_odds_of_a_fight_owe_nothing_to_a_rivals_hand(mq):
    twins = game_twins("red")
    logs = ["\n".join(map(json.dumps, twin)) + "\n" for twin in twins]
    Path("twin.jsonl").write_text(logs[0])
    at = next(
        state.seq
        for state, action in choices_in(standing_groups(Log(Path("twin.jsonl"))))
        if action == Roll("red") and state.player("blue").hand
    )
    first, second = (mq("review", "-", "--json", "--as", "red", "--at", at, input=log).stdout for log in logs)
    assert first == second
    assert any(rated["fight"]["exact"] for rated in json.loads(first)["actions"])


@pytest.mark.parametrize(
    ("text", "script", "result", "told"),
    [
        (
            ASKED,
            ["red: fight [6 vs 1]"],
            ["boss-killed", ["red"], [], [34, 21]],
            "Red wins the game! Red killed the Boss, 34 to 21.",
        ),
        (
            ASKED.replace('"crypt", level = 10', '"crypt", level = 4'),
            ["red: ask blue", "blue: accept", "red: fight [6 6 vs 1]"],
            ["boss-killed", ["red"], ["blue"], [44, 21]],
            "Red killed the Boss, 44 to 21, with help from Blue.",
        ),
        (SURE_WIN, ["red: fight [6 vs 1]"], ["unfinished", [], [], None], "The game is not over."),
        (PLAGUE, ["red: play plague"], ["all-dead", [], [], None], "Every munchkin is dead."),
    ],
)
def test_a_review_begins_with_how_the_game_came_out(mq, log, text, script, result, told):
    path = log(text, *script)
    assert [*json.loads(mq("review", path, "--json").stdout)["result"].values()] == result
    assert told in mq("review", path).stdout.splitlines()[0]
    assert all(sentence in mq("view", path, "-o", "-").stdout for sentence in told.split("! "))


def test_a_win_that_was_taken_back_is_no_result(log):
    mqcore.undo(path := log(ASKED, "red: fight [6 vs 1]"))
    assert mqcore.review(path).result.how == "unfinished"


@pytest.fixture
def short_game(mq):
    mq("new", "my game.jsonl", "--seed", 7, "--players", 2, "--set", "setup.level=9", "--set", "boss.level=6")
    mq("auto", "my game.jsonl")
    return "my game.jsonl"


def test_there_is_a_chance_for_each_turn_ending_in_the_outcome(mq, short_game):
    found = json.loads(mq("review", short_game, "--json").stdout)["chances"]
    end = mqcore.replay(short_game)
    assert [mqcore.replay(short_game, at=each["seq"]).turn.number for each in found] == [
        *range(1, end.turn.number + 1)
    ]
    assert found[-1] == {"seq": end.seq} | {seat: float(seat in end.winners) for seat in end.seats}
    assert all(0 < each[seat] < 1 for each in found[:-1] for seat in end.seats)


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_the_command_that_it_prints_tries_the_better_action(mq, log, lang):
    log(SURE_WIN, "red: flee west").rename("my game.jsonl")
    (command,) = [
        line for line in mq("review", "my game.jsonl", "--lang", lang).stdout.splitlines() if "mq " in line
    ]
    words = shlex.split(command)
    mq(*words[1:])
    assert mqcore.replay(words[words.index("-o") + 1]).fight.throws


@pytest.mark.parametrize("words", [("--as", "red"), ("--as", "public"), ("--as", "red", "--at", 30)])
def test_a_viewer_learns_no_secret(mq, words):
    logs = ["\n".join(map(json.dumps, twin)) + "\n" for twin in game_twins(words[1])]
    first, second = (mq("review", "-", "--json", *words, input=each).stdout for each in logs)
    assert first == second
    assert "blue:" not in first


@pytest.mark.parametrize(
    ("words", "why"),
    [
        (("--as", "red", "--seat", "blue"), "would show their hand"),
        (("--as", "public", "--at", 30), "would show its hand"),
        (("--seat", "yellow"), "yellow"),
        (("--at", 99999), "99"),
    ],
)
def test_what_cannot_be_shown_is_refused(mq, short_game, words, why):
    assert why in mq("review", short_game, *words, status=2).stderr


def test_a_real_tables_record_is_refused(tmp_path):
    mqcore.Game.new(real=True).save(tmp_path / "real.jsonl")
    with pytest.raises(BadInput, match="unknown cards"):
        mqcore.review(tmp_path / "real.jsonl")


def test_a_scenario_is_not_reviewed_for_a_viewer_since_its_pack_is_its_secret(log):
    with pytest.raises(BadInput, match="Leave out --as"):
        mqcore.review(log(CURSE), viewer="blue")


def idle(view, legal, rng):
    return next((each for each in legal if each.verb == "end"), None) or sensible(view, legal, rng)


@pytest.fixture
def idle_game(tmp_path):
    game = mqcore.Game.new(players=2, seed=7, settings=["setup.level=5"])
    game.auto(bot=idle, turns=14)
    game.save(tmp_path / "idle.jsonl")
    return tmp_path / "idle.jsonl"


def test_a_habit_is_told_once_and_does_not_bury_a_blunder(idle_game):
    found = mqcore.review(idle_game, seat="red")
    assert [(each.seat, len(each.turns), each.loss > 0) for each in found.habits] == [("red", 7, True)]
    assert "end" not in [each.played.verb for each in found.mistakes]


def test_a_habits_costliest_time_is_shown_with_its_command(mq, idle_game):
    (habit,) = json.loads(mq("review", idle_game, "--seat", "red", "--json").stdout)["habits"]
    worst = habit["worst"]
    assert worst["played"] == "red: end"
    assert worst["better"] in mqcore.moves(idle_game, at=worst["seq"] - 1)
    after = mq("review", idle_game, "--seat", "red").stdout.split("costliest time:")[1]
    assert f'--at {worst["seq"] - 1} -o try-{worst["seq"]}.jsonl --do "{worst["better"]}"' in after
    notes = review_notes(mqcore.review(idle_game, seat="red"), "en")
    assert worst["seq"] in [each["seq"] for each in notes["mistakes"]]


def test_a_habit_tells_a_viewer_no_secret(mq, tmp_path):
    (tmp_path / "pack.toml").write_text(PACK)
    game = mqcore.Game.new(players=2, seed=7, pack=tmp_path / "pack.toml", settings=["turn.charity=9"])
    game.auto(bot=idle, turns=10)
    game.save(tmp_path / "idle.jsonl")
    twins = game_twins("red", records((tmp_path / "idle.jsonl").read_bytes()))
    assert twins[0][1:] != twins[1][1:]
    logs = ["\n".join(map(json.dumps, twin)) + "\n" for twin in twins]
    first, second = (mq("review", "-", "--json", "--as", "red", input=each).stdout for each in logs)
    assert first == second
    assert [each["worst"]["seat"] for each in json.loads(first)["habits"]] == ["red"]


def test_a_missed_win_is_a_mistake_even_for_a_seat_with_a_habit(log):
    waiting = [*["red: end", "blue: end"] * 5, "set red.level = 10", "set blue.level = 10"]
    text = A_RACE.replace("level = 10", "level = 1") + "\noptions.turn.charity = 9"
    found = mqcore.review(log(text, *waiting, "red: end"), seat="red")
    assert [(each.turn, format_action(each.better)) for each in found.mistakes] == [(11, "red: go west")]


@settings(max_examples=settings.default.max_examples // 5, suppress_health_check=list(HealthCheck))
@given(strategies.packs(), strategies.options)
def test_any_game_can_be_reviewed(tmp_path, pack, options):
    setup = start("seed", first_seats(2), "weber", options, pack)
    game = mqcore.Game(setup.state, setup.events)
    game.auto(bot="random", turns=1)
    game.save(tmp_path / "any.jsonl", force=True)
    found = mqcore.review(tmp_path / "any.jsonl")
    assert all(0 <= chance <= 1 for each in found.chances for chance in each.chances.values())
    assert all(each.better != each.played and each.loss > 0 for each in found.mistakes)


@pytest.mark.parametrize(
    ("flags", "judged", "why", "told"),
    [
        (("--as", "public"), [], "secret", "No choices were judged. Not judged: Red and Blue, whose cards"),
        (("--as", "red"), ["red"], "secret", "Not judged: Blue, whose cards this view hides."),
        (("--seat", "red"), ["red"], "not-asked", "Not judged: Blue, left out by --seat."),
        ((), ["red"], "no-choices", "Not judged: Blue, who made no choice"),
    ],
)
def test_a_review_says_whose_choices_it_did_not_judge_and_why(mq, flags, judged, why, told):
    mq("new", "game.jsonl", "--players", 2, "--seed", 1)
    mq("do", "game.jsonl", "red: end")
    found = json.loads(mq("review", "game.jsonl", "--json", *flags).stdout)
    others = [{"seat": seat, "why": why} for seat in ("red", "blue") if seat not in judged]
    assert (found["judged"], found["unjudged"]) == (judged, others)
    shown = " ".join(mq("review", "game.jsonl", *flags).stdout.split())
    assert (told in shown, "Costliest choices: Blue" in shown) == (True, False)
