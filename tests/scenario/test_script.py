"""A script's lines: actions, expectations, refusals and `set`."""

import pytest

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.rules.engine.decide import redecide
from mqcore.rules.engine.recorded_chance import from_seed
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import parse_scenario
from mqcore.scenario.verdict import Played
from mqcore.storage.log.reader import Log
from mqcore.storage.log.writer import create_log
from tests.scenario.sketch import FIGHT, line_of, sketch, verdict_of

HELPED = ("red: ask blue", "blue: accept")


def held(*script, ruleset=None):
    return [check.held for check in verdict_of(sketch(*script), ruleset).checks]


def spare(verdict):
    return [step.spare for step in verdict.steps if isinstance(step, Played) and step.spare]


def test_a_failed_expectation_does_not_stop_the_script():
    verdict = verdict_of(sketch("expect red.level == 9", "red: fight [6 vs 1]", "expect red.level == 5"))
    assert [check.held for check in verdict.checks] == [False, True]
    assert not verdict.passed


def test_a_refusal_that_the_next_line_does_not_expect_stops_the_script():
    verdict = verdict_of(sketch("red: search", "expect red.level == 4", "expect refused"))
    assert (verdict.stop.line.text, verdict.stop.error.rule) == ("red: search", "fight.locked")
    assert verdict.checks == ()
    assert not verdict.passed


def test_an_expected_refusal_changes_nothing_and_its_brackets_are_ignored():
    verdict = verdict_of(sketch("red: search [9 9]", "# why", "", "expect refused fight.locked"))
    assert verdict.passed
    assert verdict.state == verdict.opening.state


def test_expect_refused_fails_on_another_rule_and_on_an_action_that_is_allowed():
    assert held("red: search", "expect refused search.once") == [False]
    assert held("red: search", "expect refused", "red: roll", "expect refused") == [True, False]


def test_an_expectation_may_be_for_some_rulesets_only():
    script = ("red: flee west [6]", "expect[weber, plain] red.at == entrance", "expect[rulebook] refused")
    assert [held(*script, ruleset=name) for name in ("weber", "plain", "rulebook")] == [[True]] * 3


def test_a_comment_may_end_a_line():
    assert held("red: fight [6 vs 1]  # lucky", "expect red.level == 5 ＃ 升級") == [True]


def test_set_overrules_the_engine_unless_the_position_would_be_impossible():
    script = ("set red.gold = 1,000", "expect red.gold == 1000", "set red.table = axe,axe,axe")
    assert held(*script, "expect refused table.set", "expect red.table == none") == [True] * 3


@pytest.mark.parametrize(
    ("line", "suggestion"),
    [
        ("red: figth", "fight"),
        ("rde: fight", "red"),
        ("red: play tonik", "tonic"),
        ("exepct red.level == 4", "expect"),
        ("expct refused", "expect"),
        ("expect red.levl == 4", "red.level"),
        ("expect trol.at == crypt", "troll"),
        ("expect red.level = 4", "=="),
        ("expect[rulebok] red.level == 4", "rulebook"),
        ("expect[rulebook] red.helth == 4", "red.health"),
        ("expect refused fight.loked", "fight.locked"),
        ("sett red.level = 4", "set"),
        ("set red.gld = 4", "red.gold"),
        ("set red.level == 4", None),
        ("set red.level += 1", None),
        ("set", None),
        ("expect", None),
        ("red.level == 4", None),
    ],
)
@pytest.mark.parametrize("before", ["red: roll", "red: search"], ids=["reached", "after a stop"])
def test_a_typo_in_the_script_gives_its_line_in_the_file(before, line, suggestion):
    text = sketch("# a comment", before, "", "expect red.gold == 300", line)
    with pytest.raises(BadInput) as raised:
        verdict_of(text)
    error = raised.value
    assert (error.file, error.line, error.suggestion) == ("s.toml", text.count("\n") - 1, suggestion)


@pytest.mark.parametrize(
    "script",
    [
        'script = """\nred: roll\nBAD\n"""',
        'script = """red: roll\n\nBAD"""',
        "script = '''\nred: roll # \\n\nBAD\n'''",
        'script = "red: roll\\nBAD"',
        'script = """\nred: roll\\x0a\\u000A# \\e\nBAD\n\n\n"""',
        'script = """\\\n  red: \\\n  roll\nBAD\n"""',
        '"Script" = """\r\nred: roll\r\nBAD\r\n"""',
        'script = """\n\n\nred: roll\\n# \\\\n\nBAD\n"""',
    ],
)
def test_a_lines_number_is_right_however_the_script_is_quoted(script):
    text = f"{FIGHT}[play]\n{script}\n"
    assert parse_scenario(text).script[-1].number == line_of(text, "BAD")


def test_expect_refused_needs_an_action_before_it():
    with pytest.raises(BadInput, match="goes after the action"):
        parse_scenario(sketch("expect refused"))


