"""However a scenario is mangled, the judge gives a result or a clear error."""

import json
import re

import msgspec
import tomli
from hypothesis import given
from hypothesis import strategies as st

from mqcli.terminal.drawing.document import draw
from mqcore.languages import LANGS
from mqcore.model.errors import BadInput
from mqcore.model.events import Head, StoredEvent
from mqcore.model.words import RESERVED
from mqcore.notation.actions import USAGE
from mqcore.output.ruling import scenario_record
from mqcore.rules.engine.decide import redecide
from mqcore.scenario.judge import judge_under
from mqcore.scenario.load import parse_scenario, scenario_from
from mqcore.text.errors import explain
from mqcore.text.markdown import to_markdown
from mqcore.text.ruling import brief, report
from tests.scenario.sketch import sketch

SCRIPT = (
    "red: ask blue gold 100",
    "blue: accept",
    "blue: play tonic on red",
    "set troll.strength = 3",
    "red: fight [3 4 vs 1 axe]",
    "expect red.level == 5 and troll.at == none",
    "red: done",
    "expect[weber,rulebook] refused help.share",
    "red: pay 100 to blue",
    "red: done",
    "red: end [green]",
)
CHANGES = {
    "top": 'question.en = "Why?"\nrules = "weber"\nseed = "7"',
    "red": 'name = "Ann"\ntable = ["bard", "horn"]\nmoves = 2\nused = ["power", "horn"]\nhealth = 2',
    "blue": 'hand = ["tonic"]',
    "crypt": 'links = { north = "wall" }\nransacked = 1\nfloor = ["axe"]\nsearched = true',
    "troll": 'enhancers = ["huge"]\nbad = [{ do = "hurt" }]',
    "tables": '[options]\nflee.roll = 4\n[rooms.entrance]\narrows = { green = "east" }',
    "play": 'turn = "red"\nnumber = 3\ndiscards = ["axe"]',
}
TEXT = sketch(*SCRIPT, **CHANGES)

WORDS = sorted({*re.findall(r"[\w.-]+", TEXT), *RESERVED, *USAGE, "like", "boss", "spent", "deck", "marker"})
words = st.sampled_from(WORDS)
values = st.recursive(
    words | st.integers(-2, 12) | st.integers() | st.booleans() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=4,
)
paths = st.sampled_from(
    [
        f"{seat}.{field}"
        for seat in ("red", "blue")
        for field in ("level", "health", "moves", "at", "table", "class")
    ]
    + [
        "troll.at",
        "troll.base",
        "boss.at",
        "crypt.west",
        "crypt.marker",
        "entrance.floor",
        "game.seq",
        "fight.on",
    ]
)
settings = st.sampled_from(
    ["0", "1", "10", "none", "crypt", "entrance", "wall", "axe", "bard", "red", "true"]
)
lines = (
    st.sampled_from(
        [*SCRIPT, "flee west", "go north", "search", "power on troll", "end", "roll", "expect refused"]
    )
    | st.builds("set {} = {}\nexpect refused".format, paths, settings)
    | st.builds("expect {} == {}".format, paths, settings)
    | st.lists(words | st.sampled_from(["[", "]", ":", "=", "#", "expect[", "set"]), max_size=5).map(" ".join)
)


def result_or_error(load):
    try:
        verdicts = judge_under(load(), ["weber", "rulebook"])
    except BadInput as error:
        return check_error(error)
    for lang in LANGS:
        told = report(verdicts, lang)
        assert list(draw(told))
        scenario = verdicts[0].scenario
        assert next(to_markdown(told)).startswith("## " if scenario.title or not scenario.question else "> ")
    assert bool(brief(verdicts)) >= (not verdicts[0].passed)
    assert json.dumps(msgspec.to_builtins(scenario_record(verdicts)))
    for verdict in verdicts:
        check_log(verdict)
    return verdicts


def check_error(error):
    assert error.file == "scenario"
    assert error.line or error.key
    assert all(explain(error, lang).startswith("scenario:") for lang in LANGS)


def check_log(verdict):
    """It can be stored, and decides the same again."""
    stored = msgspec.json.decode(msgspec.json.encode(verdict.events), type=tuple[StoredEvent, ...])
    state, again = None, ()
    for head in (event for event in stored if isinstance(event, Head)):
        decision = redecide(state, head)
        state, again = decision.state, again + decision.events
    assert again == verdict.events


def holders(value):
    """Every table and list in the value."""
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from holders(inner)


def test_the_scenario_that_is_mangled_is_sound():
    assert [verdict.passed for verdict in result_or_error(lambda: parse_scenario(TEXT))] == [True, True]


@given(st.integers(0, len(TEXT)), st.integers(0, 12), words | st.text(max_size=3))
def test_mangled_text_gives_a_result_or_a_clear_error(start, length, insertion):
    result_or_error(lambda: parse_scenario(TEXT[:start] + insertion + TEXT[start + length :]))


@given(st.data())
def test_mangled_tables_give_a_result_or_a_clear_error(data):
    tables = tomli.loads(TEXT)
    holder = data.draw(st.sampled_from(list(holders(tables))))
    if isinstance(holder, list):
        holder[data.draw(st.integers(0, 1)) :] = data.draw(st.lists(values, max_size=2))
    else:
        key = data.draw(st.sampled_from([*holder, "at"]) | words)
        holder.pop(key, None)
        if data.draw(st.booleans()):
            holder[key] = data.draw(values)
    result_or_error(lambda: scenario_from(tables))


@given(st.integers(0, len(SCRIPT)), st.lists(lines, max_size=5))
def test_a_mangled_script_gives_a_result_or_a_clear_error(start, inserted):
    result_or_error(lambda: parse_scenario(sketch(*SCRIPT[:start], *inserted, **CHANGES)))
