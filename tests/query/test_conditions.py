"""Conditions over a game, against the same questions put to the log's own JSON and to `get`."""

import json
from copy import copy
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import mqcore
from mqcore.model.cards import Item, MonsterCard
from mqcore.model.errors import BadInput
from mqcore.query.event_fields import SHAPES, event_field, field_names, shape_of
from mqcore.query.parse import parse_query
from mqcore.query.query import Watch
from mqcore.query.sieve import Sieve
from mqcore.rules.paths import FIELDS
from mqcore.rules.sums import PathWithSums
from mqcore.storage.log.codec import encode
from mqcore.storage.log.reader import Log
from mqcore.text.errors import explain
from mqcore.views.state import view

CORPUS = sorted((Path(__file__).parents[1] / "log" / "corpus").glob("*.jsonl"))
SEATS = ("red", "blue", "green")


@cache
def game():
    played = mqcore.Game.new(seats="red=小白,blue,green", seed=3)
    played.auto()
    return played


@cache
def moments():
    """Each event as its JSON, with the state after it."""
    return [(json.loads(encode([event])), state) for event, state in game().history.states()]


def found(condition):
    return [match.event.seq for match in mqcore.find(game(), condition, every=True).matches]


def rising(holds):
    truths = [False, *(bool(holds(state)) for _, state in moments())]
    return [seq for seq, (old, new) in enumerate(pairwise(truths)) if new and not old]


def earlier(event):
    return moments()[event["seq"] - 1][1]


def own(event):
    return event | event.get("action", {})


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("event.type == munchkin_died", lambda e, s: e["type"] == "munchkin_died"),
        (
            "event.type == munchkin_died and event.seat.level >= 8",
            lambda e, s: e["type"] == "munchkin_died" and s.player(e["seat"]).level >= 8,
        ),
        (
            "event.seat.hand has smoke-bomb",
            lambda e, s: "seat" in e and "smoke-bomb" in s.player(e["seat"]).hand,
        ),
        (
            "event.seat.hand lacks smoke-bomb",
            lambda e, s: "seat" in e and "smoke-bomb" not in s.player(e["seat"]).hand,
        ),
        ("event.seat != red", lambda e, s: e.get("seat", "red") != "red"),
        ("not event.seat == 小白", lambda e, s: e.get("seat") != "red"),
        ("event.seat != game.active", lambda e, s: e.get("seat", s.turn.active) != s.turn.active),
        ("event.verb == flee or event.action.verb == go", lambda e, s: e.get("verb") in ("flee", "go")),
        ("event.card == Barbecue Smoke", lambda e, s: e.get("card") == "smoke-bomb"),
        ("event.rule == fight.loss", lambda e, s: e.get("rule") == "fight.loss"),
        ("event.cause.source == smoke-bomb", lambda e, s: e.get("cause", {}).get("source") == "smoke-bomb"),
        ("event.won == false", lambda e, s: e.get("won") is False),
        ("event.by <= -100", lambda e, s: isinstance(e.get("by"), int) and e["by"] <= -100),
        ("event.destination == discards", lambda e, s: e.get("destination", {}).get("kind") == "discards"),
        (
            "event.munchkins has red,blue",
            lambda e, s: {"red", "blue"} <= {m["who"] for m in e.get("munchkins", ())},
        ),
        (
            "event.munchkin-total > event.monster_total",
            lambda e, s: e.get("munchkin_total", 0) > e.get("monster_total", 0),
        ),
        (
            "event.type == round_resolved and before.fight.margin >= 5",
            lambda e, s: e["type"] == "round_resolved" and e["munchkin_total"] - e["monster_total"] >= 5,
        ),
        (
            "event.type == fight_ended and before.fight.fighter == red and before.fight.fighter.level > 4",
            lambda e, s: (
                e["type"] == "fight_ended" and earlier(e).fight.fighter == "red" and s.players[0].level > 4
            ),
        ),
        (
            "event.type == monster_killed and before.event.monster.strength >= 1",
            lambda e, s: e["type"] == "monster_killed",
        ),
        (
            "之前的紅方的等級大於紅方的等級",
            lambda e, s: e["type"] == "level_changed" and e["seat"] == "red" and e["by"] < 0,
        ),
        (
            "event.monster == boss and (event.type == monster_killed or event.type == monster_discarded)",
            lambda e, s: (
                e["type"] in ("monster_killed", "monster_discarded") and earlier(e).monster(e["monster"]).boss
            ),
        ),
        (
            "event.type == card_played and event.card.tags has curse",
            lambda e, s: (
                e["type"] == "card_played" and getattr(s.pack.card[e["card"]], "kind", "") == "curse"
            ),
        ),
        ("event.monster.level > 9", lambda e, s: "monster" in e and s.pack.monster[e["monster"]].level > 9),
        ("event.card.tags has smoke-bomb", lambda e, s: e.get("card") == "smoke-bomb"),
        (
            "事件的類型是munchkin_died而且（事件的玩家的等級至少8或非所有人的金幣大於0）",
            lambda e, s: (
                e["type"] == "munchkin_died"
                and (s.player(e["seat"]).level >= 8 or not all(p.gold > 0 for p in s.players))
            ),
        ),
    ],
)
def test_one_that_names_the_event_matches_at_each(condition, holds):
    wanted = [event["seq"] for event, state in moments() if holds(own(event), state)]
    assert found(condition) == wanted != []


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("any.health < 2", lambda s: any(p.health < 2 for p in s.players)),
        ("戰鬥的怪物有魔王", lambda s: s.fight and any(s.monster(name).boss for name in s.fight.monsters)),
        (
            "boss.at == entrance",
            lambda s: any(monster.boss and monster.at == "entrance" for monster in s.monsters),
        ),
        ("fight.fighter.health < 3", lambda s: s.fight and s.player(s.fight.fighter).health < 3),
        ("every.gold > 300", lambda s: all(p.gold > 300 for p in s.players)),
        ("not any.gold == 0", lambda s: all(p.gold for p in s.players)),
        ("red.level >= every.level", lambda s: s.players[0].level == max(p.level for p in s.players)),
        (
            "any.level >= 8 and any.health <= 2",
            lambda s: any(p.level >= 8 for p in s.players) and any(p.health <= 2 for p in s.players),
        ),
        (
            "any.level >= 8 and fight.on == true and (same.health <= 2 or not same.gold > 0)",
            lambda s: s.fight and any(p.level >= 8 and (p.health <= 2 or not p.gold) for p in s.players),
        ),
        (
            "任何人的等級至少8而且同一人的血量小於3",
            lambda s: any(p.level >= 8 and p.health < 3 for p in s.players),
        ),
        (
            "any.level > 7 and same.gold == 0 and any.level < 7 and same.gold > 0",
            lambda s: (
                any(p.level > 7 and not p.gold for p in s.players)
                and any(p.level < 7 and p.gold for p in s.players)
            ),
        ),
    ],
)
def test_any_other_matches_where_it_comes_true(condition, holds):
    assert found(condition) == rising(holds) != []


