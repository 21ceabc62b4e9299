"""Scenarios of mq 0.1.0 still open, and the facts that mq 0.3.0 recorded of them still pass.

Nothing in corpus/ is edited or recorded again, as `scenarios/` and its golden files are.
"""

from pathlib import Path

import pytest

from mqcore.testing.transcript import Transcript, scenario_transcript

SCENARIOS = sorted(Path(__file__).with_name("corpus").glob("*.toml"))


@pytest.mark.parametrize("scenario", SCENARIOS, ids=lambda scenario: scenario.stem)
def test_a_scenario_and_its_facts_survive_an_upgrade(scenario):
    assert scenario_transcript(scenario) == Transcript(scenario.with_suffix(".txt").read_text("utf-8"), ())
