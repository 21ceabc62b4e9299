"""verify, diff, branch and rebase, on logs with an undo or a definition, and on records of a real table."""

import json
from pathlib import Path

import pytest

import mqcore
from mqcore.model.pack import Pack
from mqcore.rules.engine.amendments import define
from mqcore.storage.log.codec import encode
from mqcore.storage.packs.merge import merge
from mqcore.testing.transcript import log_transcript
from tests.history.games import BOX, EXPLORE, begin, records, save


def axe_of(bonus):
    return merge(merge(Pack(), BOX), {"items": {"axe": {"slot": "hand", "bonus": bonus, "copies": 20}}})


@pytest.fixture
def undone(mq):
    """Red explores, takes that back, and explores again after equipping."""
    game = begin()
    game.do(EXPLORE, "roll")
    game.undo(to=14, reroll=True)
    game.do("play elf")
    game.undo()
    game.do("equip axe", EXPLORE, "fight")
    return save(encode(game.events), "undone.jsonl")


@pytest.fixture
def record(mq):
    game = begin(real=True)
    game.do("equip axe", EXPLORE, "fight [1 vs 6]")
    game.record(define(game.state, axe_of(2)))
    game.do("fight [6 vs 1]")
    return save(encode(game.events), "record.jsonl")


def test_verify_works_each_undo_out_again_also_from_standard_input_and_under_other_options(mq, undone):
    mq("verify", undone)
    mq("verify", "-", input=undone.read_bytes())
    mq("verify", undone, "--set", "setup.moves=4")
    transcript = log_transcript(undone)
    assert ("undone actions=2 reroll=true" in transcript.text, transcript.failures) == (True, ())
    assert log_transcript(undone, pack=axe_of(1)) == log_transcript(undone)


@pytest.mark.parametrize("field", ["gold", "seed", "heads"])
def test_an_undo_that_was_edited_is_a_departure(mq, undone, field):
    events = records(undone.read_bytes())
    head = next(each for each in events if each["type"] == "undone")
    if field == "gold":
        head["restored"]["players"][0]["gold"] += 1
    else:
        head[field] = head[field][:-1]
    said = mq("verify", save(events), status=1).stdout
    assert f"departs from the rules at event {head['seq']}." in said
    assert f".{field} " in said


def test_rebase_leaves_out_what_was_taken_back_and_keeps_the_new_seed(mq, undone):
    made = mqcore.rebase(undone, "new")
    assert (made.actions, made.changes, made.stop) == (4, (), None)
    assert b"undone" not in Path("new").read_bytes()
    assert "red: roll [" not in mq("verify", "new").stdout
    assert "No value or card differs." in mq("diff", undone, "new", status=1).stdout


def test_a_branch_is_the_same_game_though_its_undo_has_other_numbers(mq):
    mq("branch", parent := save(encode(begin().events)), "-o", "child")
    for log in (parent, Path("child")):
        game = mqcore.Game.load(log)
        game.do("play elf")
        game.undo()
        log.write_bytes(encode(game.events))
    mq("diff", parent, "child")
    mq("verify", "child")


def test_verify_says_what_it_trusts_in_a_record(mq, record):
    said = mq("verify", record).stdout
    assert ("real table" in said, "definitions of axe" in said, "go north" in said) == (True, True, False)
    (found,) = json.loads(mq("verify", record, "--json").stdout)["logs"]
    assert (found["real"], found["defined"][0]["ids"]) == (True, ["axe"])


def test_a_record_rebases_to_itself_and_its_corrections_yield_only_to_a_packs_news(record):
    assert mqcore.rebase(record, "same", pack=axe_of(1)).changes == ()
    assert Path("same").read_bytes() == record.read_bytes()
    made = mqcore.rebase(record, "new", pack=axe_of(3))
    assert ([each.kind for each in made.changes], made.state.pack.item["axe"].bonus) == (["sum", "sum"], 3)


def test_rebase_invents_neither_a_die_nor_a_card_for_a_real_table(mq, record):
    more_dice = merge(axe_of(1), {"monsters": {"rat": {"level": 3, "dice": 2}}})
    assert mqcore.rebase(record, "dice", pack=more_dice).stop.head.event.action.given == (1, "vs", 6)
    game = begin(real=True)
    game.do("set red.hand = none", "end [red elf]")
    made = mqcore.rebase(save(encode(game.events)), "cards", settings=["monster.die-card=true"])
    assert (made.state.player("red").hand, "elf" in made.state.player("blue").hand) == (("?ability",), True)


def test_a_branch_of_a_record_is_a_record(mq, record):
    assert "nothing comes from a seed" in mq("branch", record, "-o", "new", "--seed", 1, status=2).stderr
    mq("branch", record, "--at", 15, "-o", "new", "--do", "go north", status=2)
    mq("branch", record, "--at", 15, "-o", "new", "--do", EXPLORE)
    mq("verify", "new")


def test_diff_follows_an_unknown_card_that_gets_a_name(mq, record):
    assert "axe: red's hand → red's table\n" in mq("diff", f"{record}@14", "@17", status=1).stdout
    assert "axe: red's table → red's hand\n" in mq("diff", f"{record}@17", "@14", status=1).stdout
    assert "axe: red's hand, but unknown on one side" in mq("diff", f"{record}@14", "@16", status=1).stdout
