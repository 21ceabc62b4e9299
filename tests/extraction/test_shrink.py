import copy

import pytest
import tomli

from mqcore.game.logged import new_game
from mqcore.model.errors import BadInput
from mqcore.notation.conditions import parse_condition
from mqcore.scenario.extract.extract import extract
from mqcore.scenario.judge import judge, run
from mqcore.scenario.load import parse_scenario, scenario_from
from mqcore.storage.log.reader import Log
from mqcore.table.auto import auto


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    path = tmp_path_factory.mktemp("shrink") / "game.jsonl"
    new_game(path, players=4, seed="7")
    auto(path)
    return Log(path)


def how_it_comes_true(moments, text):
    """The rule and card of the event after which the condition first turns true."""
    held = True
    for event, state in moments:
        holds = parse_condition(text, state).holds(state)
        if holds and not held:
            return event.rule, event.cause.source
        held = holds
    return None


def one_thing_less(tables):
    lines = [line for line in tables["play"]["script"].splitlines() if not line.startswith(("expect", "#"))]
    for index in range(len(lines)):
        yield tables | {"play": tables["play"] | {"script": "\n".join(lines[:index] + lines[index + 1 :])}}
    for section in ("players", "rooms", "monsters"):
        for name, table in tables.get(section, {}).items():
            yield tables | {section: {key: value for key, value in tables[section].items() if key != name}}
            for holding in ("hand", "table", "floor", "enhancers"):
                for card in table.get(holding, ()):
                    smaller = copy.deepcopy(tables)
                    smaller[section][name][holding].remove(card)
                    yield smaller


def late_conditions(game):
    states = list(game.states())
    ten = next(event for event, _ in states if getattr(event, "level", 0) == 10)
    fined = [event for event, _ in states if event.type == "gold_changed" and event.rule == "monster.fine"][
        -1
    ]
    return [
        (0, f"{ten.seat}.level == 10"),
        (fined.seq - 1, f"{fined.seat}.gold == {fined.gold}"),
        (0, "game.over == true"),
    ]


@pytest.mark.parametrize("case", range(3))
def test_a_late_fight_shrinks_until_no_single_removal_is_left(game, case):
    start, condition = late_conditions(game)[case]
    made = extract(game, start=start, shrink=condition)
    original = how_it_comes_true((each for each in game.states() if each[1].seq >= made.start), condition)
    verdict = judge(parse_scenario(made.text))
    assert verdict.passed
    assert how_it_comes_true(verdict.moments(), condition) == original
    assert made.text.count("\n") <= 45
    for tables in one_thing_less(tomli.loads(made.text)):
        try:
            scenario = scenario_from(tables)
            smaller = run(scenario, scenario.ruleset, scenario.options)
            # Without its monster, a Boss fight starts with a draw that no brackets can give.
            left_to_seed = any(event.type == "monster_appeared" for event in smaller.opening.events)
            assert left_to_seed or how_it_comes_true(smaller.moments(), condition) != original, tables
        except BadInput:
            continue


def test_a_condition_that_never_comes_true_is_a_no(mq, game):
    result = mq("extract", game.name, "--from", 0, "-o", "x.toml", "--shrink", "red.gold < 0", status=1)
    assert "does not come true" in result.stderr


def test_a_condition_that_holds_only_for_a_moment_is_a_comment(game):
    hurt = next(event for event, _ in game.states() if event.type == "munchkin_died")
    made = extract(game, start=0, shrink=f"{hurt.seat}.health == 0")
    assert f"# For a moment during the last action: {hurt.seat}.health == 0" in made.text
    assert judge(parse_scenario(made.text)).passed
