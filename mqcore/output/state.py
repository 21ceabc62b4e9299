"""A state as data: the JSON of `replay` and `log`, and what the pages and the terminal's sheets share of it.

Its names are those of the paths.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, Final, NamedTuple

from msgspec import to_builtins

from mqcore.model.breakdown import Strength
from mqcore.model.cards import Definition
from mqcore.model.choices import Choice, Pick, Plea, Sharing
from mqcore.model.dungeon import Room
from mqcore.model.events import Event
from mqcore.model.pack import Pack
from mqcore.model.state import Monster, Player, State
from mqcore.model.steps import Promise
from mqcore.model.words import HIDDEN
from mqcore.reducers.groups import Moment
from mqcore.rules.applicable import monster_tags
from mqcore.rules.modifiers import allowance, full_health, moves_left
from mqcore.rules.odds import winning_chance
from mqcore.rules.paths import Owner
from mqcore.rules.strength import munchkin_strength, side_total, sides
from mqcore.rules.sums import PathWithSums

Json = dict[str, Any]
_BULKY: Final = ("pack", "position", "restored")


class Stats(NamedTuple):
    """The numbers on a player's sheet."""

    level: int
    health: int
    full_health: int
    moves: int
    allowance: int
    strength: Strength
    gold: int


def stats_of(player: Player, state: State) -> Stats:
    return Stats(
        level=player.level,
        health=player.health,
        full_health=full_health(state, player),
        moves=moves_left(state, player),
        allowance=allowance(state, player),
        strength=munchkin_strength(state, player.seat),
        gold=player.gold,
    )


def shown_tags(monster: Monster, state: State) -> list[str]:
    """Every monster has its own ID for a tag, which goes without saying."""
    return [
        tag
        for tag in monster_tags(state, monster)
        if tag not in (monster.id, state.pack.original(monster.id))
    ]


def standing(state: State) -> Json:
    """The keys that `new`, `do`, `auto` and `branch` have in common."""
    return _paths(state, "game", "game", "seq", "turn", "waiting", "over", "winners")


def turn_entry(state: State) -> Json:
    return _paths(state, "game", "game", "turn", "active", "waiting", "over", "winners")


def room_entry(room: Room) -> Json:
    links = to_builtins(room.links)
    return {"id": room.id, "at": room.at, "links": links, "marker": room.marker, "floor": room.floor}


def snapshot(moments: Iterable[Moment]) -> Json:
    """The events, the game after the last of them, and a definition of each card and room that these name."""
    events = []
    for moment in moments:
        events.append(event_entry(moment))
    state = moment.state
    game = {
        "seq": state.seq,
        "ruleset": state.ruleset,
        "options": state.options.by_rule(),
        "real": state.real,
        **turn_entry(state),
        "events": events,
        "players": [_player(player, state) for player in state.players],
        "rooms": [room_entry(room) for room in state.dungeon.rooms],
        "monsters": [_monster(monster, state) for monster in state.monsters],
        "fight": _fight(state),
        "choice": _choice(state.choice) if state.choice else None,
        "discards": {deck: state.pile(deck).discards for deck in ("ability", "treasure", "monster")},
        "house": state.pack.house_ids,
        "shown": state.shown,
    } | ({"die": {"seat": state.die.seat, "on": state.die.on, "face": state.die.face}} if state.die else {})
    return game | {"definitions": definitions(state.pack, set(_words(game)))}


def event_entry(moment: Moment) -> Json:
    """The event's fields, with the number of its turn."""
    entry = {"seq": moment.event.seq, "turn": moment.state.turn.number} | event_fields(moment.event)
    return entry | taken_back_key(moment.taken_back)


def taken_back_key(undo: int | None) -> Json:
    """As with an event's own fields, the usual case has no key."""
    return {} if undo is None else {"taken_back": undo}


def event_fields(event: Event) -> Json:
    """An event as the log has it, but without a pack, a position, or the game that an undo restores."""
    return {key: value for key, value in to_builtins(event).items() if key not in _BULKY}


def definitions(pack: Pack, ids: Collection[str]) -> Json:
    """These cards and rooms, as a log's pack has them. `house` is there only if the pack has any."""
    sections: dict[str, Mapping[str, Definition]] = {
        "rooms": pack.room,
        "monsters": pack.monster,
        "items": pack.item,
        "abilities": pack.ability,
    }
    if pack.house:
        sections["house"] = {rule.id: rule for rule in pack.house}
    return {
        section: [to_builtins(thing) for key, thing in things.items() if key in ids]
        for section, things in sections.items()
    }


def _paths(state: State, owner: Owner, subject: str, *names: str) -> Json:
    """What `mq get` reads at each of the subject's paths."""
    return {name.replace("-", "_"): PathWithSums(owner, subject, name).read(state) for name in names}


def _player(player: Player, state: State) -> Json:
    return {
        "seat": player.seat,
        "name": state.name(player.seat),
        **_paths(state, "seat", player.seat, "level", "health"),
        "full_health": full_health(state, player),
        **_paths(state, "seat", player.seat, "gold", "moves", "strength", "at"),
        "race": state.identity(player, "race"),
        "class": state.identity(player, "class"),
        "races": state.identities(player, "race"),
        "classes": state.identities(player, "class"),
        **_paths(state, "seat", player.seat, "tags", "own-tags", "table", "spares", "belt", "cards"),
        "hand": None if HIDDEN in player.hand else player.hand,
    } | ({"attached": to_builtins(player.attached)} if player.attached else {})


def _monster(monster: Monster, state: State) -> Json:
    return {
        "id": monster.id,
        **_paths(state, "monster", monster.id, "at", "base"),
        "boss": monster.boss,
        **_paths(state, "monster", monster.id, "strength", "tags"),
        "enhancers": [
            {"source": enhancer.source, "n": enhancer.n, "treasures": enhancer.treasures}
            for enhancer in monster.enhancers
        ],
    }


def _fight(state: State) -> Json | None:
    if state.fight is None:
        return None
    munchkins, monsters = sides(state)
    return {
        "room": state.fight.room,
        "fighter": state.fight.fighter,
        "round": state.fight.round,
        "rolled": state.fight.throws is not None,
        "munchkins": [_strength(munchkin) for munchkin in munchkins],
        "monsters": [_strength(monster) for monster in monsters],
        "munchkin_total": side_total(munchkins),
        "monster_total": side_total(monsters),
        "chance": None if state.fight.must_flee else str(winning_chance(state)),
    }


def _strength(strength: Strength) -> Json:
    terms = [
        {"kind": term.kind, "n": term.n, "source": term.source}
        | ({"condition": term.condition} if term.condition else {})
        for term in strength.terms
    ]
    return {"who": strength.who, "total": strength.total, "terms": terms}


def _choice(choice: Choice) -> Json:
    entry: Json = {"kind": choice.__struct_config__.tag, "seat": choice.seat, "rule": choice.rule.value}
    match choice:
        case Pick():
            entry |= {"about": choice.about, "answers": choice.answers}
        case Plea():
            entry |= {"promise": _promise(choice.promise)}
        case Sharing():
            entry |= {"loot": choice.loot, "debts": [_promise(debt) for debt in choice.debts]}
    return entry


def _promise(promise: Promise) -> Json:
    return {"seat": promise.seat, "treasures": promise.treasures, "gold": promise.gold}


def _words(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _words(part)
