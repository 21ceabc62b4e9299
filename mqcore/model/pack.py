"""A resolved pack: every card and room of a game, with look-ups that are built on first use."""

from collections.abc import Callable, Container, Mapping
from functools import cached_property, wraps
from itertools import count
from types import MappingProxyType
from typing import Annotated, Final, TypeVar, get_args

from msgspec import Meta
from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.cards import (
    ANSWERABLE,
    MODIFIERS,
    OCCASIONS,
    Ability,
    Card,
    CardUse,
    Definition,
    HouseRule,
    Item,
    Modifier,
    Modifying,
    MonsterCard,
    On,
    RoomCard,
    Worded,
    effects_of,
    is_of_kind,
    timings,
)
from mqcore.model.effects import (
    Attach,
    CardKind,
    ChooseRow,
    Effect,
    Lift,
    Recover,
    Taking,
    asks_taken,
    reaches_hand,
    within,
)
from mqcore.model.value import Text, Translated, Value
from mqcore.model.words import (
    BOSS,
    COLOURS,
    ENTRANCE,
    IDENTITIES,
    UNKNOWNS,
    Amount,
    Colour,
    Count,
    Deck,
    Direction,
    Identity,
    Marker,
    is_id,
)

SECTIONS: Final = ("rooms", "monsters", "items", "abilities", "house")

K = TypeVar("K")
V = TypeVar("V")
OnMap = TypeVar("OnMap", MonsterCard, RoomCard)


def _lookup(build: Callable[["Pack"], Mapping[K, V]]) -> "cached_property[Mapping[K, V]]":
    """Built on first use, and frozen: bots are shown the very pack that the game is played with."""
    return cached_property(wraps(build)(lambda pack: MappingProxyType(build(pack))))


def _twin(card: OnMap, name: str) -> OnMap:
    """It has the card's ID as a tag. Its name, and the IDs of its uses, end in its number."""
    number = name.rpartition("-")[2]

    def numbered(text: Text | None) -> Text | None:
        if isinstance(text, str):
            return f"{text} {number}"
        return text and Translated({lang: f"{words} {number}" for lang, words in text.items()})

    uses = tuple([replace(use, id=f"{use.id}-{number}", name=numbered(use.name)) for use in card.uses])
    return replace(card, id=name, name=numbered(card.name), tags=(*card.tags, card.id), uses=uses)


def _has_conditions(card: Modifying) -> bool:
    """Whether what it gives hangs on a condition or a path, which can read any part of the game."""
    return bool(
        (type(card) is Item and card.only_if)
        or any(entry.if_ or entry.per for entry in card.conditional)
        or any(entry.if_ for entry in card.options)
    )


class LinkWeights(Value, frozen=True, omit_defaults=False):
    passage: Amount = 0
    door: Amount = 0
    locked: Amount = 0
    hidden: Amount = 0
    wall: Amount = 0


class Find(Value, frozen=True):
    """One row of the search table."""

    gold: Amount = 0
    treasures: Count = 0
    marker: Marker = "none"
    monster: bool = False


SEARCH_TABLE: Final = (
    Find(monster=True),
    Find(gold=300),
    Find(gold=400),
    Find(gold=500),
    Find(gold=100, treasures=1, marker="ransacked"),
    Find(gold=300, treasures=1, marker="ransacked"),
    Find(monster=True),
    Find(gold=500, treasures=1, marker="ransacked"),
    Find(treasures=2, marker="looted"),
    Find(gold=500, treasures=2, marker="looted"),
    Find(treasures=3, marker="looted"),
)
"""The source's."""