def test_a_script_may_be_as_long_as_the_limit_and_no_longer():
    assert len(parse_scenario(sketch(*[""] * (limits.SCRIPT_LINES - 1), "red: roll")).script) == 1
    with pytest.raises(BadInput, match="more than 100,000 lines") as raised:
        parse_scenario(sketch(*["red: roll"] * (limits.SCRIPT_LINES + 1)))
    assert raised.value.key == "play.script"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("red: fight [1 2 vs 3]", "chance.unused"),
        ("red: fight [7 vs 3]", "chance.no-such-face"),
        ("red: fight [0 vs 3]", "chance.no-such-face"),
    ],
)
@pytest.mark.parametrize("rulesets", [["weber"], ["rulebook"], ["weber", "rulebook"]])
def test_brackets_that_suit_no_ruleset_are_bad_input(line, reason, rulesets):
    text = sketch(line)
    with pytest.raises(BadInput) as raised:
        judge_under(parse_scenario(text), rulesets)
    assert (raised.value.reason, raised.value.line) == (reason, line_of(text, line))


def test_brackets_cannot_give_a_link_that_the_pack_never_draws():
    text = '[players.red]\n[players.blue]\n[links]\ndoor = 1\n[play]\nscript = "red: go east [wall]"'
    with pytest.raises(BadInput, match="give wall, but the pack never draws"):
        judge_under(parse_scenario(text), ["weber"])


@pytest.mark.parametrize(
    ("brackets", "unused", "used"),
    [("3 4 vs 6", (4,), (3, "vs", 6)), ("3 4 vs 4", (4,), (3, "vs", 4)), ("4 4 vs 1", (4,), (4, "vs", 1))],
)
def test_a_helpers_die_is_set_aside_under_a_ruleset_that_rolls_none(brackets, unused, used):
    verdict = verdict_of(sketch(*HELPED, f"red: roll [{brackets}]"), "rulebook")
    assert spare(verdict) == [unused]
    assert verdict.steps[-1].events[0].action.given == used


def test_a_scenarios_own_ruleset_must_use_its_brackets_unless_it_names_one_that_does():
    script = (*HELPED, "red: roll [3 4 vs 6]")
    with pytest.raises(BadInput, match="does not use these values in its brackets: 4"):
        verdict_of(sketch(*script, top='rules = "rulebook"'))
    both = sketch(*script, "expect[weber] fight.munchkin-total == 12", top='rules = "rulebook"')
    assert spare(verdict_of(both)) == [(4,)]


def test_a_reward_is_set_aside_where_a_changed_option_loses_the_fight():
    text = sketch(*HELPED, "red: fight [1 6 vs 3 axe huge]")
    assert spare(verdict_of(text)) == []
    assert spare(verdict_of(text, settings=["help.dice=one"])) == [(6, "axe", "huge")]


def test_brackets_that_a_choice_cuts_off_say_whose_choice_it_is():
    with pytest.raises(BadInput, match=r"choice by red \(rule monster.base\)"):
        verdict_of(sketch("red: fight [6 vs 1]", "red: provoke [troll purple 3]"))


def test_chance_that_only_one_ruleset_finds_impossible_stops_only_that_one():
    # Under rulebook, the monster die has already drawn the one ability card that the last line names.
    script = ("red: fight [6 vs 1]", "red: provoke [troll red huge]", "red: fight [6 vs 1 huge]")
    weber, rulebook = judge_under(
        parse_scenario(sketch(*script, play='deck = ["bard"]')), ["weber", "rulebook"]
    )
    assert weber.passed
    assert rulebook.stop.error.reason == "chance.not-in-deck"


def test_what_the_seed_chose_is_what_the_brackets_lacked():
    text = """
        seed = "scenario"
        [players.red]
        [players.blue]
        [play]
        script = "red: go north BRACKETS"
    """
    loose = verdict_of(text.replace("BRACKETS", ""))
    chosen = from_seed(loose.events)
    given = verdict_of(text.replace("BRACKETS", f"[{' '.join(chosen)}]"))
    assert len(chosen) == 7, "the room, three links, an ability card, the monster and its colour"
    assert from_seed(given.events) == ()
    assert given.state == loose.state


@pytest.mark.parametrize("ruleset", ["weber", "rulebook"])
def test_a_scenarios_log_gives_the_same_events_when_it_is_decided_again(ruleset, tmp_path):
    text = sketch(
        "set red.hand = tonic,axe",
        "set red.class = bard",
        "set troll.strength = 2",
        "set crypt.north = wall",
        "red: play tonic",
        *HELPED,
        "red: fight [3 4 vs 1 horn huge]",
        "red: done",
        "set crypt.marker = none",
        "set crypt.floor = axe",
        "set blue.health = 0",
        "set troll.at = crypt",
        "set troll.at = none",
        "red: search",
        troll='enhancers = ["horn"]',
        red="moves = 2",
    )
    verdict = verdict_of(text, ruleset)
    assert verdict.passed
    create_log(tmp_path / "game.jsonl", verdict.events)
    state = None
    for group in Log(tmp_path / "game.jsonl").groups():
        decision = redecide(state, group.head)
        assert decision.events == group.events
        state = decision.state
    assert state == verdict.state
