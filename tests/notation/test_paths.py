import pytest
from hypothesis import given
from hypothesis import strategies as st

from mqcore.model.errors import BadInput
from mqcore.notation.conditions import parse_condition
from mqcore.notation.paths import parse_path
from mqcore.rules.conditions import Clause, Condition, format_value
from mqcore.rules.sums import all_paths
from mqcore.text.errors import explain

VALUES = """
red.level 4 | red.health 3 | red.gold 1200 | red.moves 2 | blue.moves 3 | red.strength 6 | red.at crypt
red.race elf | red.class none | red.hand egg,egg,map | red.table axe,elf | red.cards 3 | blue.hand none
troll.at crypt | troll.base blue | troll.strength 5 | rat.at none | rat.strength none | boss.at none
crypt.marker ransacked | entrance.marker none | crypt.floor none | crypt.north locked | hall.north none
fight.on true | fight.munchkins red | fight.monsters troll | fight.munchkin-total 6 | fight.monster-total 5
game.seq 1 | game.turn 7 | game.active red | game.waiting red | game.over false | game.winners none
game.monsters 1 | 小明.Level 1 | ｒｅｄ．ｇｏｌｄ 1200
"""


@pytest.mark.parametrize("pair", VALUES.strip().replace("\n", " | ").split(" | "))
def test_a_path_reads_its_value(state, pair):
    path, value = pair.split()
    assert format_value(parse_path(path, state).read(state)) == value


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("red.level == 4", True),
        ("red.level != 4", False),
        ("red.level<4", False),
        ("red.level <= 4 AND red.gold > 1,000", True),
        ("red.level >= 4 and red.gold > 1,200", False),
        ("red.level ≥ 5", False),
        ("red.table == elf, axe", True),
        ("red.table == axe", False),
        ("red.hand has egg,egg", True),
        ("red.hand has map,map", False),
        ("red.table has Axe of Sound and Fury and fight.on == true", True),
        ("blue.hand == none and red.class == none and entrance.marker == none", True),
        ("rat.strength < 100", False),
        ("troll.at != none", True),
    ],
)
def test_a_condition_holds_or_not(state, condition, holds):
    assert parse_condition(condition, state).holds(state) is holds


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        ("red.levle == 1", "Did you mean red.level?"),
        ("trol.at == crypt", "Did you mean troll?"),
        ("green.level == 1", "green is not playing"),
        ("level == 1", "is not a path"),
        ("red.level", "is not a condition"),
        ("red.level = 4", "Did you mean ==?"),
        ("red.level == high", "is a number"),
        ("red.at == cript", "Did you mean crypt?"),
        ("red.at < crypt", "needs a number"),
        ("red.level has 4", "needs a list"),
        ("red.hand == ,", "There is no card"),
        ("fight.on == yes", "true, false"),
        ("red.level == 4 and", "is a number"),
    ],
)
def test_a_malformed_condition_says_what_is_wrong(state, condition, said):
    with pytest.raises(BadInput) as raised:
        parse_condition(condition, state)
    assert said in explain(raised.value)


@given(data=st.data())
def test_a_condition_survives_printing_and_parsing(state, data):
    def clause(path):
        value = path.read(state)
        operators = ["==", "!="]
        if isinstance(value, tuple) and value:
            value, operators = tuple(sorted(value)), [*operators, "has", "lacks"]
        if path.field.kind == "number":
            value, operators = data.draw(st.integers(-(10**9), 10**9)), [*operators, "<", "<=", ">", ">="]
        return Clause(path, data.draw(st.sampled_from(operators)), value)

    paths = data.draw(st.lists(st.sampled_from(list(all_paths(state))), min_size=1, max_size=4))
    condition = Condition(
        tuple(filter(None, (tuple(map(clause, paths[::2])), tuple(map(clause, paths[1::2])))))
    )
    assert parse_condition(str(condition), state) == condition