CLAUSES = st.builds(
    "{}.{} {} {}".format,
    st.sampled_from(SEATS),
    st.just("level"),
    st.sampled_from(["<", ">="]),
    st.integers(2, 9),
)
TREES = st.recursive(
    CLAUSES,
    lambda part: (
        st.builds("not {}".format, part)
        | st.builds("({})".format, part)
        | st.builds("{} {} {}".format, part, st.sampled_from(["and", "or"]), part)
    ),
    max_leaves=6,
)


@given(TREES)
def test_not_and_or_and_parentheses_bind_as_in_python_and_mqs_spelling_means_the_same(text):
    query = parse_query(text, game().state)
    again = parse_query(query.text, game().state)
    for _, state in moments()[::150]:
        wanted = eval(text, dict(zip(SEATS, state.players, strict=True)))
        assert query.root.holds(None, state, None) == again.root.holds(None, state, None) == wanted


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        (
            "event.type == monster_killed and event.seat == red",
            "has: cause.seq, cause.source, levels, monster,",
        ),
        ("event.type == action and event.type == undone", "No event can meet both"),
        ("event.type == munchkin_dead", "Did you mean munchkin_died?"),
        ("event.rule == fight.los", "Did you mean fight.loss?"),
        ("event.sat == red", "Did you mean seat?"),
        ("evnt.type == action", "Did you mean event?"),
        ("event.seat.levle > 1", "Did you mean event.seat.level?"),
        ("event.seat.floor has smoke-bomb", "event.seat has no `floor`"),
        ("event.card == smoke-bom", "Did you mean smoke-bomb?"),
        ("event.card.level > 1", "It has: tags."),
        ("event.level == high", "is a number"),
        ("event.seat > 1", "needs a number on each side"),
        ("event.type == died", "Did you mean munchkin_died?"),
        ("any.tags has curse", "Nothing in this game carries"),
        ("event.type == round_resolved and (red.level > 1 or fight.margin == 0)", "`before.fight.margin`"),
        ("event.won == true and any.die == 6", "`before.any.die`"),
        ("event.type == fight_ended and fight.fighter.level > 1", "`before.fight.fighter.level`"),
        ("event.type == monster_killed and event.monster.strength > 1", "`before.event.monster.strength`"),
        ("before.event.seat == red", "has no before or after"),
        ("event.card has smoke-bomb", "needs a list"),
        ("event.level == game.active", "cannot be compared"),
        ("any.tags has smoke-bom", "Did you mean smoke-bomb?"),
        ("same.level > 1", "needs an `any` before it"),
        ("any.level > 1 or same.health > 1", "needs an `any` before it"),
        ("yellow.level > 1", "not playing"),
        ("(red.level > 1", "do not pair up"),
        ("red.level > 1)", "do not pair up"),
        ("(red.level > 1) (blue.level > 1)", "parentheses go round whole comparisons"),
        ("()", "is not a condition"),
        ("not", "is not a condition"),
        ("(" * 40 + "red.level > 1" + ")" * 40, "at most 32 deep"),
        (" and ".join(["any.level > 1 and same.gold > 1"] * 20), "more than 10,000 parts"),
    ],
)
def test_a_mistake_is_refused_with_its_cause(condition, said):
    with pytest.raises(BadInput) as raised:
        found(condition)
    assert said in explain(raised.value)
    assert "\0" not in explain(raised.value, "zh-TW")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("any.at == entrance", "any.at == entrance"),
        ("event.base == red", "event.base == red"),
        ("Not A Mimic.base == red", "mimic.base == red"),
        ("not Not A Mimic.base == red", "not mimic.base == red"),
        ("非洲象的底座是紅方", "非洲象.base == red"),
        ("(red.hand has Sword (Rusty))", "red.hand has sword"),
        ("Every.level > 1", "blue.level > 1"),
    ],
)
def test_a_games_own_name_wins_over_a_new_word(typed, meant):
    state = game().state
    monsters = [MonsterCard(id=name, level=1) for name in ("any", "event", "非洲象")]
    monsters.append(MonsterCard(id="mimic", name="Not A Mimic", level=1))
    pack = replace(state.pack, monsters=tuple(monsters), items=(Item(id="sword", name="Sword (Rusty)"),))
    query = parse_query(typed, replace(state, pack=pack, names=(None, "Every", None))).checked()
    assert (query.text, query.names_event, len(query.paths)) == (meant, False, 1)


