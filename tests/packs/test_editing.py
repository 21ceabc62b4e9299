"""A pack that a person wrote in TOML 1.1 can be added to and corrected like any other."""

import pytest

from mqcore import Game
from mqcore.storage.packs.load import load_pack
from mqcore.table.real.box import save_box
from mqcore.table.real.scorekeeper import score

PIG = '{\n  name = "P\\x69g",\n  level = 2,  # Mine.\n  bad = [{\n    do = "hurt",\n    n = 1,\n  }],\n}'


@pytest.mark.parametrize(
    "written",
    [
        f"[monsters]\npig = {PIG}\n",
        f"monsters = {{\npig = {PIG},\n}}\nitems = {{\n  hat = {{}},\n}}\n",
        "monsters = {\n  pig = {\n    level = 2  # Mine.\n  }\n}\nitems = {\n  hat = {}  # Old.\n}\n",
        "monsters = { pig = { level = 2, }, }  # Mine.\nitems = {\n  # None yet.\n}\n",
    ],
)
@pytest.mark.parametrize("harm", [("gold", "100"), ("other",)])
def test_inline_tables_over_several_lines_are_corrected_and_keep_their_comments(written, harm, tmp_path):
    (box := tmp_path / "box.toml").write_text(written)
    game = Game.new(players=2, real=True, pack=box)
    game.record(score(game.state, "define pig", ("7", "0", "1", "fast", *harm)))
    game.record(score(game.state, "equip Zorb", ("body", "2", "")))
    saved = save_box(str(box), game.events, game.state.pack)
    assert [difference for difference in saved.differences if not difference.is_saved] == []
    assert load_pack(box) == game.state.pack
    assert box.read_text().count("#") == written.count("#")
