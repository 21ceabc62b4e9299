"""How two states differ, in the game's words: values by their paths, and cards by their places."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from mqcore.model.events import GameStarted
from mqcore.model.pack import Pack
from mqcore.model.reprs import fields_repr
from mqcore.model.state import Place, State, whereabouts
from mqcore.model.value import Value
from mqcore.model.words import HOLDINGS, UNKNOWN, PathValue
from mqcore.reducers.groups import Moment
from mqcore.rules.paths import FIELDS, Owner
from mqcore.rules.sums import PathWithSums

_TOLD_BY_CARDS: Final = (*HOLDINGS, "cards", "floor")
_TABLES: Final = ("links", "search")
"""What a pack holds beside its cards."""

Fact = tuple[str, PathValue]


class ValueChange(Value, frozen=True):
    name: str
    """A path, an option, or something that no path reads, named in the same way."""
    old: PathValue
    new: PathValue

    def __repr__(self) -> str:
        shown = {} if self.name == "game.seed" else {"old": self.old, "new": self.new}
        return fields_repr("ValueChange", {"name": self.name, **shown})


class CardMove(Value, frozen=True):
    card: str
    old: Place
    new: Place


def value_changes(old: State, new: State) -> tuple[ValueChange, ...]:
    """The game's values first, then the seats', the fight's, the monsters' and the rooms'.

    Unlike `changed_paths`, it also tells of what no path reads, and says only where a new monster or room is.
    """
    changes = []
    for chapter in (_game, _seats, _fight, _monsters, _rooms):
        before, after = dict(chapter(old, new)), dict(chapter(new, old))
        for name in {**before, **after}:
            if before.get(name) != after.get(name):
                changes.append(ValueChange(name, before.get(name), after.get(name)))
    return tuple(changes)


def setup_changes(old: Moment, new: Moment) -> tuple[ValueChange, ...]:
    """How two logs' first lines differ. Empty only if they set up the same game."""
    ours, theirs = (replace(start.event, size=1) for start in (old, new))
    assert isinstance(ours, GameStarted)
    assert isinstance(theirs, GameStarted)
    changes = list(value_changes(old.state, new.state))
    if ids := redefined(ours.pack, theirs.pack):
        own = (
            tuple(thing for thing in ids if thing in (*pack.definition, *_TABLES))
            for pack in (ours.pack, theirs.pack)
        )
        changes.append(ValueChange("game.pack", *own))
    if ours.position and theirs.position:
        changes += (
            ValueChange(f"{move.card}.at", _place(move.old), _place(move.new))
            for move in card_moves(old.state, new.state)
        )
    # Whatever has no name above, such as a pack's title, is at least named by its field.
    fields = (name for name in ours.__struct_fields__ if name not in ("revision", "given"))
    differing = (name for name in fields if getattr(ours, name) != getattr(theirs, name))
    return tuple(changes or (ValueChange(f"game.{name}", None, None) for name in differing))


def _place(place: Place) -> str:
    return f"{place.of}.{place.kind}" if place.of else place.kind


def card_moves(old: State, new: State) -> tuple[CardMove, ...]:
    """A move for each copy that lies elsewhere. What is on the map has its place among the values."""
    before, after = Counter(whereabouts(old)), Counter(whereabouts(new))
    arrivals = defaultdict(list)
    for card, place in (after - before).elements():
        arrivals[card].append(place)
    departures = sorted((before - after).elements(), key=lambda departure: departure[0])
    moves, strays = [], []
    for card, place in departures:
        if arrivals[card]:
            moves.append(CardMove(card, place, arrivals[card].pop(0)))
        else:
            strays.append((card, place))
    # What was unknown on one side may have a name on the other.
    for card, place in strays:
        for other in arrivals:
            if arrivals[other] and (known := _named(card, other, new.pack) or _named(other, card, old.pack)):
                moves.append(CardMove(known, place, arrivals[other].pop(0)))
                break
    return tuple(moves)


def _named(unknown: str, card: str, pack: Pack) -> str | None:
    """The card, if the unknown one may be it."""
    return card if card in pack.card and UNKNOWN[pack.deck_of[card]] == unknown else None


def redefined(old: Pack, new: Pack) -> tuple[str, ...]:
    if old is new:
        return ()
    old, new = old.printed, new.printed
    ids = sorted({*old.definition, *new.definition})
    differing = tuple(thing for thing in ids if old.definition.get(thing) != new.definition.get(thing))
    return (*differing, *(name for name in _TABLES if getattr(old, name) != getattr(new, name)))


def _paths(state: State, owner: Owner, subject: str) -> Iterator[Fact]:
    for name, field in FIELDS[owner].items():
        if field.is_listed and name not in (*_TOLD_BY_CARDS, "seq"):
            path = PathWithSums(owner, subject, name)
            yield str(path), path.read(state)


def _game(state: State, other: State) -> Iterator[Fact]:
    yield "game.seed", state.seed
    yield "game.real", state.real
    yield "game.seats", state.seats
    yield "game.ruleset", state.ruleset
    yield from state.options.by_rule().items()
    yield from _paths(state, "game", "game")
    yield "game.choice", state.choice.rule.value if state.choice else None
    if state.turn.number == other.turn.number:
        yield "game.searched", state.turn.searched


def _seats(state: State, other: State) -> Iterator[Fact]:
    for seat in state.seats:
        yield f"{seat}.name", state.name(seat)
        yield from _paths(state, "seat", seat)
        yield f"{seat}.die", state.die.face if state.die and state.die.seat == seat else None
        yield f"{seat}.attached", tuple(f"{each.card}:{each.to}" for each in state.player(seat).attached)
        uses = (*state.turn.used, *(state.fight.used if state.fight else ()))
        bought = ("buy-level",) * state.turn.levels_bought if seat == state.turn.active else ()
        yield f"{seat}.used", (*sorted(use.use or use.card for use in uses if use.seat == seat), *bought)


def _fight(state: State, other: State) -> Iterator[Fact]:
    yield from _paths(state, "fight", "fight")
    if state.fight and other.fight:
        yield "fight.round", state.fight.round
        yield "fight.dice", tuple(str(die) for throw in state.fight.throws or () for die in throw.dice)
        yield "fight.must-flee", state.fight.must_flee
        yield "fight.asked", state.fight.asked


def _monsters(state: State, other: State) -> Iterator[Fact]:
    """Of a monster that only one has on the map, it is enough to say where."""
    for monster in state.monsters:
        yield f"{monster.id}.at", monster.at
        if other.monster(monster.id):
            yield from _paths(state, "monster", monster.id)


def _rooms(state: State, other: State) -> Iterator[Fact]:
    for room in state.dungeon.rooms:
        yield f"{room.id}.at", f"[{room.at[0]}, {room.at[1]}]"
        if room.id in other.dungeon.room:
            yield from _paths(state, "room", room.id)
        elif room.marker != "none":
            yield f"{room.id}.marker", room.marker
