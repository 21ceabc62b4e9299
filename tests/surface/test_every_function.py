"""What holds of every public function. A new one fails here until it has a line in `CALLS`."""

import inspect
import re
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from IPython.lib.pretty import pretty
from msgspec import Struct

import mqcore
from mqcore import Game
from mqcore.model.reprs import LONGEST
from mqcore.model.value import Value
from mqcore.storage.log.codec import encode
from tests.history.games import save, tour_logs
from tests.surface.describe import CLASSES, DISPUTE, GAME, ROOT

SEED = "a-secret-seed"
FUNCTIONS = {name: thing for name in mqcore.__all__ if inspect.isfunction(thing := getattr(mqcore, name))}
FUNCTIONS["Game.load"] = Game.load


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """`short` ends in a fight, at event 39."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(GAME, "game")
    Game.load("game", at=39).save("short")


def state():
    return mqcore.replay("short")


def refused():
    with pytest.raises(mqcore.Refused) as caught:
        mqcore.do("short", "search")
    return caught.value


def fail(error):
    if error:
        raise error


def whole(result):
    """What reads many logs goes on past a bad one, and hands its error back."""
    return fail(next(iter(result.errors), None)) or result


# Each is given a log or a game, for the parameter that its key names.
CALLS = {
    "Game.load(log)": lambda log: Game.load(log, at=30).state,
    "auto(log)": lambda log: mqcore.auto(log, turns=1),
    "blame(log)": lambda log: mqcore.blame(log, "red.hand"),
    "branch(log)": lambda log: mqcore.branch(log, "new", at=39, actions=["fight"], force=True).state,
    "cover": lambda _: mqcore.cover("cases", pack="bounty", own=True, write=True),
    "decide": lambda _: mqcore.decide(state(), mqcore.parse_action("roll", state())),
    "define(log)": lambda log: mqcore.define(log, "deep"),
    "describe(game)": lambda log: mqcore.describe(Game.load("short").events[30], log),
    "diff(a)": lambda log: mqcore.diff(log, "game").values,
    "diff(b)": lambda log: mqcore.diff("game", log).values,
    "diff_packs(a)": lambda log: mqcore.diff_packs(log, "deep"),
    "diff_packs(b)": lambda log: mqcore.diff_packs("deep", log),
    "do(log)": lambda log: mqcore.do(log, "fight", if_seq=39),
    "evolve": lambda _: mqcore.evolve(None, Game.load("short").events[0]),
    "explain": lambda _: mqcore.explain(refused()),
    "export(logs)": lambda log: whole(mqcore.export([log], "tables", force=True)),
    "find_in(logs)": lambda log: [
        fail(read.error) or read.answer for read in mqcore.find_in(log, "any.level == 1")
    ],
    "tree(logs)": lambda log: [member.ending for member in whole(mqcore.tree([log, "game"])).families[0]],
    "extract(log)": lambda log: mqcore.extract(log, start=30).text.partition("\n")[2],
    "find(log)": lambda log: mqcore.find(log, "red.gold > 0", every=True),
    "find_bot": lambda _: mqcore.find_bot(),
    "find_cards(pack)": lambda log: mqcore.find_cards("pawnshop", log),
    "find_rules": lambda _: mqcore.find_rules(),
    "format_action": lambda _: mqcore.format_action(mqcore.legal_actions(state())[0]),
    "get(game)": lambda log: mqcore.get(log, "red.gold", at=30),
    "judge": lambda _: mqcore.judge(DISPUTE),
    "legal_actions": lambda _: mqcore.legal_actions(state()),
    "moves(log)": lambda log: mqcore.moves(log, at=30),
    "new_game": lambda _: mqcore.new_game("new", pack="deep"),
    "parse_action": lambda _: mqcore.parse_action("roll", state()),
    "rebase(log)": lambda log: mqcore.rebase(log, "new", settings=["setup.gold=1"], force=True),
    "rebase(pack)": lambda log: mqcore.rebase("short", "new", pack=log, force=True),
    "replay(log)": lambda log: mqcore.replay(log, 30),
    "review(log)": lambda log: mqcore.review(log, viewer="public"),
    "sample": lambda _: mqcore.sample(mqcore.replay("short", viewer="red"), Random(1)),
    "simulate(from_)": lambda log: mqcore.simulate(2, from_=log, seed=1, jobs=1, bot="expert").rulesets,
    "solve(source)": lambda log: mqcore.solve(log, 30, effort=0.01),
    "story(log)": lambda log: list(mqcore.story(log)),
    "try_action(log)": lambda log: mqcore.try_action(log, "search", at=39),
    "undo(log)": lambda log: mqcore.undo(log, if_seq=39),
    "verify(log)": lambda log: mqcore.verify(log, rules="rulebook"),
    "verify(pack)": lambda log: mqcore.verify("short", pack=log),
    "why(log)": lambda log: mqcore.why(log, 32),
}
TAKING_A_LOG = [call for call in CALLS if "(" in call]
MOVING_ON = ("auto(log)", "define(log)", "do(log)", "undo(log)")
NEEDING_NO_PAST = (
    "auto(log)", "define(log)", "do(log)", "find_cards(pack)", "rebase(pack)", "verify(pack)",
    "diff_packs(a)", "diff_packs(b)",
)  # fmt: skip
OTHER_FILES = {
    "branch(new)", "export(folder)", "extract(output)", "new_game(log)", "rebase(new)",  # These are written.
    "define(file)", "extract(pack)", "judge(pack)", "judge(scenario)", "new_game(pack)", "simulate(pack)",
    "simulate(versus_pack)", "cover(folder)", "cover(pack)",
}  # fmt: skip
"""The parameters that name a file, and never a log to be read."""


def test_every_function_is_called_here_and_every_log_that_it_takes():
    assert {call.partition("(")[0] for call in CALLS} == FUNCTIONS.keys()
    naming_files = {
        f"{name}({parameter.name})"
        for name, function in FUNCTIONS.items()
        for parameter in inspect.signature(function).parameters.values()
        if re.search("Source|PathLike|LogOrGame|Solvable", str(parameter.annotation))
        or parameter.name in ("log", "logs")
    }
    assert naming_files == {*TAKING_A_LOG, *OTHER_FILES}


@pytest.mark.parametrize("call", TAKING_A_LOG)
def test_a_game_is_taken_as_its_log_is(call):
    game = Game.load("short")
    found = CALLS[call](game)
    assert found
    assert (game.state.seq > 39, Game.load("short").state.seq) == (call in MOVING_ON, 39)
    assert found == CALLS[call]("short")
    assert encode(game.events) == Path("short").read_bytes()


@pytest.mark.parametrize("call", TAKING_A_LOG)
def test_a_game_with_no_past_says_so_where_one_is_needed(call):
    game = Game(state())
    if call in NEEDING_NO_PAST:
        assert CALLS[call](game) == CALLS[call]("short")
    else:
        with pytest.raises(mqcore.BadInput, match="began from a state, not from setup"):
            CALLS[call](game)
        assert not Path("new").exists()


def test_a_game_that_has_moved_on_is_left_alone():
    game = Game.load("short")
    with pytest.raises(mqcore.MqError, match="not 38"):
        mqcore.do(game, "roll", if_seq=38)
    assert game.state.seq == 39


def test_the_branch_of_a_game_is_a_log_like_any():
    made = mqcore.branch(Game.load("game"), "new", at=39, actions=["fight"])
    assert Path("new").read_bytes() == Path("short").read_bytes() + encode(made.events)
    assert (made.events[0].parent, mqcore.verify("new").departure) == ("Game", None)


def values_in(result, seen):
    """All of mq's own objects that a result holds, however deep."""
    if id(result) in seen:
        return
    seen[id(result)] = result
    if isinstance(result, Struct | mqcore.MqError | mqcore.Moment | Game | mqcore.Table):
        yield result
    if isinstance(result, Struct):
        parts = [getattr(result, field) for field in result.__struct_fields__]
    elif isinstance(result, Mapping):
        parts = result.values()
    else:
        parts = result if isinstance(result, tuple | list | Iterator) else ()
    for part in parts:
        yield from values_in(part, seen)


