"""With `--as`, twin games that differ only in their secrets give the same screens, whatever is pressed."""

import pytest

from tests.history.games import save
from tests.history.twins import answer_twins, choice_twins, game_twins, scenario_twins

TWINS = {"game": game_twins, "scenario": scenario_twins, "choices": choice_twins, "answers": answer_twins}
SECRETS = ("potion", "jinx", "anvil", "zither", "ruby", "amulet", "items-03", "abilities-07", "first-seed")


def tour(person, events, viewer):
    red = person(save(events), viewer)
    for seq in range(len(events)):
        yield red.screen(150, 45), red.marked(150, 45)
        if seq % 5 == 0:
            yield (
                red.screen(),
                *(red.offered(key, text) for key, text in [("t", ""), ("w", ""), ("u", "x.y has ")]),
            )
            for key in ("y", "tab", "v", "d", "b", "m", "e", "S", "x"):
                red.press(key)
                yield red.screen(100, 80)
                red.controls.prompt = None
                red.press("escape")
        red.press("down")
    for word in SECRETS:
        asked = [("/", word), ("t", f"blue: play {word}"), ("w", "blue.hand"), ("u", f"event.card == {word}")]
        asked += [("u", f"{who}.hand has {word}") for who in ("any", "blue", "red")]
        asked += [
            ("u", f"event.seed == {word}"),
            ("u", f"event.card.tags has {word}"),
            ("u", f"any.tags has {word}x"),
        ]
        for key, text in asked:
            red.press("home")
            yield red.ask(key, text), red.at, red.screen()
            red.press("escape", "c")
            yield red.at


@pytest.mark.parametrize("viewer", ["red", "public"])
@pytest.mark.parametrize("kind", TWINS)
def test_nothing_else_can_be_reached(person, mq, kind, viewer):
    twins = TWINS[kind](viewer)
    first, second = (list(tour(person, events, viewer)) for events in twins)
    for ours, theirs in zip(first, second, strict=True):
        assert ours == theirs
    first, second = (person(save(events), at=len(events) - 1).screen(150, 45) for events in twins)
    assert first != second


def test_trying_only_says_what_is_legal(person, game):
    red = person(game, "red", at=674)
    red.ask("t", "resolve")
    assert ("`red: resolve` is legal" in red.screen(), red.debugger.branch) == (True, None)
