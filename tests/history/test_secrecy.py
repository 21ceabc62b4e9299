"""Rule cards.secret: change only what a seat cannot know, and all that it is shown stays the same."""

import copy
from functools import partial
from pathlib import Path

import pytest

from tests.history.games import save
from tests.history.twins import answer_twins, choice_twins, game_twins, scenario_twins

FORMS = ((), ("--json",))
TWINS = {"game": game_twins, "scenario": scenario_twins, "choices": choice_twins, "answers": answer_twins}

pytestmark = [pytest.mark.parametrize("kind", TWINS), pytest.mark.parametrize("viewer", ["red", "public"])]


@pytest.fixture
def twins(kind, viewer):
    return TWINS[kind](viewer)


@pytest.fixture
def compare(mq, twins, viewer):
    """Runs each command on both twins, and checks that some of them would tell the two apart without --as."""

    def shown(events, commands, *flags):
        save(events)
        for words in commands:
            result = mq(words[0], "game.jsonl", *words[1:], *flags, status=None)
            page = (
                Path("page.html").read_text(encoding="utf-8")
                if words[0] == "view" and not result.exit_code
                else ""
            )
            yield words, result.exit_code, result.stdout, result.stderr, page

    def compare(commands, logs=twins):
        first, second = (list(shown(events, commands, "--as", viewer)) for events in logs)
        for ours, theirs in zip(first, second, strict=True):
            assert ours == theirs
        ours, theirs = (partial(shown, events) for events in logs)
        assert any([*ours([words], "--as", "all")] != [*theirs([words], "--as", "all")] for words in commands)
        return {status for _, status, *_ in first}

    return compare


def telling(twins):
    """The seq of one event of each type that differs between the twins, and the last."""
    found = {
        (ours["type"], ours.get("seat")): ours["seq"]
        for ours, theirs in zip(*twins, strict=True)
        if ours != theirs
    }
    return sorted({*found.values(), len(twins[0]) - 1})


def pauses(twins):
    """Where the game waits: at the start, before a secret action, and at the end."""
    heads = [ours["seq"] for ours, theirs in zip(*twins, strict=True) if "size" in ours and ours != theirs]
    return [twins[0][0]["size"] - 1, *(seq - 1 for seq in heads[1:][-3:]), len(twins[0]) - 1]


def test_replay_and_log(compare, twins):
    forms = (*FORMS, ("--markdown",), ("--lang", "zh-TW"))
    commands = [(command, "--from", 0, *form) for command in ("replay", "log") for form in forms]
    commands += [("replay", "--to", n, *form) for n in telling(twins) for form in FORMS]
    commands += [("log", "--seat", "blue", "--type", "card_drawn", *form) for form in FORMS]
    assert compare(commands) == {0}


def test_get(compare, twins):
    paths = [f"{seat}.{field}" for seat in ("red", "blue", "green") for field in ("hand", "cards", "table")]
    assert compare([("get", *paths, "--at", n, *form) for n in telling(twins) for form in FORMS]) == {0}


def test_get_of_what_has_not_been_drawn(compare):
    paths = ("dragon.at", "dragn.at", "larder.marker", "monsters-07.strength", "rooms-07.north", "blue.hand")
    compare([("get", path, *form) for path in (*paths, "dragon", "larder.marke") for form in FORMS])


def test_moves(compare, twins):
    seats = ((), ("--seat", "blue"), ("--seat", "green", "--json"), ("--seat", "red"))
    assert compare([("moves", "--at", n, *seat) for n in pauses(twins) for seat in seats]) == {0}


def test_why(compare, twins):
    assert compare([("why", n, *form) for n in telling(twins) for form in FORMS]) == {0}


def test_why_try_even_of_another_seats_card(compare, twins):
    """Each twin's own next secret actions are legal in it, and must look as they do in the other."""
    commands = []
    for events in twins:
        held = [each for each in events if each["type"] == "card_drawn" and each["seat"] == "blue"]
        for card in [each["card"] for each in held[:4]] + ["potion", "potio"]:
            for action in (f"blue: play {card}", f"blue: equip {card}", f"red: play {card}"):
                commands.append(("why", "--at", pauses(twins)[0], "--try", action))
        for head in events[1:]:
            if (action := head.get("action", {})).get("verb") == "give":
                text = f"{action['seat']}: give {action['card']} to {action['to']}"
                commands.append(("why", "--at", head["seq"] - 1, "--try", text, "--json"))
    chance = (
        "go north [larder dragon]",
        "go north [rooms-07 6]",
        "deal nap",
        "power on dragn",
        "choose lantern",
        "blue: choose potion",
        "blue: choose litter",
    )
    commands += [("why", "--try", action) for action in chance]
    assert 1 in compare(list(dict.fromkeys(commands)))


def test_view(compare):
    assert compare([("view", "-o", "page.html", "--force")]) == {0}


def test_errors_about_a_damaged_log(compare, twins):
    seq = next(each["seq"] for each, other in zip(*twins, strict=True) if each != other and "card" in each)
    for damage in (
        lambda event: event | {"deck": event["card"]},
        lambda event: event | {event["card"]: 1},
        lambda event: event | {"card": event["card"] + "x"},
    ):
        logs = copy.deepcopy(twins)
        for events in logs:
            events[seq] = damage(events[seq])
        commands = [
            ("replay",),
            ("log",),
            ("get", "red.level"),
            ("moves",),
            ("why", seq),
            ("why", "--try", "end"),
        ]
        assert compare([*commands, ("view", "-o", "page.html", "--force")], logs) == {2}