def check_reprs(result):
    values = list(values_in(result, {}))
    for value in values:
        text = repr(value)
        assert (len(text) <= LONGEST, "\n" in text) == (True, False), text
        assert text.lstrip("<").startswith(type(value).__name__)
        assert "object at 0x" not in text
        assert not re.fullmatch(r"\w+\(\.\.\.\)", text)
        assert pretty(value) == text
    return values


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_result_has_a_short_repr(name, monkeypatch):
    results, function = [], FUNCTIONS[name]

    def recording(*arguments, **keywords):
        results.append(function(*arguments, **keywords))
        return results[-1]

    monkeypatch.setattr(f"mqcore.{name}", recording)
    picked = next(CALLS[call] for call in CALLS if call.partition("(")[0] == name)("short")
    is_plain = name in ("describe", "explain", "find_bot", "find_cards", "format_action", "get", "moves")
    assert results
    assert bool(check_reprs([results, picked])) != is_plain


def test_so_have_a_table_errors_and_every_type_of_event():
    table = mqcore.Table(Game.new(seed=7), {"green": "sensible"}, asking="always")
    table.act("red: end")
    with pytest.raises(mqcore.BadInput) as caught:
        mqcore.do("short", "x" * 5000, "y " * 5000)
    error, moments = refused(), [mqcore.undo("short"), mqcore.define("short", "deep")]
    for log in tour_logs():
        save(log)
        moments += mqcore.story("game.jsonl")
    shown = check_reprs([table, table.pending, error, caught.value, mqcore.diff("game", at_a=9), moments])
    assert {type(value) for value in shown} >= {*get_args(CLASSES["events"])}
    assert repr(table).endswith("bots: green; pending: red: end>")


