"""The house rules that come with mq, and the scenarios that show cards at work."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from mqcore.scenario.judge import judge
from mqcore.scenario.load import read_scenario
from mqcore.storage.packs.load import built_in_packs, load_pack

ROOT = Path(__file__).parents[2]
HOUSE_RULES = sorted(set(built_in_packs()) - {"core", "deep"})


def test_there_are_five_house_rules_and_the_manual_has_each():
    page = (ROOT / "docs/designers/house-rules.md").read_text("utf-8")
    assert len(HOUSE_RULES) == 5
    assert [name for name in HOUSE_RULES if f"[`{name}`]" not in page] == []


@pytest.mark.parametrize("name", HOUSE_RULES)
def test_a_house_rule_is_core_and_one_rule(name):
    pack, core = load_pack(name), load_pack()
    assert [rule.id for rule in pack.house] == [name]
    assert replace(pack, house=(), name=core.name, text=core.text) == core


@pytest.mark.parametrize("name", sorted(set(HOUSE_RULES) - {"second-wind"}))
def test_a_house_rules_scenario_fails_without_it(name):
    # Without second-wind there is no `use rest`, and its scenario cannot even be read.
    file = ROOT / "scenarios" / "house" / f"{name}.toml"
    assert judge(file).passed
    assert not judge(read_scenario(file, load_pack())).passed


def test_the_manual_lists_the_mechanics_that_are_not_exact():
    files = sorted((ROOT / "scenarios" / "mechanics").glob("*.toml"))
    page = (ROOT / "docs/programmers/limits.md").read_text("utf-8")
    inexact = [file for file in files if file.read_text("utf-8").startswith("# Not exact.")]
    assert [file for file in files if file.name in page] == inexact
    assert f"holds {len(files)} mechanics" in page
    assert f"{len(files) - len(inexact)} are exact" in page
