"""Each function of docs/programmers/python.md, with every field that the page promises."""

import shutil

import pytest

import mqcore
from tests.surface.describe import DISPUTE, GAME


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(GAME, "game")


def test_a_game_is_started_played_and_read():
    state = mqcore.new_game("new.jsonl", seats="green=Ann,red", seed="1", settings=["setup.gold=50"])
    assert (state.seats, state.waiting, state.over, state.winners) == (("green", "red"), "green", False, None)
    action = mqcore.legal_actions(state, "green")[0]
    assert (action.seat, action.verb, action.direction, action.given) == ("green", "go", "north", ())
    assert mqcore.moves("new.jsonl")[0] == "green: go north"
    assert mqcore.do("new.jsonl", action, if_seq=state.seq) == mqcore.decide(state, action)
    assert mqcore.auto("new.jsonl", seats=["green"]).waiting == "red"
    assert mqcore.replay("new.jsonl", state.seq) == state
    assert mqcore.get("new.jsonl", "red.gold", at=0) == mqcore.get(state, "Ann.gold") == 50
    assert set(mqcore.get(mqcore.replay("new.jsonl", state.seq, viewer="red"), "green.hand")) == {"?"}
    with pytest.raises(mqcore.MqError, match="not 0"):
        mqcore.do("new.jsonl", "end", if_seq=0)
    with pytest.raises(TypeError):
        mqcore.get(state, "red.gold", at=0)


def test_the_past_is_questioned():
    (match,) = mqcore.find("game", "red.level == 2").matches
    blamed = mqcore.blame("game", "red.level")
    change = blamed.changes[0]
    assert (blamed.initial, change.event, change.turn, change.old, change.new) == (
        1,
        match.event,
        match.turn,
        1,
        2,
    )
    why = mqcore.why("game", match.event.seq)
    assert [moment.event.type for moment in why.chain] == [
        "action",
        "round_resolved",
        "monster_killed",
        "level_changed",
    ]
    assert "fight.reward" in why.rules
    event, state = next(mqcore.story("game", types=["level_changed"], seat="red"))
    assert (event, state.seq) == (match.event, event.seq)
    trial = mqcore.try_action("game", "search", at=39)
    assert (trial.legal, trial.refusal.rule) == (False, "fight.locked")


READINGS = {
    "story": lambda log: list(mqcore.story(log, viewer="red")),
    "replay": lambda log: mqcore.replay(log, 41),
    "get": lambda log: mqcore.get(log, "red.gold", at=41),
    "moves": lambda log: mqcore.moves(log, at=39),
    "why": lambda log: mqcore.why(log, 43).chain,
    "try_action": lambda log: mqcore.try_action(log, "search", at=39).refusal.rule,
    "blame": lambda log: mqcore.blame(log, "red.level").changes,
    "find": lambda log: mqcore.find(log, "red.level == 2").matches,
    "diff": lambda log: mqcore.diff(log, "game", at_a=39).values,
    "verify": lambda log: mqcore.verify(log, rules="rulebook").departure.seq,
    "rebase": lambda log: mqcore.rebase(log, "new", settings=["flee.roll=2"], force=True).state,
    "extract": lambda log: mqcore.extract(log, start=39, to=43).text.partition("\n[")[2],
    "review": lambda log: mqcore.review(log, viewer="public"),
}


@pytest.mark.parametrize("function", READINGS)
def test_a_game_is_read_as_its_log_is(function):
    found = READINGS[function](mqcore.Game.load("game"))
    assert found
    assert found == READINGS[function]("game")


def test_a_branch_is_compared_and_verified():
    made = mqcore.branch("game", "other.jsonl", at=39, actions=["fight [1 1 vs 6]"])
    assert (made.before.seq, made.events[0].type, made.state.seq) == (39, "branched", made.events[-1].seq)
    diff = mqcore.diff("game", "other.jsonl", at_a=50)
    assert (diff.same, diff.a.shared, diff.b.state) == (False, 39, made.state)
    assert ("red.level", 2, 1) in [(each.name, each.old, each.new) for each in diff.values]
    assert ("deck", "hand") in [(each.new.kind, each.old.kind) for each in diff.cards if each.card]
    verified = mqcore.verify("other.jsonl")
    assert (verified.departure, len(verified.given), verified.revision) == (None, 1, 1)
    departure = mqcore.verify("game", rules="rulebook").departure
    assert (departure.line, departure.error) == (departure.seq + 1, None)
    assert departure.recorded != departure.decided


def test_scenarios_are_extracted_and_judged():
    made = mqcore.extract("game", "cut.toml", start=39, to=43)
    assert made.start <= 39 < 43 <= made.end
    assert (
        made.text.count("\nred: ") + made.text.count("\nblue: ") + made.text.count("\ngreen: ")
        == made.actions
    )
    verdict = mqcore.judge("cut.toml")
    assert (verdict.passed, verdict.ruleset, verdict.state.seq) == (True, "weber", verdict.events[-1].seq)
    assert not mqcore.judge(DISPUTE, settings=["cards.range=anywhere", "turn.charity=9", "help.max=0"]).passed


def test_games_are_simulated():
    run = mqcore.simulate(
        4, players=2, rules="weber,plain", settings=["setup.level=9", "boss.level=1"], jobs=1
    )
    assert (run.played, run.failed, run.partial) == (4, 0, False)
    for each in (run.rulesets[0].estimates[0], run.differences[0]):
        assert each.measure == "length"
        assert each.low <= each.value <= each.high


def test_rules_and_cards_are_looked_up():
    (tie,) = mqcore.find_rules("fight.compare")
    assert (tie.rule, "tie" in tie.title, "tie" in tie.stated, tie.ruling) == (
        "fight.compare",
        True,
        True,
        "",
    )
    assert [room["id"] for room in mqcore.find_cards("pawnshop")["rooms"]] == ["pawnshop"]
    assert not any(mqcore.find_cards("no such thing").values())


def test_errors_say_where_and_why_in_either_language():
    with pytest.raises(mqcore.Refused) as refused:
        mqcore.decide(state := mqcore.replay("game"), mqcore.parse_action("end", state))
    assert (refused.value.rule, str(refused.value)) == ("boss.win", "Refused (boss.win): The game is over.")
    assert "遊戲已經結束" in mqcore.explain(refused.value, "zh-TW")
    with pytest.raises(mqcore.BadInput) as bad:
        mqcore.judge("game")
    assert (bad.value.file, bad.value.line, bad.value.key) == ("game", 1, None)
