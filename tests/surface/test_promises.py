import subprocess
import sys

import pytest

import mqcore
from mqcli.main import COMMANDS
from tests.surface.describe import MANUAL, PARTS, pinned, shown_in


@pytest.mark.parametrize("part", PARTS)
def test_the_public_surface_is_as_promised(part, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    present = set(PARTS[part]())
    assert sorted(pinned(part) - present) == [], "changed, or gone from mq or from the manual"
    assert sorted(present - pinned(part)) == [], "new in the manual: run `python -m tests.surface.describe`"


def test_the_manual_shows_every_public_name():
    assert set(mqcore.__all__) - shown_in(MANUAL) == set()


@pytest.mark.parametrize("command", COMMANDS)
def test_every_help_has_an_example(mq, command):
    _, _, example = mq(command, "--help").stdout.partition("Example")
    assert f"mq {command}" in example


def test_importing_the_package_loads_no_rule():
    check = "import sys, mqcore; print(sorted(name for name in sys.modules if name.startswith('mqcore.')))"
    loaded = subprocess.run([sys.executable, "-c", check], capture_output=True, text=True, check=True).stdout
    assert loaded == "['mqcore.model', 'mqcore.model.errors', 'mqcore.model.rule', 'mqcore.model.value']\n"


def test_a_misspelt_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="replya"):
        mqcore.replya  # noqa: B018
