"""What the page shows of a state, as changes from the state before. Fields are named as the paths are."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from operator import attrgetter
from typing import Final

from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.breakdown import Strength, Term
from mqcore.model.dungeon import Room
from mqcore.model.events import RoundResolved
from mqcore.model.rule import Rule
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import Direction, Seat
from mqcore.output.state import Json, room_entry, shown_tags, stats_of, turn_entry
from mqcore.rules.modifiers import moves_left
from mqcore.rules.odds import winning_chance
from mqcore.rules.strength import Side, dice_due, monster_strength, side_total, sides
from mqcore.text.breakdown import term_name
from mqcore.text.in_force import all_amended
from mqcore.text.names import attachments, mention, tag_name
from mqcore.text.narrator import sentence, typed
from mqcore.text.phrases import phrase
from mqcore.text.rulebook import rules_of, ruleset_note
from mqcore.views.watch import SumWatch
from mqweb.figures import places, plate, room_layers, rooms_of_pieces
from mqweb.replay.pool import Change, Id, ids

_PER_MILLE: Final = 1000
_OF_THE_GAME: Final = attrgetter("turn.number", "turn.active", "waiting", "winners")


def state_changes(before: State | None, state: State, lang: Lang) -> Iterator[Change]:
    """For one step alone. `Frames` is quicker over many."""
    return Frames(lang, before).changes(state)


class Frames:
    """It is shown one state after another. It skips what cannot have changed."""

    def __init__(self, lang: Lang, before: State | None = None) -> None:
        self._lang, self._before = lang, before
        self._watch, self._terms = SumWatch(), _Terms(lang)
        self._sheets: dict[Seat, Json] = {}
        self._rooms = rooms_of_pieces(before) if before else {}
        if before:
            self._watch.stale(before)

    def changes(self, state: State) -> Iterator[Change]:
        """Whatever may have changed."""
        before, self._before, lang, terms = self._before, state, self._lang, self._terms
        stale = self._watch.stale(state)
        # After a new pack even the names may differ, so nothing is kept.
        kept = before if before and before.pack == state.pack else None
        if not kept or kept.options != state.options or kept.ruleset != state.ruleset:
            yield "rules", "", _rules(state, lang)
        if not before or _OF_THE_GAME(before) != _OF_THE_GAME(state):
            yield "game", "", turn_entry(state)
        if not before or before.shown != state.shown:
            yield "shown", "", ids(state.shown)
        moving = _moving(before, state)
        for index, player in enumerate(state.players):
            seat = player.seat
            is_new = not before or before.players[index] != player
            if is_new or seat in stale or seat in moving:
                sheet = self._sheets.get(seat)
                if sheet is None or seat in stale:
                    sheet, is_new = _sums(player, state, terms), True
                elif seat in moving:
                    sheet = sheet | {"moves": moves_left(state, player)}
                self._sheets[seat] = sheet = sheet | _rest_of_sheet(player, state, lang) if is_new else sheet
                yield "player", seat, sheet
        if not kept or kept.dungeon is not state.dungeon:
            known = before.dungeon.room if before else {}
            for room in state.dungeon.rooms:
                if not kept or known.get(room.id) != room:
                    yield "room", room.id, _room(room, state, lang)
            yield from (("room", undone, None) for undone in known if undone not in state.dungeon.room)
        if stale:
            for monster in state.monsters:
                if monster.id in stale:
                    yield "monster", monster.id, _monster(monster, state, lang, terms)
            for monster in before.monsters if before else ():
                if monster.id in stale and not state.monster(monster.id):
                    yield "monster", monster.id, None
            if (rooms := rooms_of_pieces(state)) != self._rooms:
                self._rooms = rooms
                yield from [("place", who, place) for who, place in places(state)]
        fight = state.fight
        if not before or before.fight != fight or (fight and (not kept or any(map(fight.includes, stale)))):
            yield "fight", "", _fight(state, lang, terms)


def _moving(before: State | None, state: State) -> tuple[Seat, ...]:
    """Those for whom the turn has changed how much Move is left."""
    if not before or (before.turn.active == state.turn.active and before.turn.spent == state.turn.spent):
        return ()
    return before.turn.active, state.turn.active


class _Terms:
    """Every term of a strength but the dice. A game has few distinct ones, and they are slow to word."""

    def __init__(self, lang: Lang) -> None:
        self._lang = lang
        self._names: object = None
        self._known: dict[tuple[Term, str], object] = {}

    def __call__(self, strength: Strength, state: State) -> object:
        if (names := (state.pack, state.names)) != self._names:
            self._names, self._known = names, {}
        known, who = self._known, strength.who
        return [
            known.get((term, who)) or self._word(term, who, state)
            for term in strength.terms
            if term.kind != "die"
        ]

    def _word(self, term: Term, who: str, state: State) -> object:
        name = term_name(term, state, self._lang, who)
        self._known[term, who] = {"name": name, "n": term.n, "source": term.source and Id(term.source)}
        return self._known[term, who]


def _rules(state: State, lang: Lang) -> object:
    return {
        "name": rules_of(state, lang),
        "note": ruleset_note(state.ruleset, lang),
        "house": ids(state.pack.house_ids),
        "options": {str(rule): typed(value) for rule, value in state.options.by_rule().items()},
        "amended": all_amended(state.options, state.pack.search, lang),
    }


def _sums(player: Player, state: State, terms: _Terms) -> Json:
    """What holds until `SumWatch` says otherwise, but for the Move that is left, Health and gold."""
    stats = stats_of(player, state)
    return stats._asdict() | {
        "strength": stats.strength.total,
        "terms": terms(stats.strength, state),
        "at": Id(player.at),
        "race": state.identities(player, "race"),
        "class": state.identities(player, "class"),
        "table": ids(player.table),
    }


def _rest_of_sheet(player: Player, state: State, lang: Lang) -> Json:
    return {
        "health": player.health,
        "gold": player.gold,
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


def _monster(monster: Monster, state: State, lang: Lang, terms: _Terms) -> object:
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
        "terms": terms(strength, state),
    }


# Fights


def _fight(state: State, lang: Lang, terms: _Terms) -> object:
    """The fight as it stands, or None."""
    if (fight := state.fight) is None:
        return None
    munchkins, monsters = sides(state)
    to_roll = fight.throws is None and not fight.must_flee and bool(munchkins and monsters)
    return {
        "title": _title(fight.room, fight.round, state, lang),
        "room": Id(fight.room),
        "munchkins": _side(munchkins, state, terms, to_roll=to_roll),
        "monsters": _side(monsters, state, terms, to_roll=to_roll),
        "chance": _per_mille(winning_chance(state)) if to_roll else None,
    }


def _round(event: RoundResolved, before: State, state: State, lang: Lang, terms: _Terms) -> object:
    """A round as it was resolved, with the dice that the state no longer holds."""
    return before.fight and {
        "title": _title(before.fight.room, before.fight.round, state, lang),
        "munchkins": _side(event.munchkins, state, terms),
        "monsters": _side(event.monsters, state, terms),
        "won": event.won,
        "verdict": sentence(event, state, lang),
    }


def _title(room: str, number: int, state: State, lang: Lang) -> str:
    return phrase(lang, "sheet.fight", room=mention(room, state, lang), round=number)


def _side(side: Side, state: State, terms: _Terms, *, to_roll: bool = False) -> object:
    members = [
        {
            "who": Id(strength.who),
            "terms": terms(strength, state),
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
        self._lang, self._terms = lang, _Terms(lang)
        self._paths: dict[str, tuple[_Leg, ...]] = {}

    def changes(self, before: State, event: ev.Event, state: State) -> Iterator[Change]:
        match event:
            case ev.Undone():
                yield from (("round", "", None), ("die", "", None))
                yield from [self._path(who, ()) for who in list(self._paths)]
            case ev.Head() | ev.FightStarted():
                yield "round", "", None
            case ev.RoundResolved():
                yield "round", "", _round(event, before, state, self._lang, self._terms)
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
