"""A game at one moment. Hands, floors and piles are kept sorted, so that their order tells nothing."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from mqcore.model.breakdown import Throw
from mqcore.model.cards import DieRoll
from mqcore.model.choices import Choice
from mqcore.model.dungeon import Dungeon, Room
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.steps import Promise
from mqcore.model.value import Drawn, Value
from mqcore.model.words import DECKS, ENTRANCE, HOLDINGS, Deck, Face, Holding, Identity, Level, Seat, Tally


class Attachment(Value, frozen=True):
    """Both cards lie on one table."""

    card: str
    to: str


class Player(Value, frozen=True):
    seat: Seat
    level: Level
    health: Tally
    gold: Tally
    at: str
    hand: tuple[str, ...] = ()
    table: tuple[str, ...] = ()
    doomed: bool = False
    """Struck by a `kill`, which nothing heals before death is checked."""
    tags: tuple[str, ...] = ()
    """Their own, apart from those that their cards lend."""
    spares: tuple[str, ...] = ()
    belt: tuple[str, ...] = ()
    attached: tuple[Attachment, ...] = ()

    @property
    def unattached(self) -> tuple[str, ...]:
        """The table, without the cards that are attached: those are no items in their own right."""
        if not self.attached:
            return self.table
        return tuple((Counter(self.table) - Counter(each.card for each in self.attached)).elements())

    def cards_in(self, holding: Holding) -> tuple[str, ...]:
        cards: tuple[str, ...] = getattr(self, holding)
        return cards

    @property
    def cards(self) -> tuple[str, ...]:
        """All that they have, in the hand or face up."""
        return self.hand + self.table + self.spares + self.belt


class Enhancer(Value, frozen=True):
    source: str
    n: int
    treasures: int = 0
    min_treasures: Tally = 0
    tags: tuple[str, ...] = ()
    dice: int = 0
    levels: int = 0


class Monster(Value, frozen=True):
    id: str
    at: str
    base: Seat | None = None
    """None for the Boss, and for a new monster until its base is settled."""
    boss: bool = False
    enhancers: tuple[Enhancer, ...] = ()
    cards: tuple[str, ...] = ()
    """The cards that lie on it. A power or a reusable item enhances without leaving one."""
    double: bool = False
    """No card stands behind it, so none is discarded when it goes."""


class Use(Value, frozen=True):
    """One use of a reusable item or a class's power, or else of the card's `use` or limited `trigger`."""

    seat: Seat
    card: str
    use: str | None = None
    trigger: Tally | None = None
    target: str | None = None
    """Of a use that counts for each target apart."""


class Turn(Value, frozen=True):
    number: Tally
    active: Seat
    spent: int = 0
    """Below 0 where cards have given more Move than was spent."""
    searched: tuple[str, ...] = ()
    used: tuple[Use, ...] = ()
    bought_level: bool = False
    ended: bool = False
    """The active player has said `end` or died, and the monster turn is to come."""
    sales: Tally = 0
    fights: Tally = 0
    """How many have started (rule cards.loop)."""
    more_levels: Tally = 0
    """Those bought after the first."""

    @property
    def levels_bought(self) -> int:
        return self.bought_level + self.more_levels


class FightBoost(Value, frozen=True):
    who: str
    n: int
    source: str | None
    tags: tuple[str, ...] = ()
    dice: int = 0
    flee: int = 0
    times: int = 1


class Die(Value, frozen=True):
    """One that has been rolled, and that cards may yet change."""

    seat: Seat
    on: DieRoll
    face: Face
    sides: Face = 6


class Fight(Value, frozen=True):
    room: str
    fighter: Seat
    munchkins: tuple[Seat, ...]
    """Those still in the fight, in joining order, as are the monsters."""
    monsters: tuple[str, ...]
    round: int = 1
    throws: tuple[Throw, ...] | None = None
    """The dice, while they lie rolled."""
    boosts: tuple[FightBoost, ...] = ()
    asked: tuple[Seat, ...] = ()
    promises: tuple[Promise, ...] = ()
    """One for everyone who has joined as a helper, even if they have left since."""
    used: tuple[Use, ...] = ()
    killed: tuple[Monster, ...] = ()
    loot: tuple[str, ...] = ()
    must_flee: bool = False
    totals: tuple[int, int] | None = None
    """The munchkins' and the monsters', in the round that was won."""

    @property
    def helpers(self) -> tuple[Seat, ...]:
        return self.munchkins[1:] if self.fighter in self.munchkins else self.munchkins

    def includes(self, who: str) -> bool:
        return who in self.munchkins or who in self.monsters


class Pile(Value, frozen=True):
    """One deck. It has no order: a draw picks from what is left."""

    left: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    reserve: tuple[str, ...] = ()
    """What a scenario defines and does not place. It is drawn only when named in brackets."""
    ticks: int = 0
    unseen: Tally = 0
    """How many of those `left` have gone as `DRAWN` cards. Nobody knows which."""
    order: tuple[str, ...] = ()
    """The discards that came while the pack had a card that asks, the latest last. Any others are older."""

    @property
    def drawable(self) -> tuple[str, ...]:
        """What the next card could be, before any reshuffle."""
        return self.left if len(self.left) > self.unseen else ()

    @property
    def cards(self) -> tuple[str, ...]:
        return self.left + self.discards + self.reserve


class Piles(Value, frozen=True):
    ability: Pile
    treasure: Pile
    monster: Pile
    room: Pile


class Ticks(Value, frozen=True):
    """How many values each die's stream of chance has given."""

    fight: int = 0
    flee: int = 0
    search: int = 0
    power: int = 0
    colour: int = 0
    link: int = 0
    card: int = 0


