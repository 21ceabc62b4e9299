from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mqcore.model import actions
from mqcore.model.errors import BadInput, Refused
from mqcore.model.words import DIRECTIONS, SEATS
from mqcore.notation.actions import USAGE, format_action, parse_action
from mqcore.rules.engine.decide import decide
from mqcore.text.errors import explain


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("roll", "red: roll"),
        ("  BLUE :  Go   North ", "blue: go north"),
        ("ｒｅｄ：ｓｅａｒｃｈ　【５】", "red: search [5]"),
        ("Ann Lee: ask 小明 gold 1,000 treasures 2", "red: ask blue treasure 2 gold 1000"),
        ("play Egg on Toast", "red: play egg"),
        ("play egg on toast on Cave Troll to 6", "red: play egg on troll to 6"),
        ("play egg on 洞穴巨魔", "red: play egg on troll"),
        ("play egg on red", "red: play egg"),
        ("give Road to Nowhere to blue", "red: give map to blue"),
        ("buy-level axe of sound and fury, egg 藥水", "red: buy-level axe egg 藥水"),
        ("power to 6", "red: power to 6"),
        ("fight [3, 4 VS 6]", "red: fight [3 4 vs 6]"),
        ("go east [damp crypt cave troll blue door]", "red: go east [crypt troll blue door]"),
        ("end []", "red: end"),
        ("choose 2", "red: choose 2"),
        ("choose Damp Crypt", "red: choose crypt"),
    ],
)
def test_people_may_type_an_action_in_many_ways(state, typed, meant):
    assert format_action(parse_action(typed, state)) == meant


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "has no verb"),
        ("serach", "Did you mean search?"),
        ("go nroth", "Did you mean north?"),
        ("go", "`go DIRECTION`"),
        ("end now", "does not have the form `end`"),
        ("red go north", "as in `red: go north`"),
        ("fight 3 vs 4", "Did you mean `fight [3 vs 4]`?"),
        ("bleu: end", "Did you mean blue?"),
        ("equip axx", "Did you mean axe?"),
        ("equip sock", "Use its ID: left, right"),
        ("play egg on trol", "Did you mean troll?"),
        ("play egg to 7", "from 1 to 6"),
        ("ask blue gold", "ask SEAT"),
        ("ask blue gold 1 gold 2", "ask SEAT"),
        ("pay -5 to blue", "from 0 to"),
        ("give egg", "give CARD to SEAT"),
        ("search [5", "one pair of brackets"),
        ("search [5] [6]", "one pair of brackets"),
        ("go east [cript]", "Did you mean crypt?"),
        ("deal rset", "Did you mean rest?"),
        ("end " + "x" * 100_000, "longer than the limit"),
    ],
    ids=lambda text: text[:20],
)
def test_a_malformed_action_says_what_is_wrong(state, typed, said):
    with pytest.raises(BadInput) as raised:
        parse_action(typed, state)
    assert said in explain(raised.value)


seat, card = st.sampled_from(SEATS), st.sampled_from(["axe", "egg", "藥水", "elf"])
target, face = st.sampled_from([None, "troll", "rat"]), st.none() | st.integers(1, 6)
amount = st.integers(0, 10**9)
brackets = st.lists(st.integers(0, 12) | st.sampled_from(["vs", "purple", "door", "hall", "rat", "egg"])).map(
    tuple
)
ARGUMENTS = {
    actions.Go: [st.sampled_from(DIRECTIONS)],
    actions.Flee: [st.sampled_from(DIRECTIONS)],
    actions.MakeDeal: [st.just("rest")],
    actions.BuyLevel: [st.lists(card).map(tuple)],
    actions.PlayCard: [card, target, face],
    actions.UsePower: [target, face, st.sampled_from([None, "elf"])],
    actions.UseCard: [st.just("chop"), target, face],
    actions.Ask: [seat, amount, amount],
    actions.Choose: [amount | card | st.sampled_from(["orange", "blue", "hall", "none"])],
    actions.Give: [card, seat],
    actions.Pay: [amount, seat],
    **{
        kind: [card]
        for kind in (actions.Sell, actions.Equip, actions.Unequip, actions.Drop, actions.Stow, actions.Unstow)
    },
}


@pytest.mark.parametrize("kind", actions.Action.__subclasses__(), ids=lambda kind: kind.__name__)
@given(data=st.data())
def test_an_action_survives_printing_and_parsing(state, kind, data):
    action = kind(data.draw(seat), *map(data.draw, ARGUMENTS.get(kind, [])), given=data.draw(brackets))
    assert parse_action(format_action(action), state) == action


WORDS = [
    *USAGE,
    "red:",
    "blue",
    "green:",
    "on",
    "to",
    "[",
    "]",
    "vs",
    "6",
    "-1",
    "²",
    "egg",
    "troll",
    "gold",
    ":",
]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=6).map(" ".join))
def test_any_text_is_an_action_or_a_clear_error(state, typed):
    try:
        action = parse_action(typed, state)
    except BadInput as error:
        assert explain(error, "en") != explain(error, "zh-TW")  # noqa: PT017
    else:
        assert parse_action(format_action(action), state) == action
        with suppress(BadInput, Refused):
            decide(state, action)