def test_a_copy_of_a_watch_goes_on_by_itself():
    first = Watch(parse_query("red.level >= 1", game().state))
    counts = [len([*copy(first).matches(game().history.states(30))]) for _ in range(2)]
    assert counts == [1, 1]


def every_path(state):
    things = {"seat": state.seats, "monster": [*state.pack.monster][:6], "room": [*state.dungeon.room][:4]}
    for owner, fields in FIELDS.items():
        yield from (PathWithSums(owner, who, name) for who in things.get(owner, [owner]) for name in fields)


@pytest.mark.parametrize("log", CORPUS, ids=lambda log: log.stem)
def test_no_path_changes_where_the_sieve_passes_over_and_only_a_hand_differs_in_a_view(log):
    told = list(Log(log).states())[:250]
    for path in every_path(told[-1][1]):
        kept = {event.seq for event, _ in Sieve([path]).may_change(told)}
        for (_, old), (event, new) in pairwise(told):
            assert event.seq in kept or path.read(old) == path.read(new), (path, event)
        for _, state in told[::50]:
            assert path.name == "hand" or path.read(view(state, "public")) == path.read(state), path


def test_every_field_of_every_event_can_be_read_and_is_of_its_kind():
    events = [event for log in CORPUS for event in Log(log).events()]
    examples = {shape_of(event): event for event in events}
    assert len(examples) > len(SHAPES) - 5
    for shape, event in examples.items():
        for name in field_names(frozenset([shape])):
            field = event_field(name)
            value = field.readers[shape](event)
            for part in value if isinstance(value, tuple) else [value]:
                assert part is None or type(part) in field.values or part in field.values, (shape, name)
            assert field.is_list or not isinstance(value, tuple)