class Place(Value, frozen=True):
    """Where a card lies. `of` names the seat, room or monster. A `shown` card is in the midst of acting."""

    kind: Literal[Holding, "floor", "monster", "deck", "discards", "reserve", "shown"]
    of: str | None = None


class Position(Value, frozen=True):
    """Where a scenario starts. It is stored in logs, so its parts' fields belong to the format."""

    players: tuple[Player, ...]
    rooms: tuple[Room, ...]
    turn: Turn
    monsters: tuple[Monster, ...] = ()
    discards: tuple[str, ...] = ()
    reserve: tuple[str, ...] = ()


class Snapshot(Value, frozen=True):
    """All that play changes, for an undo to restore. It is stored in logs too."""

    players: tuple[Player, ...]
    rooms: tuple[Room, ...]
    piles: Piles
    ticks: Ticks
    turn: Turn
    monsters: tuple[Monster, ...] = ()
    fight: Fight | None = None
    choice: Choice | None = None
    winners: tuple[Seat, ...] | None = None
    shown: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()
    die: Die | None = None

    @classmethod
    def of(cls, state: "State") -> "Snapshot":
        parts = {name: getattr(state, name) for name in cls.__struct_fields__ if name != "rooms"}
        return cls(rooms=state.dungeon.rooms, **parts)


