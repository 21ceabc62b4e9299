"""Scenarios of mq 0.1.0 still open, and the facts that mq 0.3.0 recorded of them still pass.

Nothing in corpus/ is edited or recorded again, as `scenarios/` and its golden files are.
"""

from pathlib import Path

import pytest

from mqcore.testing.transcript import Transcript, scenario_transcript

SCENARIOS = sorted(Path(__file__).with_name("corpus").glob("*.toml"))
LEANT_ON_THE_SEED = (
    "death.health--deal",
    "explore.reward--room-before-monster",
    "rulebook-worked-fight",
    "the-opening-story",
)
"""These pass as they are, and keep their facts by the changelog's upgrade step."""


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.stem)
def test_a_scenario_and_its_facts_survive_an_upgrade(scenario, tmp_path):
    facts = Transcript(scenario.with_suffix(".txt").read_text("utf-8"), ())
    if scenario.stem in LEANT_ON_THE_SEED:
        assert scenario_transcript(scenario).failures == ()
        (upgraded := tmp_path / scenario.name).write_bytes(b'seed = "scenario"\n' + scenario.read_bytes())
        scenario = upgraded
    assert scenario_transcript(scenario) == facts
