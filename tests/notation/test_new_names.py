"""A name that the pack lacks is one name, however many words it has. A real table learns it by the error."""

import pytest

import mqcore
from mqcore.game.entering import read_entry


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("set red.hand = Big Stick", "big stick"),
        ("set red.hand = Big Baguette", "big baguette"),
        ("set red.table = baguette, Big Stick, Pointy Hat", "big stick"),
        ("set red.hand = ?,Big Stick,?treasure", "big stick"),
        ("set red.hand = ? Big Stick ?", "big stick"),
        ("set entrance.floor = 大 棍子、baguette", "大 棍子"),
        ("buy-level Big Stick, baguette", "big stick"),
        ("go east [Boiler Pit door wall passage Rude Goose blue]", "boiler pit"),
        ("go east [Boiler Pit, Rude Goose]", "boiler pit"),
    ],
)
def test_the_error_has_the_whole_name(line, name):
    with pytest.raises(mqcore.BadInput) as caught:
        read_entry(line, mqcore.Game.new(real=True, pack="core").state)
    assert caught.value.details["word"].lower() == name