class State(Value, Drawn, frozen=True):
    """The game after the event numbered `seq`."""

    seq: int
    seed: str
    ruleset: str
    """The name that the options started from."""
    options: Options
    pack: Pack
    is_scenario: bool
    seats: tuple[Seat, ...]
    names: tuple[str | None, ...]
    players: tuple[Player, ...]
    dungeon: Dungeon
    monsters: tuple[Monster, ...]
    """Those on the map, sorted by ID."""
    piles: Piles
    ticks: Ticks
    turn: Turn
    fight: Fight | None
    choice: Choice | None
    winners: tuple[Seat, ...] | None
    """None until the game is over, and empty if the monsters won."""
    shown: tuple[str, ...] = ()
    fired: tuple[str, ...] = ()
    """The card of each trigger that has fired in this turn (rule cards.loop)."""
    real: bool = False
    """It records a real table: nothing comes from the seed, and a deck's cards are only counted."""
    uncounted: bool = False
    """A real table's decks have proved not to be the pack's, so nobody can say when they run out."""
    viewer: Literal[Seat, "public"] | None = None
    """Whose view this is, if it is not the game itself."""
    die: Die | None = None

    @property
    def over(self) -> bool:
        return self.winners is not None

    @property
    def waiting(self) -> Seat | None:
        """The seat that the game waits on (rule turn.waiting)."""
        if self.winners is not None:
            return None
        if self.choice is not None:
            return self.choice.seat
        if self.fight is not None and self.fight.munchkins:
            return self.fight.munchkins[0]
        return self.turn.active

    def won(self, seat: str) -> bool:
        """Alone or jointly. Nobody has until the game is over."""
        return seat in (self.winners or ())

    def __repr__(self) -> str:
        return f"<State {self.summary()}>"

    def summary(self) -> str:
        """For a `repr`, so it holds only what everyone knows."""
        seen = f" as {self.viewer} sees it" if self.viewer else ""
        levels = ", ".join(f"{player.seat} {player.level}" for player in self.players)
        if self.winners is not None:
            stage = f"won by {' and '.join(self.winners) or 'the monsters'}"
        else:
            stage = f"waiting on {self.waiting}{' in a fight' if self.fight else ''}"
        return f"at event {self.seq}{seen}, turn {self.turn.number}, {stage}; levels: {levels}"

    def player(self, seat: str) -> Player:
        return self.players[self.seats.index(seat)]

    def name(self, seat: str) -> str | None:
        return self.names[self.seats.index(seat)]

    def monster(self, monster_id: str) -> Monster | None:
        """The monster, if it is on the map."""
        for monster in self.monsters:
            if monster.id == monster_id:
                return monster
        return None

    def monsters_in(self, room: str) -> list[Monster]:
        return [monster for monster in self.monsters if monster.at == room]

    def throw_of(self, who: str) -> Throw | None:
        """Their dice in this round. Under help.dice = "one", a helper's are the side's."""
        if (fight := self.fight) is None:
            return None
        if self.options.help_dice == "one" and who in fight.munchkins:
            who = fight.fighter
        return next((throw for throw in fight.throws or () if throw.who == who and throw.dice), None)

    def pile(self, deck: Deck) -> Pile:
        pile: Pile = getattr(self.piles, deck)
        return pile

    def seats_from(self, first: Seat) -> tuple[Seat, ...]:
        """Every seat in turn order, counting from this one."""
        index = self.seats.index(first)
        return self.seats[index:] + self.seats[:index]

    def identity(self, player: Player, kind: Identity) -> str | None:
        """The player's race or class: the first by ID, if they have several."""
        return next(iter(self.identities(player, kind)), None)

    def identities(self, player: Player, kind: Identity) -> tuple[str, ...]:
        return those_of(player.table, self.pack.identities[kind])


@lru_cache(maxsize=4096)
def those_of(table: tuple[str, ...], wanted: frozenset[str]) -> tuple[str, ...]:
    """Each copy on the table that is wanted. Tables seldom change, and are asked about at every action."""
    return tuple([card for card in table if card in wanted])


def on_the_map(state: State) -> Iterator[tuple[str, str]]:
    """Each room, and each monster that has a card, after its section in a pack."""
    yield from (("rooms", room.id) for room in state.dungeon.rooms)
    yield from (("monsters", monster.id) for monster in state.monsters if not monster.double)


def whereabouts(state: State) -> Iterator[tuple[str, Place]]:
    """Every card that is not a room or a monster on the map, once for each copy, with its place."""
    for deck in DECKS:
        pile = state.pile(deck)
        yield from ((card, Place("reserve")) for card in pile.reserve)
        yield from ((card, Place("deck")) for card in pile.left)
        yield from ((card, Place("discards")) for card in pile.discards)
    for room in state.dungeon.rooms:
        yield from ((card, Place("floor", room.id)) for card in room.floor)
    for player in state.players:
        for holding in HOLDINGS:
            yield from ((card, Place(holding, player.seat)) for card in player.cards_in(holding))
    for monster in state.monsters:
        yield from ((card, Place("monster", monster.id)) for card in monster.cards)
    yield from ((card, Place("shown")) for card in state.shown)


def out_of_deck(state: State) -> Iterator[str]:
    """The ID of whatever has been drawn, or has left its mark on the position."""
    yield from (card for card, place in whereabouts(state) if place.kind not in ("deck", "reserve"))
    yield from (room.id for room in state.dungeon.rooms if room.id != ENTRANCE)
    for monster in state.monsters + (state.fight.killed if state.fight else ()):
        yield from (monster.id, *(enhancer.source for enhancer in monster.enhancers))
    yield from (use.card for use in state.turn.used)
