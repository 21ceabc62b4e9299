"""Judging a scenario."""

from collections.abc import Iterable

from mqcore.scenario import judge as judging
from mqcore.scenario.load import read_scenario
from mqcore.scenario.verdict import Verdict
from mqcore.storage.files.reading import Source
from mqcore.storage.packs.load import load_pack


def judge(
    scenario: Source, *, rules: str | None = None, settings: Iterable[str] = (), pack: Source | None = None
) -> Verdict:
    """Run a scenario file. A refusal or a failed expectation is a result, and a typo raises BadInput."""
    return judging.judge(read_scenario(scenario, None if pack is None else load_pack(pack)), rules, settings)
