import json

import pytest

from mqcore.history.try_action import try_action
from mqcore.history.why import why
from mqcore.model.events import Consequence, Head
from mqcore.notation.actions import format_action
from mqcore.rules.engine.legal import legal_actions
from mqcore.storage.log.reader import Log
from tests.history.games import fight_log, records, save, tour_logs


def flat(result):
    return " ".join(result.stdout.split())


def seqs(explanation):
    return [event.seq for event, _ in explanation.chain]


def test_a_wound_goes_back_to_the_action_with_each_term_and_the_rules(mq, fight):
    text = flat(mq("why", fight, 6))
    assert seqs(why(fight, 6)) == [4, 5, 6]
    assert "Red: level 4 + Axe 2 - Crypt 1 + die 4 = 9 Troll: level 7 + die 2 = 9" in text
    assert text.index("fight.loss Losing") < text.index("Stated The munchkins win only with the higher total")
    assert "Ruling 1 each, however many monsters." in text


def test_a_search_shows_the_tables_row(mq, fight):
    assert "Die 1 + Attic 2 = 3. The search table's row 3: 400 gold." in flat(mq("why", fight, 28))


def test_a_monster_shows_each_arrow_and_why_it_stopped(mq, fight):
    text = flat(mq("why", fight, 32))
    assert "The monster die shows red" in text
    assert "It follows the arrow east to Larder. It stops: a wall is in its way." in text


def test_the_chain_crosses_a_choice_and_includes_the_answer(mq, fight):
    assert seqs(why(fight, 18)) == [13, 14, 16, 18]
    mq("branch", fight, "--at", 15, "-o", "new", "--do", "choose 1")
    assert seqs(why("new", 19)) == [13, 14, 17, 19]


def test_the_card_that_acted_is_described(mq, fight):
    found = json.loads(mq("why", fight, 12, "--json").stdout)
    assert [each["seq"] for each in found["chain"]] == [10, 11, 12]
    assert [each["id"] for each in found["definitions"]["abilities"]] == ["hex"]
    assert [set(each) for each in found["rules"]] == [{"id", "stated", "ruling", "setting"}]
    assert "Cards and rooms that acted" in mq("why", fight, 12).stdout


def test_an_option_is_told_where_the_game_has_changed_it(mq, fight):
    assert "This game has" not in flat(mq("why", fight, 14))
    mq("branch", fight, "--at", 1, "-o", "new", "--set", "flee.roll=4", "--do", "flee north [4]")
    assert "This game has flee.roll=4." in flat(mq("why", "new", 5))


def test_an_action_has_no_cause_but_its_consequences_are_pointed_to(mq, fight):
    assert "own action. Its consequences are events 5 to 6." in flat(mq("why", fight, 4))


def test_every_event_leads_back_to_a_head_by_its_causes(mq):
    for data in tour_logs():
        log = save(data)
        for seq in range(len(records(data))):
            explanation = why(log, seq)
            chain = [event for event, _ in explanation.chain]
            assert (isinstance(chain[0], Head), chain[-1].seq, explanation.stray) == (True, seq, None)
            assert {each.cause.seq for each in chain if isinstance(each, Consequence)} <= set(
                seqs(explanation)
            )


@pytest.mark.parametrize("cause", [5, 6, 999, 1], ids=["itself", "a loop", "past the end", "another action"])
def test_an_edited_cause_breaks_the_chain_and_does_not_loop(mq, cause):
    events = records(fight_log())
    events[5]["cause"]["seq"] = cause
    log = save(events)
    assert seqs(why(log, 6)) == [4, 5, 6]
    assert f"breaks at event 5: event {cause} cannot be its cause" in flat(mq("why", log, 6))
    assert json.loads(mq("why", log, 6, "--json").stdout)["broken_at"] == 5


@pytest.mark.parametrize("words", [(), (36,), (5, "--at", 6), (5, "--as", "green"), ("--try", "serch")])
def test_bad_usage_is_status_2(mq, fight, words):
    mq("why", fight, *words, status=2)


def test_try_gives_the_rule_and_writes_nothing(mq, fight):
    assert "`red: flee west` is legal" in mq("why", fight, "--at", 1, "--try", "FLEE west").stdout
    text = flat(mq("why", fight, "--at", 1, "--try", "search", status=1))
    assert "is not legal. That must wait until the fight is over. fight.locked" in text
    found = json.loads(mq("why", fight, "--at", 3, "--try", "flee west", "--json", status=1).stdout)
    assert (found["legal"], found["rule"], found["seq"]) == (False, "fight.rounds", 3)
    assert fight.read_bytes() == fight_log()


def test_try_goes_back_to_a_whole_action_and_checks_brackets_as_do_would(mq, fight):
    assert "tried after event 3" in mq("why", fight, "--at", 5, "--try", "resolve").stderr
    mq("why", fight, "--at", 1, "--try", "roll [7]", status=2)
    mq("why", fight, "--at", 1, "--try", "search [7]", status=1)


def test_try_agrees_with_moves_also_for_the_acting_seat_as_viewer(fight):
    for at in (1, 3, 15, 24):
        for action in legal_actions(Log(fight).state(at)):
            for viewer in (None, action.seat):
                assert try_action(fight, format_action(action), at=at, viewer=viewer).legal


def test_a_viewer_is_told_of_another_seats_card_only_what_lies_in_the_open(mq, game):
    at = records(game.read_bytes())[0]["size"] - 1

    def tried(action):
        trial = try_action(game, action, at=at, viewer="red")
        return trial.legal, trial.refusal and trial.refusal.rule

    assert {tried(f"blue: play {card}") for card in ("藥水", "elf", "hex")} == {(None, "cards.secret")}
    assert tried("blue: equip axe") == (None, "cards.secret")
    assert tried("blue: sell axe") == (False, "turn.waiting")
    assert tried("blue: play axe") == (False, "cards.equip")
    assert (
        "no telling" in mq("why", game, "--at", at, "--try", "blue: play elf", "--as", "red", status=1).stdout
    )
