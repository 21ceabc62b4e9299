"""Whether a position is one that the rules allow: for a scenario's start, and for its `set`."""

from collections import Counter
from collections.abc import Iterator, Mapping

from mqcore.model.dungeon import OPPOSITE
from mqcore.model.state import Place, Player, State, on_the_map, whereabouts
from mqcore.model.value import Value
from mqcore.model.words import (
    BOSS,
    DIRECTIONS,
    ENTRANCE,
    IDENTITIES,
    UNKNOWN_TREASURES,
    UNKNOWNS,
)
from mqcore.rules.applicable import option
from mqcore.rules.attaching import loose
from mqcore.rules.cards import is_identity, is_lasting
from mqcore.rules.equipment import WORN_SINGLY, worn_in
from mqcore.rules.identity import limit
from mqcore.rules.modifiers import free_hands, full_health
from mqcore.rules.timing import is_reusable


class Flaw(Value, frozen=True):
    """`key` is where a scenario would state it, and `reason` is the key of a message."""

    key: str
    reason: str
    details: Mapping[str, object]


class TooFewHands(Flaw, frozen=True):
    pass


def _flaw(key: str, reason: str, /, **details: object) -> Flaw:
    return Flaw(key, reason, details)


def flaw(state: State) -> Flaw | None:
    """The first thing that makes the position impossible, if anything does."""
    for check in (_card_flaws, _room_flaws, _monster_flaws, _player_flaws):
        for found in check(state):
            return found
    return None


def _card_flaws(state: State) -> Iterator[Flaw]:
    if state.real:
        return
    left = Counter(card for deck in state.pack.decks.values() for card in deck)
    for section, name in on_the_map(state):
        left[card := state.pack.original(name)] -= 1
        if left[card] < 0 and name not in (BOSS, ENTRANCE):
            yield _flaw(
                f"{section}.{name}", "position.too-many-copies", card=card, copies=state.pack.copies(card)
            )
    for card, place in whereabouts(state):
        left[card] -= 1
        if left[card] < 0 and card not in UNKNOWNS:
            yield _flaw(_key_of(place), "position.too-many-copies", card=card, copies=state.pack.copies(card))


def _key_of(place: Place) -> str:
    match place.kind:
        case "hand" | "table" | "spares" | "belt":
            return f"players.{place.of}.{place.kind}"
        case "floor":
            return f"rooms.{place.of}.floor"
        case "monster":
            return f"monsters.{place.of}.enhancers"
        case _:
            return "play.discards"


def _room_flaws(state: State) -> Iterator[Flaw]:
    dungeon = state.dungeon
    if dungeon.room[ENTRANCE].at != (0, 0):
        yield _flaw("rooms.entrance.at", "position.entrance-moved")
    if dungeon.room[ENTRANCE].marker != "none":
        yield _flaw("rooms.entrance.marker", "position.entrance-marked")
    first_in_cell = {(0, 0): ENTRANCE}
    for room in dungeon.rooms:
        if (other := first_in_cell.setdefault(room.at, room.id)) != room.id:
            yield _flaw(f"rooms.{room.id}.at", "position.cell-taken", room=room.id, other=other)
    for room in dungeon.rooms:
        for side in DIRECTIONS:
            beyond = dungeon.beyond(room, side)
            if beyond and beyond.link(OPPOSITE[side]) != room.link(side):
                yield _flaw(
                    f"rooms.{room.id}.links.{side}", "position.links-disagree", room=room.id, other=beyond.id
                )
        for card in room.floor:
            if card not in state.pack.item and card not in UNKNOWN_TREASURES:
                yield _flaw(f"rooms.{room.id}.floor", "position.not-a-treasure", card=card)


def _monster_flaws(state: State) -> Iterator[Flaw]:
    bases, most = Counter[str | None](), state.options.monster_bases
    for monster in state.monsters:
        bases[monster.base] += 1
        if monster.base and bases[monster.base] > most:
            yield _flaw(f"monsters.{monster.id}.base", "position.too-many-bases", seat=monster.base, n=most)
        if monster.base is None and not monster.boss:
            yield _flaw(f"monsters.{monster.id}.base", "position.no-base", monster=monster.id)


def _player_flaws(state: State) -> Iterator[Flaw]:
    for player in state.players:
        if player.health > (full := full_health(state, player)):
            yield _flaw(f"players.{player.seat}.health", "position.too-healthy", seat=player.seat, full=full)
        if player.health < 1:
            yield _flaw(f"players.{player.seat}.health", "position.dead", seat=player.seat)
        yield from table_flaws(state, player)


def table_flaws(state: State, player: Player) -> Iterator[Flaw]:
    key, pack = f"players.{player.seat}.table", state.pack
    for card in map(pack.card.__getitem__, player.table):
        if not (card.id in pack.equipment or is_reusable(card) or is_identity(card) or is_lasting(card)):
            yield _flaw(key, "position.not-for-the-table", card=card.id)
    for slot in WORN_SINGLY:
        if len(worn := worn_in(state, player, slot)) > option(state, player, "cards_slots"):
            yield _flaw(key, "position.same-slot", card=worn[-1], other=worn[0])
    for each in loose(player):
        yield _flaw(f"players.{player.seat}.attached", "position.not-attached", card=each.card, other=each.to)
    for kind in IDENTITIES:
        cards, most = state.identities(player, kind), limit(state, player, kind)
        if len(cards) > most == 1:
            yield _flaw(key, "position.same-slot", card=cards[1], other=cards[0])
        elif len(cards) > most:
            yield _flaw(key, "position.too-many-identities", cards=cards, most=most)
    if len(player.spares) > (most := state.options.cards_spares or 0):
        yield _flaw(f"players.{player.seat}.spares", "refusal.backpack-full", most=most)
    if player.belt and not state.options.cards_belt:
        yield _flaw(f"players.{player.seat}.belt", "refusal.no-belt")
    for spare in player.spares:
        if spare not in pack.equipment:
            yield _flaw(f"players.{player.seat}.spares", "refusal.not-equipment", card=spare)
    for item in player.belt:
        if item not in pack.item or item in pack.equipment:
            yield _flaw(f"players.{player.seat}.belt", "position.not-for-the-belt", card=item)
    if free_hands(state, player) < 0:
        yield TooFewHands(key, "position.too-few-hands", {"seat": player.seat})
