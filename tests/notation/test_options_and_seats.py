import pytest

from mqcore.model.errors import BadInput
from mqcore.model.events import Seated
from mqcore.model.options import Options
from mqcore.model.rule import Rule
from mqcore.notation.options import OPTION_NAMES, apply_settings, ruleset_options
from mqcore.notation.seats import first_seats, parse_seat_list, parse_seats
from mqcore.text.errors import explain


def test_every_option_is_named_by_a_rule():
    assert set(OPTION_NAMES) <= set(Rule)


def test_settings_change_options_however_they_are_typed():
    settings = ["Level.Buy = 2,000", "ｒｏａｍ．ｗｒａｐ＝FALSE", 'power.roll="at-most"']
    assert apply_settings(Options(), settings) == Options(
        level_buy=2000, roam_wrap=False, power_roll="at-most"
    )


def test_seats_keep_their_order_and_names():
    assert parse_seats("Green=Ann=Lee， red") == (Seated("green", "Ann=Lee"), Seated("red"))


@pytest.mark.parametrize(
    ("attempt", "said"),
    [
        (lambda: apply_settings(Options(), ["flee.rol=4"]), "Did you mean flee.roll?"),
        (lambda: apply_settings(Options(), ["flee.roll"]), "is not a setting"),
        (
            lambda: apply_settings(Options(), ["setup.level=11"]),
            "setup.level: `11` is not a whole number from 1",
        ),
        (lambda: apply_settings(Options(), ["help.dice=on"]), "Did you mean one?"),
        (lambda: ruleset_options("webber"), "Did you mean weber?"),
        (lambda: first_seats(5), "2 to 4 players"),
        (lambda: parse_seats("red,red"), "named twice"),
        (lambda: parse_seat_list("green", ("red", "blue")), "green is not playing"),
    ],
)
def test_a_bad_option_or_seat_says_what_is_wrong(attempt, said):
    with pytest.raises(BadInput) as raised:
        attempt()
    assert said in explain(raised.value)
