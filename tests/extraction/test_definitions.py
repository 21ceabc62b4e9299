"""Extracting a stretch in which a card is corrected."""

from pathlib import Path

import pytest

import mqcore
from mqcore.model.events import RoundResolved
from tests.scenario.sketch import sketch, verdict_of

LOSE = "red: fight [1 vs 6]"


def log_of(*entries):
    """Red has an axe of +2, and `define` makes it +3."""
    verdict = verdict_of(sketch(red='table = ["axe"]'))
    game = mqcore.Game(verdict.state, verdict.events)
    Path("axe.toml").write_text('[items.axe]\nlike = "axe"\nbonus = 3')
    for entry in entries:
        game.define("axe.toml") if entry == "define" else game.do(entry)
    game.save("game.jsonl")
    assert mqcore.verify("game.jsonl").departure is None
    return "game.jsonl"


@pytest.mark.parametrize("shrink", [None, "red.health == 3"])
@pytest.mark.parametrize(
    ("entries", "total"), [((LOSE, "define", "set blue.gold = 1"), 7), (("define", LOSE), 8)]
)
def test_the_scenario_has_the_card_as_it_was_when_it_counted(mq, entries, total, shrink):
    made = mqcore.extract(log_of(*entries), "cut.toml", start=0, shrink=shrink)
    rounds = [event for event in mqcore.judge("cut.toml").events if isinstance(event, RoundResolved)]
    assert [event.won for event in rounds] == [False]
    assert shrink or (rounds[0].munchkin_total, f"bonus = {total - 5}" in made.text) == (total, True)


def test_a_stretch_that_needs_both_cards_says_so_and_does_not_blame_the_log(mq):
    told = mq("extract", log_of(LOSE, "define", LOSE), "--from", 0, "-o", "-", status=2).stderr
    assert "defines axe anew" in told
    assert "verify" not in told


def test_it_says_when_the_scenario_will_get_no_ruling(mq):
    """An older log may hold a card with a `text`, which mq does not read."""
    log = Path(log_of(LOSE))
    assert "no ruling" not in mq("extract", log, "--from", 0, "-o", "plain.toml").stderr
    log.write_text(log.read_text().replace('"id":"axe"', '"id":"axe","text":"It bites."', 1))
    assert "no ruling" in mq("extract", log, "--from", 0, "-o", "worded.toml").stderr
    assert "It bites." in mq("judge", "worded.toml", status=1).stdout
