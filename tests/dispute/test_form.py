"""A form becomes a scenario file that says the same, and stands alone."""

import tomllib

import msgspec
import pytest

import mqcore
from mqcore.model import events as ev
from mqcore.model.errors import BadInput
from mqcore.scenario.form import Form, judge_form, ways_to_use
from mqcore.text.verdict import VerdictWords

RED = {"seat": "red", "role": "fighter", "level": 3, "dice": [3]}
BLUE = {"seat": "blue", "role": "near"}
TROLL = {"card": {"name": "Troll", "level": 8, "treasures": 2, "hurts": 2}, "dice": [2]}


def judged(game=None, **form):
    form = msgspec.convert({"players": [RED, BLUE], "monsters": [TROLL], **form}, Form)
    return judge_form(form, (game or mqcore.Game.new(seed=1)).view("public"), "en")


def rounds(verdict):
    return [(e.munchkin_total, e.monster_total) for e in verdict.events if isinstance(e, ev.RoundResolved)]


def test_a_helpers_die_wins_the_fight_only_where_helpers_roll_and_the_file_says_so_too(mq):
    red = RED | {"name": 'Ann "[x]"\n', "table": [{"name": "Big Stick", "bonus": 2}]}
    text, verdicts = judged(players=[red, BLUE | {"role": "helper", "dice": [4]}], question="Do we win?")
    assert [(each.ruleset, rounds(each)) for each in verdicts] == [
        ("weber", [(13, 10)]),
        ("plain", [(13, 10)]),
        ("rulebook", [(9, 10)]),
    ]
    assert [VerdictWords(verdict).caveats() for verdict in verdicts] == [[], [], []]
    told = mq("judge", "-", "--rules", "weber,rulebook", input=text).stdout
    assert "Do we win?" in told
    assert "The option help.dice" in told


def test_a_card_from_afar_counts_only_where_the_rules_let_it_reach():
    play = {"seat": "blue", "card": {"bonus": 5}, "target": "red", "after": True}
    _, (weber, _, rulebook) = judged(players=[RED, BLUE | {"role": "far"}], plays=[play])
    assert rounds(weber) == [(11, 10)]
    assert rulebook.stop.error.rule == "cards.range"


@pytest.mark.parametrize(("die", "health"), [(4, 4), (3, 1)])
def test_a_flight_takes_its_die_and_the_bad_stuff(die, health):
    red = RED | {"flee": die, "table": [{"flee": 1}]}
    _, (weber, *_) = judged(players=[red, BLUE], course="flight")
    assert weber.state.player("red").health == health


def test_the_games_house_rules_apply():
    game = mqcore.Game.new(seed=1, rules="plain", settings=["flee.roll=2"])
    text, (first, *_) = judged(game, players=[RED | {"flee": 2}, BLUE], course="flight")
    assert (first.ruleset, first.state.player("red").health) == ("plain", 4)
    assert tomllib.loads(text)["options"] == {"flee": {"roll": 2}}


def test_a_class_uses_its_power():
    game = mqcore.Game.new(seed=1)
    card = next(each for each in game.state.pack.abilities if each.power and "turns-die" in ways_to_use(each))
    play = {"seat": "red", "card": card.id, "target": "red", "after": True, "to": 6, "die": 1}
    _, (weber, *_) = judged(game, plays=[play])
    assert [event.die for event in weber.events if isinstance(event, ev.DieTurned)] == [6]


def test_a_packs_cards_are_carried_into_the_file_as_they_are():
    game = mqcore.Game.new(seed=1, pack="deep")
    pack = game.state.pack
    held = [card.id for card in pack.card.values() if "play" in ways_to_use(card)]
    rooms = [room.id for room in pack.rooms if room.id != "entrance"]
    for index in range(0, len(held), 8):
        cards, room = held[index : index + 4], rooms[index % len(rooms)]
        monster = pack.monsters[index % len(pack.monsters)].id
        seats = ("red", "blue", "green", "yellow")
        plays = [{"seat": seats[n], "card": card, "target": "red"} for n, card in enumerate(cards)]
        players = [RED, *(BLUE | {"seat": seat} for seat in seats[1:])]
        _, (verdict, *_) = judged(game, players=players, plays=plays, room=room, monsters=[{"card": monster}])
        for thing in (*cards, room, monster):
            ours, theirs = (
                msgspec.to_builtins(each.definition[thing]) for each in (verdict.scenario.pack, pack)
            )
            assert ours | {"text": "", "copies": 1} == theirs | {"text": "", "copies": 1}


@pytest.mark.parametrize(
    ("form", "reason"),
    [
        ({"room": "../pack.toml"}, "dispute.not-in-pack"),
        ({"monsters": [{"card": "boss"}]}, "dispute.not-in-pack"),
        ({"players": [RED | {"table": ["x\nset red.level = 9"]}, BLUE]}, "dispute.not-in-pack"),
        ({"monsters": [{"card": "landlord"}] * 2}, "dispute.monster-twice"),
        ({"players": [RED, RED]}, "dispute.one-fighter"),
        ({"players": [RED | {"role": "helper"}, BLUE]}, "dispute.one-fighter"),
        ({"plays": [{"seat": "red", "card": {}, "target": -1}]}, "dispute.no-target"),
        ({"plays": [{"seat": "green", "card": {}, "target": 0}]}, "dispute.no-target"),
        ({"players": [RED | {"dice": [1, 2, 3]}, BLUE]}, "chance.unused"),
    ],
)
def test_a_form_that_makes_no_sense_is_refused_with_the_cause_and_no_line(form, reason):
    with pytest.raises(BadInput) as refused:
        judged(**form)
    assert (refused.value.reason, refused.value.file, refused.value.line) == (reason, None, None)


@pytest.mark.parametrize(
    "form",
    [
        {"pack": "mine.toml"},
        {"monsters": [TROLL] * 5},
        {"plays": [{"seat": "red", "card": {}, "target": 0}] * 9},
        {"players": [RED | {"table": [{}] * 13}, BLUE]},
        {"players": [RED | {"dice": [1] * 7}, BLUE]},
        {"question": "?" * 301},
    ],
)
def test_a_form_past_a_limit_is_not_even_read(form):
    with pytest.raises(msgspec.ValidationError):
        judged(**form)