class Pack(Worded, frozen=True, kw_only=True, dict=True, gc=True, cache_hash=True):
    name: Text | None = None
    text: Text | None = None
    flavour: Text | None = None
    rooms: tuple[RoomCard, ...] = ()
    monsters: tuple[MonsterCard, ...] = ()
    items: tuple[Item, ...] = ()
    abilities: tuple[Ability, ...] = ()
    links: LinkWeights = LinkWeights(passage=1)
    house: tuple[HouseRule, ...] = ()
    settings: tuple[str, ...] = ()
    """Its `[options]`, each as `OPTION=VALUE`. A game's own options already include them."""
    declared: tuple[str, ...] = ()
    """Its `tags`: those that are meant as they are spelt, though no card may carry them."""
    search: Annotated[tuple[Find, ...], Meta(max_length=limits.COUNT)] = ()
    """Its own search table, if it has one."""
    twins: tuple[str, ...] = ()
    """The IDs, such as `troll-2`, by which further copies of a monster or room have come on a game's map."""

    def __repr__(self) -> str:
        return f"<Pack of {', '.join(f'{section}: {len(getattr(self, section))}' for section in SECTIONS)}>"

    @property
    def search_table(self) -> tuple[Find, ...]:
        """A row for each total from 1. The first also serves any lower total, and the last any higher."""
        return self.search or SEARCH_TABLE

    @cached_property
    def size(self) -> int:
        """Cards and rooms, counting copies."""
        return sum(each.copies for part in (self.rooms, self.monsters, self.card.values()) for each in part)

    def original(self, name: str) -> str:
        """The card of which this is a twin. Any other ID is its own."""
        card, _, number = name.rpartition("-")
        is_twin = name not in self.deck_of and self.deck_of.get(card) in ("monster", "room")
        return card if is_twin and number.isascii() and number.isdecimal() else name

    def free_twin(self, card: str, taken: Container[str]) -> str:
        names = (f"{card}-{number}" for number in count(2))
        return next(
            name
            for name in names
            if name not in taken and name not in self.deck_of and name not in self.house_ids
        )

    def knowing(self, *names: str) -> "Pack":
        """With definitions for those of these that are twins."""
        new = {name for name in names if name not in self.definition and self.original(name) != name}
        if not new:
            return self
        # A search comes to the same twin again and again, and look-ups are slow to build.
        if (twins := tuple(sorted({*self.twins, *new}))) not in self._with_twins:
            self._with_twins[twins] = replace(self, twins=twins)
        return self._with_twins[twins]

    @cached_property
    def _with_twins(self) -> dict[tuple[str, ...], "Pack"]:
        return {}

    @cached_property
    def printed(self) -> "Pack":
        """As a file would have it."""
        return replace(self, twins=()) if self.twins else self

    def _and_twins(self, cards: tuple[OnMap, ...]) -> dict[str, OnMap]:
        found = {card.id: card for card in cards}
        originals = {name: self.original(name) for name in self.twins}
        return found | {
            name: _twin(found[card], name)
            for name, card in originals.items()
            if card != name and card in found
        }

    @cached_property
    def bad_id(self) -> str | None:
        """The first ID that is malformed, reserved or repeated."""
        parts: tuple[Definition, ...] = (
            *self.rooms,
            *self.monsters,
            *self.items,
            *self.abilities,
            *self.house,
        )
        seen = set()
        for each in parts:
            if each.id in seen or not is_id(each.id) or (each.id == ENTRANCE and type(each) is not RoomCard):
                return each.id
            seen.add(each.id)
        return None

    @cached_property
    def unasked(self) -> tuple[tuple[str, str], ...]:
        """Each card and key that a real table has yet to give. A speed comes before the arrows."""
        cards: tuple[MonsterCard | RoomCard | Item, ...] = (*self.monsters, *self.rooms, *self.items)
        return tuple([(card.id, key) for card in cards for key in card.unasked if key != "all"])

    @_lookup
    def card(self) -> Mapping[str, Card]:
        """Treasures and ability cards by ID."""
        cards: tuple[Card, ...] = (*self.items, *self.abilities)
        return {card.id: card for card in cards}

    @_lookup
    def item(self) -> Mapping[str, Item]:
        return {item.id: item for item in self.items}

    @_lookup
    def ability(self) -> Mapping[str, Ability]:
        return {ability.id: ability for ability in self.abilities}

    @_lookup
    def monster(self) -> Mapping[str, MonsterCard]:
        """Monsters by ID, and the plain Boss, whose level comes from the options as any Boss's does."""
        return {BOSS: MonsterCard(id=BOSS, level=1)} | self._and_twins(self.monsters)

    @_lookup
    def room(self) -> Mapping[str, RoomCard]:
        """Rooms by ID. A pack that does not describe the Entrance has a bare one."""
        return {ENTRANCE: RoomCard(id=ENTRANCE)} | self._and_twins(self.rooms)

    @_lookup
    def arrows(self) -> Mapping[Colour, Mapping[str, Direction]]:
        """For each colour, the rooms that have an arrow of it, and where that points."""
        return {
            colour: MappingProxyType(
                {
                    name: arrow
                    for name, room in self.room.items()
                    if (arrow := getattr(room.arrows, colour, None))
                }
            )
            for colour in COLOURS
        }

    @_lookup
    def definition(self) -> Mapping[str, Definition]:
        return {**self.room, **self.monster, **self.card, **{rule.id: rule for rule in self.house}}

    @_lookup
    def deck_of(self) -> Mapping[str, Deck]:
        """The deck of everything that can be drawn."""
        decks: dict[str, Deck] = {room.id: "room" for room in self.rooms if room.id != ENTRANCE}
        decks.update((monster.id, "monster") for monster in self.monsters)
        decks.update((item.id, "treasure") for item in self.items)
        decks.update((ability.id, "ability") for ability in self.abilities)
        return decks

    @_lookup
    def decks(self) -> Mapping[Deck, tuple[str, ...]]:
        """Each whole deck, sorted by ID, with a card once for each of its copies."""
        decks: dict[Deck, list[str]] = {"ability": [], "treasure": [], "monster": [], "room": []}
        for card, deck in sorted(self.deck_of.items()):
            decks[deck] += [card] * self.copies(card)
        return {deck: tuple(cards) for deck, cards in decks.items()}

    def copies(self, card: str) -> int:
        return getattr(self.definition[card], "copies", 1)

    @cached_property
    def equipment(self) -> frozenset[str]:
        return frozenset(item.id for item in self.items if item.slot)

    @_lookup
    def playable(self) -> Mapping[str, Card]:
        return {name: card for name, card in self.card.items() if name not in self.equipment}

    @cached_property
    def restricted(self) -> frozenset[str]:
        """The cards that not everyone may use (rule cards.only)."""
        return frozenset(
            name for name, card in self.card.items() if card.only_if or getattr(card, "only", None)
        )

    @cached_property
    def reusable(self) -> frozenset[str]:
        return frozenset(item.id for item in self.items if not item.once and not item.slot)

    @cached_property
    def powered(self) -> frozenset[str]:
        return frozenset(ability.id for ability in self.abilities if ability.power)

    @cached_property
    def big(self) -> frozenset[str]:
        return frozenset(item.id for item in self.items if item.big)

    @_lookup
    def grip(self) -> Mapping[str, int]:
        """How many hands each weapon takes."""
        hands = {"hand": 1, "two-hands": 2}
        return {item.id: hands[item.slot] for item in self.items if item.slot in hands}

    @_lookup
    def modifying(self) -> Mapping[Modifier, Mapping[str, Modifying]]:
        """For each modifier, the cards, rooms and house rules that may add to it."""
        everything: tuple[Modifying, ...] = (*self.card.values(), *self.room.values(), *self.house)
        return {
            modifier: MappingProxyType(
                {
                    each.id: each
                    for each in everything
                    if any(getattr(part, modifier) for part in (each, *each.conditional))
                }
            )
            for modifier in MODIFIERS
        }

    @_lookup
    def identities(self) -> Mapping[Identity, frozenset[str]]:
        return {
            kind: frozenset(each.id for each in self.abilities if each.kind == kind) for kind in IDENTITIES
        }

    @_lookup
    def of_kind(self) -> Mapping[str, frozenset[str]]:
        """The cards, by each `what` that an effect may name. An unknown card could be of any kind."""
        return {
            what: UNKNOWNS.union([name for name, card in self.card.items() if is_of_kind(card, what)])
            for what in get_args(CardKind)
        }

    @cached_property
    def limiting(self) -> frozenset[str]:
        """What may change a munchkin's limits: full Health, hands, slots, and races and classes."""
        options = (self.changing.get(name, ()) for name in ("cards_slots", "cards_races", "cards_classes"))
        return frozenset((*self.modifying["health"], *self.modifying["extra_hands"])).union(*options)

    @cached_property
    def house_ids(self) -> tuple[str, ...]:
        return tuple(sorted(rule.id for rule in self.house))

    @_lookup
    def tags(self) -> Mapping[str, frozenset[str]]:
        """Rule cards.tags: everything has its own ID as a tag, and a big item has `big`."""
        return {
            name: frozenset((name, *each.tags, *(("big",) if name in self.big else ())))
            for name, each in self.definition.items()
        }

    @_lookup
    def triggered(self) -> Mapping[On, frozenset[str]]:
        """What has a trigger at each moment. One that no trigger or answer waits for is left out."""
        found: dict[On, set[str]] = {on: set() for on in OCCASIONS if on in self.answered}
        for name, each in self.definition.items():
            for on in (on for trigger in each.triggers for on in trigger.moments):
                found.setdefault(on, set()).add(name)
        return {on: frozenset(names) for on, names in found.items()}

    @cached_property
    def watching(self) -> frozenset[str]:
        """What has a trigger for a moment that happens to another."""
        cards = self.definition.items()
        return frozenset(name for name, card in cards if any(each.whose != "self" for each in card.triggers))

    @_lookup
    def changing(self) -> Mapping[str, frozenset[str]]:
        """What may change each option, by its attribute's name. One that nothing changes is left out."""
        found: dict[str, set[str]] = {}
        for name, each in self.definition.items():
            for option in (option for entry in each.options for option in entry.changes()):
                found.setdefault(option, set()).add(name)
        return {option: frozenset(names) for option, names in found.items()}

    def overruling(self, name: str, value: object) -> str | None:
        """The house rule, if any, that keeps the game's own value of an option from ever holding."""
        entries = [
            (rule.id, entry)
            for rule in self.house
            for entry in rule.options
            if name in entry.changes() and not entry.change
        ]
        if any(getattr(entry, name) == value for _, entry in entries):
            return None
        return next((rule for rule, entry in entries if entry.if_ is None), None)

    @_lookup
    def use(self) -> Mapping[str, tuple[str, CardUse]]:
        """Each use by its ID, after the ID of what offers it."""
        return {use.id: (name, use) for name, each in self.definition.items() for use in each.uses}

    @cached_property
    def usable(self) -> frozenset[str]:
        return frozenset(name for name, _ in self.use.values())

    @_lookup
    def answering(self) -> Mapping[str, frozenset[str]]:
        """The cards that answer each moment. One that none answers is left out."""
        cards = self.playable.items()
        found = {on: [name for name, card in cards if on in timings(card)] for on in ANSWERABLE}
        return {on: frozenset(names) for on, names in found.items() if names}

    @cached_property
    def played(self) -> tuple[Card | CardUse, ...]:
        """All that has a `when`: the cards that can be played, and every use."""
        return (*self.playable.values(), *(use for _, use in self.use.values()))

    @cached_property
    def answered(self) -> frozenset[str]:
        """The moments that any card or use answers."""
        return frozenset((*self.answering, *(on for _, use in self.use.values() for on in timings(use))))

    @cached_property
    def banning(self) -> frozenset[str]:
        return frozenset(name for name, each in self.definition.items() if each.bans)

    @cached_property
    def recalls_takings(self) -> bool:
        """Whether any effect has a number that hangs on what an earlier one took."""
        return any(map(asks_taken, self.effects))

    @cached_property
    def awaited(self) -> frozenset[str]:
        """The moments that any trigger, card or use waits for."""
        return frozenset((*self.triggered, *self.answered))

    @cached_property
    def rows(self) -> frozenset[str]:
        """The answers to every `choose` effect."""
        return frozenset(
            row for effect in self.effects if type(effect) is ChooseRow for row in effect.between
        )

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        """Every one that is printed, however deep."""
        return tuple(within(effect for each in self.definition.values() for effect in effects_of(each)))

    @cached_property
    def keeps_order(self) -> bool:
        """Whether anything asks which discard is the latest."""
        return any(type(effect) is Recover and effect.pick == "latest" for effect in self.effects)

    @_lookup
    def lifts(self) -> Mapping[str, frozenset[Lift]]:
        """The cards that attach to another, each with what it frees that one of."""
        return {
            name: frozenset(
                lift
                for each in within(effects_of(self.definition[name]))
                if type(each) is Attach
                for lift in each.lifts
            )
            for name in self.with_effect.get(Attach, ())
        }

    @_lookup
    def with_effect(self) -> Mapping[type[Effect], frozenset[str]]:
        """What has each kind of effect printed on it, wherever."""
        found: dict[type[Effect], set[str]] = {}
        for name, each in self.definition.items():
            for effect in within(effects_of(each)):
                found.setdefault(type(effect), set()).add(name)
        return {kind: frozenset(names) for kind, names in found.items()}

    @cached_property
    def picks_at_random(self) -> bool:
        """Whether any effect might."""
        return any(
            isinstance(each, Taking) and (each.pick == "random" or reaches_hand(each))
            for each in self.effects
        )

    @cached_property
    def is_steady(self) -> bool:
        """Whether all of a munchkin's numbers depend on nothing but their table, room and level."""
        modifying: tuple[Modifying, ...] = (*self.items, *self.abilities, *self.rooms, *self.house)
        return not (self.changing or self.lifts or any(map(_has_conditions, modifying)))

    @cached_property
    def has_steady_limits(self) -> bool:
        """As `is_steady`, for their limits alone."""
        cards = map(self.definition.__getitem__, self.limiting)
        return not (
            self.lifts or any(isinstance(card, MonsterCard) or _has_conditions(card) for card in cards)
        )
