"""A mutated log gives a result or a clear error. The `mq` fixture lets any traceback through."""

import re
from copy import deepcopy

from hypothesis import given
from hypothesis import strategies as st

from mqcore.model.events import EVENT_TYPES
from tests.log.games import records, save, small_game, written

ODD_VALUES = [
    None, True, -1, 0, 1, 2, 7, 10**12, 10**30, 1.5, "", "?", "nobody", "red", "blue", "yellow", "boss",
    "entrance", "crypt", "troll", "axe", "elf", "hand", "table", "wall", [], ["red", "red"], ["axe"], {},
]  # fmt: skip


def places(value):
    """Each (container, key) inside a decoded line."""
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places(value[key])


def regrouped(events):
    """With `seq` and `size` mended, so that the story is all that is wrong."""
    head = events[0]
    for seq, event in enumerate(events):
        event["seq"] = seq
        if "size" in event:
            head = event
        head["size"] = seq + 1 - head["seq"]
    return events


@st.composite
def well_formed_logs(draw):
    events = records(small_game(6))
    events = events[: draw(st.integers(15, len(events)))]
    # Near the end, where the mutation is least likely to be contradicted before a command sees it.
    near_end = st.integers(max(1, len(events) - 8), len(events) - 2)
    for _ in range(draw(st.integers(1, 2))):
        match draw(st.sampled_from(["value", "value", "first line", "drop", "copy", "type"])):
            case "drop":
                del events[draw(near_end)]
            case "copy":
                events.insert(draw(near_end), draw(st.sampled_from(records(small_game(6))[1:])))
            case "type":
                events[draw(near_end)]["type"] = draw(st.sampled_from(list(EVENT_TYPES)))
            case where:
                event = events[draw(near_end) if where == "value" else 0]
                container, key = draw(st.sampled_from(list(places(event))))
                alike = [each for each in ODD_VALUES if type(each) is type(container[key])]
                container[key] = deepcopy(draw(st.sampled_from(alike) | st.sampled_from(ODD_VALUES)))
    return written(regrouped(events))


@st.composite
def scrambled_logs(draw):
    data = small_game(2)
    start = draw(st.integers(0, len(data)))
    filling = st.binary(max_size=4) | st.text('{}[]",:\\\n\r\0 019e-', max_size=4).map(str.encode)
    return data[:start] + draw(filling) + data[start + draw(st.sampled_from([0, 1, 2, 100, len(data)])) :]


def check_every_command(data, mq):
    log = save(data)
    listed = mq("moves", log, status=None).stdout.splitlines()
    for words in (
        ["get", log, "red.strength", "blue.moves", "fight.monster-total", "--as", "red"],
        ["replay", log],
        ["log", log, "--from", 10],
        ["why", log, 10],
        ["diff", f"{log}@10", log],
        ["view", log, "-o", "game.html", "--force"],
        ["extract", log, "--from", 14, "-o", "cut.toml", "--force"],
        ["play", log],
        ["do", log, listed[0] if listed else "end"],
        ["auto", log, "--turns", 1],
    ):
        result = mq(*words, status=None, input="")
        answers = (0, 1) if words[0] == "diff" else (0,)
        explained = result.exit_code in (1, 2) and re.match(r"mq: \S", result.stderr)
        assert result.exit_code in answers or explained


@given(data=well_formed_logs())
def test_a_log_that_tells_another_story_gives_a_result_or_a_clear_error(data, mq):
    check_every_command(data, mq)


def test_so_does_one_that_ends_a_fight_which_never_began(mq):
    events = records(small_game(6))
    ending = next(each for each in events if each["type"] == "fight_ended")
    check_every_command(written(regrouped([*events[: events[0]["size"]], ending])), mq)


@given(data=scrambled_logs())
def test_a_log_with_scrambled_bytes_gives_a_result_or_a_clear_error(data, mq):
    check_every_command(data, mq)
