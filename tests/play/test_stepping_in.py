import pytest

from mqcore.model.actions import Resolve
from mqcore.scenario.judge import judge
from mqcore.scenario.load import parse_scenario
from mqcore.table.stepping_in import could_matter

FIGHT = """
[options]
power.roll = "{roll}"
[players.red]
at = "crypt"
[players.blue]
level = {level}
table = ["heckler"]
[rooms.crypt]
at = [1, 0]
[monsters.troll]
level = 1
at = "crypt"
[abilities.heckler]
kind = "class"
power = [{{ do = "boost", n = 5 }}]
[play]
script = "roll [4 vs 3]"
"""


@pytest.mark.parametrize(
    ("level", "roll", "asked"), [(1, "under", False), (2, "under", True), (1, "at-most", True)]
)
def test_nobody_is_asked_for_a_power_that_cannot_work(level, roll, asked):
    state = judge(parse_scenario(FIGHT.format(level=level, roll=roll))).state
    assert could_matter(state, "blue", Resolve("red")) is asked
