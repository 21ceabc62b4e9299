"""An action of a game under each ruleset, from what an onlooker knows."""

import json

import msgspec
import pytest

from mqcore.model import events as ev
from mqcore.model.errors import BadInput
from mqcore.scenario.disputed_action import retry
from mqcore.storage.log.reader import Log
from mqweb.disputes import action_ruling
from mqweb.static_html.markup import rendered
from tests.history.games import scenario_log
from tests.history.twins import game_twins, scenario_twins

POSITION = """
pack = "none"
rules = "{rules}"
players.red = {{ level = 3, health = {health}, at = "crypt", hand = ["heirloom", "tonic"] }}
players.blue = {{ at = "attic", hand = ["tonic", "pickpocket"] }}
players.green = {{}}
rooms.crypt = {{ at = [1, 0] }}
rooms.attic = {{ at = [-1, 0] }}
monsters.troll = {{ level = 6, at = "crypt", treasures = 0 }}
items.heirloom = {{}}
items.tonic = {{ copies = 2, effects = [{{ do = "boost", n = 3 }}] }}
abilities.pickpocket = {{ kind = "special", effects = [{{ do = "lose", from = "hand", with = "heirloom" }}] }}
play.script = '''{script}'''
"""
HELPED = "red: ask green\ngreen: accept\n"


@pytest.fixture
def logged(tmp_path):
    def logged(script, rules="weber", health=4):
        (path := tmp_path / "game.jsonl").write_bytes(
            scenario_log(POSITION.format(script=script, rules=rules, health=health))
        )
        return Log(path)

    return logged


def last_action(log):
    return max(event.seq for event in log.events() if isinstance(event, ev.Acted))


def told(log, seq=None):
    return rendered(action_ruling(log, seq or last_action(log), "en")["ruling"])


def test_a_round_is_tried_from_its_roll_whichever_of_its_events_is_disputed(logged):
    log = logged(HELPED + "red: roll [2 5 vs 1]\nred: resolve")
    roll = next(event.seq for event in log.events() if isinstance(event, ev.DiceRolled))
    retrial = retry(log, roll)
    assert [[each.ruleset for each in faction] for faction in retrial.factions()] == [
        ["weber", "plain"],
        ["rulebook"],
    ]
    assert retrial.deciding == ("help.dice",)
    assert told(log) == told(log, roll)
    assert "win the round, 11 to 7" in told(log)
    assert "lose the round, 6 to 7" in told(log)


def test_it_stops_where_other_rules_would_need_a_die_that_was_not_rolled(logged):
    log = logged(HELPED + "red: fight [2 vs 1]", rules="rulebook")
    _, weber, _ = retry(log, last_action(log)).hearings
    assert (weber.stop, [event.type for event, _ in weber.moments]) == ("die", ["action"])
    assert "need a die that nobody has rolled" in told(log)


def test_a_card_that_other_rules_refuse_gives_the_rule(logged):
    log = logged("blue: play tonic on red")
    assert retry(log, last_action(log)).hearings[2].stop.rule == "cards.range"
    assert "cards.range" in told(log)


def test_a_death_that_only_other_rules_bring_shows_no_hand(logged):
    log = logged(HELPED + "red: fight [2 5 vs 1]", health=1)
    assert "Red dies" in told(log)
    assert "heirloom" not in told(log).lower()


def test_it_stops_where_the_action_turned_on_a_hand(logged):
    log = logged("blue: play pickpocket on red")
    played, plain, _ = retry(log, last_action(log)).hearings
    assert played.moments[-1].event.type == "choice_offered"
    assert (plain.stop, [event.type for event, _ in plain.moments]) == ("hand", ["action", "card_played"])


@pytest.mark.parametrize("seq", [0, 1, 999])
def test_only_a_players_action_can_be_disputed(logged, seq):
    with pytest.raises(BadInput, match="not part of a player's action"):
        retry(logged("red: roll [2 vs 1]"), seq)


@pytest.mark.parametrize("twins", [game_twins, scenario_twins])
def test_games_that_differ_only_in_secrets_get_the_same_rulings(tmp_path, twins):
    rulings = []
    for index, records in enumerate(twins("public")):
        (path := tmp_path / f"{index}.jsonl").write_text("".join(json.dumps(each) + "\n" for each in records))
        seqs = [each["seq"] for each in records if each["type"] == "action"][-25:]
        rulings.append([msgspec.json.encode(action_ruling(Log(path), seq, "en")) for seq in seqs])
    assert rulings[0] == rulings[1]
    assert len(set(rulings[0])) > 4


@pytest.mark.parametrize(
    ("script", "deciding"),
    [("red: fight [1 vs 6]", ("fight.rounds",)), (HELPED + "red: fight [2 5 vs 1]", ("help.dice",))],
)
def test_judge_names_the_same_options_and_a_forced_flight_is_another_outcome(logged, mq, script, deciding):
    log = logged(script)
    text = POSITION.format(script=script, rules="weber", health=4)
    (ruling,) = json.loads(mq("judge", "-", "--rules", "weber,rulebook", "--json", input=text).stdout)[
        "scenarios"
    ]
    assert (
        retry(log, last_action(log)).deciding == tuple(ruling["deciding_options"][0]["options"]) == deciding
    )
    forced = [row["values"] for row in ruling["differences"] if row["path"] == "fight.must-flee"]
    assert len(forced) == (deciding == ("fight.rounds",))
