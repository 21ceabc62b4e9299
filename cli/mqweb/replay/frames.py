"""What the page shows of a state, as changes from the state before. Fields are named as the paths are."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Final

from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.breakdown import Strength
from mqcore.model.dungeon import Room
from mqcore.model.events import RoundResolved
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import Direction
from mqcore.output.state import room_entry, shown_tags, stats_of, turn_entry
from mqcore.rules.odds import winning_chance
from mqcore.rules.strength import Side, dice_due, monster_strength, side_total, sides
from mqcore.text.breakdown import term_name
from mqcore.text.in_force import all_amended
from mqcore.text.names import attachments, mention, tag_name
from mqcore.text.narrator import sentence, typed
from mqcore.text.phrases import phrase
from mqcore.text.rulebook import rules_of, ruleset_note
from mqweb.figures import places, plate, room_layers, rooms_of_pieces
from mqweb.replay.pool import Change, Id, ids

_PER_MILLE: Final = 1000


def state_changes(before: State | None, state: State, lang: Lang) -> Iterator[Change]:
    """Whatever may have changed. It is cheaper to skip what cannot have than to work it out again."""

    def changed(*fields: str) -> bool:
        return before is None or any(getattr(before, field) != getattr(state, field) for field in fields)

    new_pack = changed("pack")
    if new_pack or changed("options", "ruleset"):
        yield "rules", "", _rules(state, lang)
    if changed("turn", "choice", "fight", "winners"):
        yield "game", "", turn_entry(state)
    if changed("shown"):
        yield "shown", "", ids(state.shown)
    anyone = before is None or _bearing_on_all(before) != _bearing_on_all(state)
    for player in state.players:
        if anyone or before is None or before.player(player.seat) != player:
            yield "player", player.seat, _player(player, state, lang)
    if new_pack or before is None or before.dungeon is not state.dungeon:
        known = before.dungeon.room if before else {}
        for room in state.dungeon.rooms:
            if new_pack or known.get(room.id) != room:
                yield "room", room.id, _room(room, state, lang)
        yield from (("room", undone, None) for undone in known if undone not in state.dungeon.room)
    if anyone or changed("monsters"):
        yield from (("monster", monster.id, _monster(monster, state, lang)) for monster in state.monsters)
        gone = (monster for monster in (before.monsters if before else ()) if not state.monster(monster.id))
        yield from (("monster", monster.id, None) for monster in gone)
    if before is None or rooms_of_pieces(before) != rooms_of_pieces(state):
        yield from (("place", who, place) for who, place in places(state))
    if changed("fight") or (state.fight and (anyone or changed("players", "monsters"))):
        yield "fight", "", _fight(state, lang)


def _bearing_on_all(state: State) -> object:
    """What a piece's numbers depend on besides the piece itself."""
    if not state.pack.is_steady:  # A card's condition can read anything.
        return (
            state.pack,
            state.options,
            state.turn,
            state.fight,
            state.players,
            state.monsters,
            state.dungeon,
        )
    fight, pack = state.fight, state.pack
    wary = fight and any(pack.monster[monster].conditional for monster in fight.monsters)
    foes = (fight, state.players, state.monsters, state.dungeon, state.turn) if wary else None
    return pack, state.options, state.turn.active, state.turn.spent, fight.boosts if fight else (), foes


def _rules(state: State, lang: Lang) -> object:
    return {
        "name": rules_of(state, lang),
        "note": ruleset_note(state.ruleset, lang),
        "house": ids(state.pack.house_ids),
        "options": {str(rule): typed(value) for rule, value in state.options.by_rule().items()},
        "amended": all_amended(state.options, state.pack.search, lang),
    }


def _player(player: Player, state: State, lang: Lang) -> object:
    stats = stats_of(player, state)
    return stats._asdict() | {
        "strength": stats.strength.total,
        "terms": _terms(stats.strength, state, lang),
        "at": Id(player.at),
        "race": state.identities(player, "race"),
        "class": state.identities(player, "class"),
        "table": ids(player.table),
        "hand": ids(player.hand),
        "spares": ids(player.spares),
        "belt": ids(player.belt),
        "attached": attachments(player, state, lang),
        "tags": _tags(player.tags, state, lang),
    }


def _tags(tags: Iterable[str], state: State, lang: Lang) -> object:
    return [(tag, tag_name(tag, state.pack, lang)) for tag in tags]


def _room(room: Room, state: State, lang: Lang) -> object:
    layers = room_layers(room, state.pack.room[room.id], lang)
    return room_entry(room) | {"id": Id(room.id), "floor": ids(room.floor), "layers": layers}


