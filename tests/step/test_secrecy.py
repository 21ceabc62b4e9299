"""With `--as`, twin games that differ only in their secrets give the same screens, whatever is pressed."""

import pytest

from tests.history.games import save
from tests.history.test_secrecy import telling
from tests.history.twins import answer_twins, choice_twins, game_twins, scenario_twins

TWINS = {"game": game_twins, "scenario": scenario_twins, "choices": choice_twins, "answers": answer_twins}
SECRETS = {"game": "items-03", "scenario": "potion", "choices": "anvil", "answers": "amulet"}


def tour(person, events, viewer, places, word):
    red = person(save(events), viewer)
    for seq in places:
        red.ask("g", str(seq))
        yield red.screen(150, 45), red.marked(150, 45)
    for seq in places[-1::-3]:
        red.ask("g", str(seq))
        yield (
            red.screen(),
            *(red.offered(key, text) for key, text in [("t", ""), ("w", ""), ("u", "x.y has ")]),
        )
        for key in ("y", "tab"):
            red.press(key)
            yield red.screen(100, 80)
            red.press("escape")
    for key in "vdbmeSx":
        red.press(key)
        assert (red.controls.prompt, red.debugger.viewer, "With --as" in red.controls.message) == (
            None,
            viewer,
            True,
        )
    asked = [("/", word), ("t", f"blue: play {word}"), ("w", "blue.hand"), ("u", f"event.card == {word}")]
    asked += [("u", f"{who}.hand has {word}") for who in ("any", "blue", "red", "before.blue", "game.active")]
    asked += [
        ("u", "event.seed == first-seed"),
        ("u", f"event.card.tags has {word}"),
        ("u", f"any.tags has {word}x"),
    ]
    for key, text in asked:
        red.press("home")
        yield red.ask(key, text), red.at, red.controls.page and red.screen()
        yield red.press("escape", "c")


@pytest.mark.parametrize("viewer", ["red", "public"])
@pytest.mark.parametrize("kind", TWINS)
def test_nothing_else_can_be_reached(person, mq, kind, viewer):
    twins = TWINS[kind](viewer)
    first, second = (list(tour(person, events, viewer, telling(twins), SECRETS[kind])) for events in twins)
    for ours, theirs in zip(first, second, strict=True):
        assert ours == theirs
    first, second = (person(save(events), at=len(events) - 1).screen(150, 45) for events in twins)
    assert first != second


def test_trying_only_says_what_is_legal(person, game):
    red = person(game, "red", at=674)
    red.ask("t", "resolve")
    assert ("`red: resolve` is legal" in red.screen(), red.debugger.branch) == (True, None)
