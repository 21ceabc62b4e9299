import pytest

from mqcore.model.errors import Notice
from mqcore.storage.packs.load import load_pack


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ('effects = [{ do = "cancel" }]', "nothing-to-cancel"),
        ('effects = [{ do = "summon", who = "this" }]', "no-this"),
        ('triggers = [{ on = "win", effects = [{ do = "heal" }] }]', "never-on-table"),
    ],
)
def test_a_part_that_can_do_nothing_loads_with_a_warning_on_its_line(key, reason, tmp_path):
    (file := tmp_path / "pack.toml").write_text(f"[items.charm]\nvalue = 100\n{key}")
    with pytest.warns(Notice) as caught:
        assert "charm" in load_pack(file).item
    assert [(each.message.reason, each.message.line) for each in caught] == [(f"pack.{reason}", 3)]
