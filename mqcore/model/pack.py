"""A resolved pack: every card and room of a game, with look-ups that are built on first use."""

from collections.abc import Mapping
from functools import cached_property

from mqcore.model.cards import (
    MODIFIERS,
    Ability,
    Card,
    Definition,
    Item,
    Modifier,
    Modifying,
    MonsterCard,
    RoomCard,
    Text,
)
from mqcore.model.value import Value
from mqcore.model.words import BOSS, ENTRANCE, Amount, Deck, is_id


class LinkWeights(Value, frozen=True, omit_defaults=False):
    passage: Amount = 0
    door: Amount = 0
    locked: Amount = 0
    hidden: Amount = 0
    wall: Amount = 0


class Pack(Value, frozen=True, kw_only=True, dict=True, gc=True):
    name: Text | None = None
    text: Text | None = None
    rooms: tuple[RoomCard, ...] = ()
    monsters: tuple[MonsterCard, ...] = ()
    items: tuple[Item, ...] = ()
    abilities: tuple[Ability, ...] = ()
    links: LinkWeights = LinkWeights(passage=1)

    @cached_property
    def size(self) -> int:
        """Cards and rooms, counting copies."""
        return len(self.rooms) + len(self.monsters) + sum(card.copies for card in self.card.values())

    @cached_property
    def bad_id(self) -> str | None:
        """The first ID that is malformed, reserved or repeated."""
        parts: tuple[Definition, ...] = (*self.rooms, *self.monsters, *self.items, *self.abilities)
        seen = set()
        for each in parts:
            if each.id in seen or not is_id(each.id) or (each.id == ENTRANCE and type(each) is not RoomCard):
                return each.id
            seen.add(each.id)
        return None

    @cached_property
    def card(self) -> Mapping[str, Card]:
        """Treasures and ability cards by ID."""
        cards: tuple[Card, ...] = (*self.items, *self.abilities)
        return {card.id: card for card in cards}

    @cached_property
    def item(self) -> Mapping[str, Item]:
        return {item.id: item for item in self.items}

    @cached_property
    def ability(self) -> Mapping[str, Ability]:
        return {ability.id: ability for ability in self.abilities}

    @cached_property
    def monster(self) -> Mapping[str, MonsterCard]:
        """Monsters by ID, and the plain Boss, whose level comes from the options as any Boss's does."""
        return {BOSS: MonsterCard(id=BOSS, level=1)} | {monster.id: monster for monster in self.monsters}

    @cached_property
    def room(self) -> Mapping[str, RoomCard]:
        """Rooms by ID. A pack that does not describe the Entrance has a bare one."""
        return {ENTRANCE: RoomCard(id=ENTRANCE)} | {room.id: room for room in self.rooms}

    @cached_property
    def definition(self) -> Mapping[str, Definition]:
        return {**self.room, **self.monster, **self.card}

    @cached_property
    def deck_of(self) -> Mapping[str, Deck]:
        """The deck of everything that can be drawn."""
        decks: dict[str, Deck] = {room.id: "room" for room in self.rooms if room.id != ENTRANCE}
        decks.update((monster.id, "monster") for monster in self.monsters)
        decks.update((item.id, "treasure") for item in self.items)
        decks.update((ability.id, "ability") for ability in self.abilities)
        return decks

    @cached_property
    def decks(self) -> Mapping[Deck, tuple[str, ...]]:
        """Each whole deck, sorted by ID, with a card once for each of its copies."""
        decks: dict[Deck, list[str]] = {"ability": [], "treasure": [], "monster": [], "room": []}
        for card, deck in sorted(self.deck_of.items()):
            decks[deck] += [card] * (self.card[card].copies if card in self.card else 1)
        return {deck: tuple(cards) for deck, cards in decks.items()}

    @cached_property
    def equipment(self) -> frozenset[str]:
        return frozenset(item.id for item in self.items if item.slot)

    @cached_property
    def playable(self) -> Mapping[str, Card]:
        return {name: card for name, card in self.card.items() if name not in self.equipment}

    @cached_property
    def reusable(self) -> frozenset[str]:
        return frozenset(item.id for item in self.items if not item.once and not item.slot)

    @cached_property
    def powered(self) -> frozenset[str]:
        return frozenset(ability.id for ability in self.abilities if ability.power)

    @cached_property
    def big(self) -> frozenset[str]:
        return frozenset(item.id for item in self.items if item.big)

    @cached_property
    def grip(self) -> Mapping[str, int]:
        """How many hands each weapon takes."""
        hands = {"hand": 1, "two-hands": 2}
        return {item.id: hands[item.slot] for item in self.items if item.slot in hands}

    @cached_property
    def modifying(self) -> Mapping[Modifier, Mapping[str, Modifying]]:
        """For each modifier, the cards and rooms that may add to it."""
        everything: tuple[Modifying, ...] = (*self.card.values(), *self.room.values())
        return {
            modifier: {
                each.id: each
                for each in everything
                if any(getattr(part, modifier) for part in (each, *each.conditional))
            }
            for modifier in MODIFIERS
        }