def _monster(monster: Monster, state: State, lang: Lang) -> object:
    strength = monster_strength(state, monster)
    return {
        "id": Id(monster.id),
        "at": Id(monster.at),
        "base": monster.base,
        "boss": monster.boss,
        "tags": _tags(shown_tags(monster, state), state, lang),
        "cards": ids(monster.cards),
        "plate": plate(strength.total),
        "strength": strength.total,
        "terms": _terms(strength, state, lang),
    }


# Fights


def _fight(state: State, lang: Lang) -> object:
    """The fight as it stands, or None."""
    if (fight := state.fight) is None:
        return None
    munchkins, monsters = sides(state)
    to_roll = fight.throws is None and not fight.must_flee and bool(munchkins and monsters)
    return {
        "title": _title(fight.room, fight.round, state, lang),
        "room": Id(fight.room),
        "munchkins": _side(munchkins, state, lang, to_roll=to_roll),
        "monsters": _side(monsters, state, lang, to_roll=to_roll),
        "chance": _per_mille(winning_chance(state)) if to_roll else None,
    }


def _round(event: RoundResolved, before: State, state: State, lang: Lang) -> object:
    """A round as it was resolved, with the dice that the state no longer holds."""
    return before.fight and {
        "title": _title(before.fight.room, before.fight.round, state, lang),
        "munchkins": _side(event.munchkins, state, lang),
        "monsters": _side(event.monsters, state, lang),
        "won": event.won,
        "verdict": sentence(event, state, lang),
    }


def _terms(strength: Strength, state: State, lang: Lang) -> object:
    """Every term but the dice."""
    return [
        {
            "name": term_name(term, state, lang, strength.who),
            "n": term.n,
            "source": term.source and Id(term.source),
        }
        for term in strength.terms
        if term.kind != "die"
    ]


def _title(room: str, number: int, state: State, lang: Lang) -> str:
    return phrase(lang, "sheet.fight", room=mention(room, state, lang), round=number)


def _side(side: Side, state: State, lang: Lang, *, to_roll: bool = False) -> object:
    members = [
        {
            "who": Id(strength.who),
            "terms": _terms(strength, state, lang),
            "dice": [term.n for term in strength.terms if term.kind == "die"],
            "due": dice_due(state, strength.who) if to_roll else 0,
            "total": strength.total,
        }
        for strength in side
    ]
    return {"members": members, "total": side_total(side)}


def _per_mille(chance: Fraction) -> int:
    """Rounded, but never to a certainty that it is not."""
    rounded = round(chance * _PER_MILLE)
    return rounded if chance in (0, 1) else min(max(rounded, 1), _PER_MILLE - 1)


_Leg = tuple[str, str, Direction | None]
"""From a room to a room, and the side by which it left the map if it wrapped round."""


class Traces:
    """What lingers although no state holds it: paths just taken, the monster die, and the last round.

    A monster's path stays until the next monster turn, and a munchkin's until the next player's turn.
    """

    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._paths: dict[str, tuple[_Leg, ...]] = {}

    def changes(self, before: State, event: ev.Event, state: State) -> Iterator[Change]:
        match event:
            case ev.Undone():
                yield from (("round", "", None), ("die", "", None))
                yield from [self._path(who, ()) for who in list(self._paths)]
            case ev.Head() | ev.FightStarted():
                yield "round", "", None
            case ev.RoundResolved():
                yield "round", "", _round(event, before, state, self._lang)
            case ev.TurnStarted():
                yield "round", "", None
                for seat in state.seats:
                    yield self._path(seat, ())
            case ev.MunchkinMoved(seat=seat) if before.player(seat).at != event.room:
                leg = (before.player(seat).at, event.room, None)
                yield self._path(seat, (*self._paths.get(seat, ()), leg))
            case ev.MunchkinReturned():
                yield self._path(event.seat, ())
            case ev.MonsterDieRolled():
                roaming = event.rule == Rule.ROAM_FOLLOW
                yield "die", "", {"colour": event.colour, "roaming": roaming}
                yield from (self._path(monster.id, ()) for monster in state.monsters if roaming)
            case ev.MonsterRoamed():
                yield self._path(event.monster, _legs(event))
            case ev.MonsterMoved() if monster := before.monster(event.monster):
                yield self._path(event.monster, ((monster.at, event.room, None),))
            case ev.MonsterKilled() | ev.MonsterDiscarded() | ev.MonsterPlaced():
                yield self._path(event.monster, ())

    def _path(self, who: str, legs: tuple[_Leg, ...]) -> Change:
        self._paths[who] = legs
        return "path", who, legs or None


def _legs(event: ev.MonsterRoamed) -> tuple[_Leg, ...]:
    rooms = (event.origin, *(hop.room for hop in event.hops))
    return tuple(
        (origin, hop.room, hop.direction if hop.rule == Rule.ROAM_WRAP else None)
        for origin, hop in zip(rooms, event.hops, strict=False)
    )