def test_a_repr_says_what_matters():
    game = Game.load("game")
    assert (
        repr(game) == "<Game at event 1443, turn 25, won by red and green; levels: red 10, blue 9, green 10>"
    )
    assert repr(mqcore.replay(game, 39, viewer="red")).startswith(
        "<State at event 39 as red sees it, turn 1, waiting on red in a fight;"
    )
    assert repr(game.events[45]) == (
        "LevelChanged(seq=45, rule='fight.reward', cause=Cause(seq=44, source='tow-minotaur'), seat='red', "
        "by=1, level=2)"
    )
    assert repr(mqcore.diff(game, game)) == "Diff(same=True, values=(), cards=())"
    assert "old=1, new=2), ... 14 more)" in repr(mqcore.blame(game, "red.level"))
    assert repr(mqcore.judge(DISPUTE)).startswith("Verdict(passed=True, ruleset='rulebook'")
    assert repr(refused()) == f"Refused({str(refused())!r})"


def test_a_new_kind_of_result_has_a_short_repr_for_free():
    class Report(Value, frozen=True):
        name: str
        states: tuple[mqcore.State, ...]
        note: str = ""

    text = repr(Report("mine", (state(),) * 1000))
    assert re.fullmatch(r"Report\(name='mine', states=\((<State [^>]*>, )+\.\.\. 99\d more\)\)", text)


def test_no_repr_tells_a_seed():
    game = Game.new(seed=SEED)
    game.do("go north")
    game.undo(reroll=True)
    made = mqcore.branch(game, "new", seed=SEED)
    values = check_reprs(
        [game, list(mqcore.story(game)), made, mqcore.diff(game, "new"), mqcore.verify("new")]
    )
    assert {"GameStarted", "Undone", "Reseeded", "State"} <= {type(value).__name__ for value in values}
    assert [value for value in values if re.search(f"{SEED}|{game.state.seed[:12]}", repr(value))] == []


@pytest.mark.parametrize("module", CLASSES)
def test_each_class_is_named_as_the_manual_says(module):
    page = (ROOT / "docs/programmers/python.md").read_text("utf-8")
    row = re.search(rf"^\| `mqcore.{module}` .*", page, re.MULTILINE)[0]
    names = dict(re.findall(r"`([\w-]+)` is `(\w+)`", row))
    for kind in get_args(CLASSES[module]):
        tag = kind.__struct_config__.tag
        assert getattr(getattr(mqcore, module), names.get(tag, re.sub("[-_]", "", tag.title()))) is kind


def test_a_head_has_no_rule_and_its_line_does_not_gain_one():
    game = Game.load("short")
    mqcore.do(game, "set red.level = 5")
    (undo,) = game.undo()
    assert [change.event.rule for change in mqcore.blame(game, "red.level").changes] == ["table.set", None]
    assert b'"rule"' not in encode([undo])
