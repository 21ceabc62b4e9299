"""Every line that a log can hold.

The tags and field names are the format: none is ever renamed or removed, and a new field needs a default.
`given` marks chance that came from an action's brackets rather than from the seed.
"""

from typing import Annotated, Final, Literal, get_args

from msgspec import Meta

from mqcore.model import limits
from mqcore.model.actions import Given, StoredAction
from mqcore.model.breakdown import Finding, Hop, Strength, Term, Throw
from mqcore.model.cards import DieRoll, Misfortune, On
from mqcore.model.choices import About
from mqcore.model.dungeon import Links
from mqcore.model.options import Options
from mqcore.model.pack import SECTIONS, Pack
from mqcore.model.rule import Rule
from mqcore.model.state import Place, Position, Snapshot
from mqcore.model.steps import Cause, Promise, Step
from mqcore.model.value import Value
from mqcore.model.words import (
    D6,
    Cell,
    Colour,
    Deck,
    Direction,
    Face,
    HandDeck,
    Holding,
    Level,
    LinkKind,
    Marker,
    PathValue,
    Seat,
    Tally,
)

FORMAT: Final = 1


class Event(Value, frozen=True, tag_field="type"):
    seq: Tally

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def rule(self) -> Rule | None:
        """A head has none, since no rule brought it about. A consequence has it as a field."""
        return None


class Head(Event, frozen=True):
    """The first event of a group. `size` counts the group's events, this one too."""

    size: Annotated[int, Meta(ge=1)]


class Consequence(Event, frozen=True):
    rule: Rule
    cause: Cause


# The heads of groups


class Seated(Value, frozen=True):
    seat: Seat
    name: str | None = None
    tags: tuple[str, ...] = ()


class GameStarted(Head, frozen=True, tag="game_started"):
    format: int
    revision: int
    chance: str
    seed: str
    seats: tuple[Seated, ...]
    ruleset: str
    options: Options
    pack: Pack
    position: Position | None = None
    given: Given = ()
    """Chance for setup, as in an action's brackets."""
    real: bool = False

    _in_repr = ("seq", "seats", "ruleset", "pack")


class Acted(Head, frozen=True, tag="action"):
    action: StoredAction
    secret: bool = False
    """It answers a choice among cards in a hand."""


class Branched(Head, frozen=True, tag="branched"):
    """The lines before this one came from another log, named by its file name alone."""

    parent: str
    revision: int
    """The revision of the rules when the branch was made."""


class OptionsChanged(Head, frozen=True, tag="options_changed"):
    ruleset: str
    options: Options


class Reseeded(Head, frozen=True, tag="reseeded"):
    seed: str

    _in_repr = ("seq",)


class Overruled(Head, frozen=True, tag="overruled"):
    """A `set`. Its consequences make the change."""

    path: str
    value: PathValue
    given: Given = ()


class Defined(Head, frozen=True, tag="defined"):
    """Definitions are added to the game's pack, or corrected. `pack` holds those alone, and the links."""

    pack: Pack

    _in_repr = ("seq", "ids")

    @property
    def ids(self) -> list[str]:
        return [card.id for section in SECTIONS for card in getattr(self.pack, section)]


class Undone(Head, frozen=True, tag="undone"):
    """The game is again as it was after the event `to`. `heads` are the actions that this takes back."""

    to: Tally
    heads: tuple[Tally, ...]
    restored: Snapshot
    seed: str | None = None
    """The new seed, if chance is to be rolled again."""

    _in_repr = ("seq", "to", "heads")


# Turns and choices


class TurnStarted(Consequence, frozen=True, tag="turn_started"):
    seat: Seat
    number: Tally


class TurnEnded(Consequence, frozen=True, tag="turn_ended"):
    seat: Seat


class MoveSpent(Consequence, frozen=True, tag="move_spent"):
    seat: Seat
    n: int


class ChoiceOffered(Consequence, frozen=True, tag="choice_offered"):
    seat: Seat
    about: About
    answers: Annotated[tuple[int | str, ...], Meta(min_length=1)]
    steps: Annotated[tuple[Step, ...], Meta(min_length=1)]
    secret: bool = False


class CharityOpened(Consequence, frozen=True, tag="charity_opened"):
    seat: Seat
    excess: Tally


class ChoiceClosed(Consequence, frozen=True, tag="choice_closed"):
    """Closes a choice of any kind."""

    seat: Seat


class NothingHappened(Consequence, frozen=True, tag="nothing_happened"):
    """Changes no state. It is there so that the log can say why not."""

    reason: Literal["no_base", "no_monster", "no_card", "entrance", "cannot_apply", "level_limit", "safe"]
    who: str | None = None


class GameEnded(Consequence, frozen=True, tag="game_ended"):
    winners: tuple[Seat, ...]


# Munchkins. `by` is the change, and the field after it the result.


class LevelChanged(Consequence, frozen=True, tag="level_changed"):
    seat: Seat
    by: int
    level: Level


class HealthChanged(Consequence, frozen=True, tag="health_changed"):
    seat: Seat
    by: int
    health: Tally


class GoldChanged(Consequence, frozen=True, tag="gold_changed"):
    seat: Seat
    by: int
    gold: Tally


class LevelBought(Consequence, frozen=True, tag="level_bought"):
    seat: Seat
    worth: Tally
    """The value of the treasures given up."""
    gold: Tally


class MunchkinMoved(Consequence, frozen=True, tag="munchkin_moved"):
    seat: Seat
    room: str


class MunchkinDoomed(Consequence, frozen=True, tag="munchkin_doomed"):
    seat: Seat


class MunchkinDied(Consequence, frozen=True, tag="munchkin_died"):
    seat: Seat


class MunchkinReturned(Consequence, frozen=True, tag="munchkin_returned"):
    seat: Seat
    room: str
    health: Tally


# Cards


class CardDrawn(Consequence, frozen=True, tag="card_drawn"):
    seat: Seat
    deck: HandDeck
    card: str
    given: bool = False
    loot: bool = False
    """Won by the fighter in this fight, and so open to sharing."""


class DeckReshuffled(Consequence, frozen=True, tag="deck_reshuffled"):
    deck: Deck


class CardPlayed(Consequence, frozen=True, tag="card_played"):
    seat: Seat
    card: str
    target: str
    origin: Holding
    destination: Place


class ItemUsed(Consequence, frozen=True, tag="item_used"):
    """A reusable item is spent for the rest of this turn or fight."""

    seat: Seat
    card: str
    during: Literal["turn", "fight"]


class PowerRolled(Consequence, frozen=True, tag="power_rolled"):
    seat: Seat
    card: str
    die: Face
    at_most: Tally
    """The highest roll that works."""
    works: bool
    given: bool = False
    cast: bool = False
    """The die is that of an earlier `die_cast`. So it is with each event that has a `cast`."""


class CardEquipped(Consequence, frozen=True, tag="card_equipped"):
    seat: Seat
    card: str
    origin: Holding = "hand"


class CardUnequipped(Consequence, frozen=True, tag="card_unequipped"):
    seat: Seat
    card: str


class CardsDiscarded(Consequence, frozen=True, tag="cards_discarded"):
    seat: Seat
    origin: Holding
    cards: tuple[str, ...]


class CardDropped(Consequence, frozen=True, tag="card_dropped"):
    seat: Seat
    card: str
    room: str


class CardGiven(Consequence, frozen=True, tag="card_given"):
    seat: Seat
    card: str
    to: Seat


class FloorTaken(Consequence, frozen=True, tag="floor_taken"):
    seat: Seat
    room: str
    cards: tuple[str, ...]


class CardPlaced(Consequence, frozen=True, tag="card_placed"):
    """A card goes from one place to another, in a way that has no event of its own."""

    card: str
    origin: Place
    destination: Place


class CardsStolen(Consequence, frozen=True, tag="cards_stolen"):
    seat: Seat
    origin: Holding
    cards: tuple[str, ...]
    to: Seat


class CardIdentified(Consequence, frozen=True, tag="card_identified"):
    """The card that was called `was`, in this place, is `card`. One of the two is unknown."""

    card: str
    was: str
    place: Place


# What cards do


class CardShown(Consequence, frozen=True, tag="card_shown"):
    """A card or monster is drawn face up, since its `drawn` trigger fires."""

    seat: Seat
    deck: Deck
    card: str
    given: bool = False


class CardUsed(Consequence, frozen=True, tag="card_used"):
    seat: Seat
    card: str
    use: str
    during: Literal["turn", "fight"]
    target: str | None = None
    """If it counts for each target apart."""


class TriggerFired(Consequence, frozen=True, tag="trigger_fired"):
    seat: Seat
    card: str
    on: On
    condition: str | None = None
    counted: Tally | None = None
    """The trigger's index, if it can fire only so often in a turn."""
    target: Seat | None = None
    """To whom the moment happened, if that was another."""


class ConditionChecked(Consequence, frozen=True, tag="condition_checked"):
    """The condition of an effect or, with `on`, that of a trigger which therefore does not fire."""

    who: str
    card: str
    condition: str
    holds: bool
    found: tuple[Finding, ...] = ()
    """What made it false."""
    on: On | None = None
    by: Seat | None = None
    """The condition's `self`, if that is not `who`."""


class DieRolled(Consequence, frozen=True, tag="die_rolled"):
    """A card's own die, for whomever it is acting on."""

    who: str
    die: Face
    given: bool = False


class DieCast(Consequence, frozen=True, tag="die_cast"):
    """A die is rolled that does not count until `die_kept`."""

    seat: Seat
    on: DieRoll
    die: Face
    sides: Face = 6
    given: bool = False


class DieKept(Consequence, frozen=True, tag="die_kept"):
    seat: Seat
    die: Face


class CardAttached(Consequence, frozen=True, tag="card_attached"):
    seat: Seat
    card: str
    host: str


class CardDetached(Consequence, frozen=True, tag="card_detached"):
    seat: Seat
    card: str
    host: str


class CardPicked(Consequence, frozen=True, tag="card_picked"):
    """One of the seat's cards is picked at random. The next event says what becomes of it."""

    seat: Seat
    card: str
    given: bool = False


class TagsChanged(Consequence, frozen=True, tag="tags_changed"):
    seat: Seat
    tags: tuple[str, ...]


class Cancelled(Consequence, frozen=True, tag="cancelled"):
    seat: Seat
    on: Misfortune
    back: bool = False


class LoopEnded(Consequence, frozen=True, tag="loop_ended"):
    cards: tuple[str, ...]


# Rooms


class RoomExplored(Consequence, frozen=True, tag="room_explored"):
    seat: Seat
    room: str
    at: Cell
    links: Links
    drawn: tuple[Direction, ...]
    """The sides whose links are new."""
    given: bool = False
    given_links: Tally = 0
    """How many of the new links, from the first, were given."""
    card: str | None = None
    """What was drawn, if that is on the map already and this copy goes by another ID."""


class LinkChanged(Consequence, frozen=True, tag="link_changed"):
    room: str
    side: Direction
    kind: LinkKind


class RoomSearched(Consequence, frozen=True, tag="room_searched"):
    seat: Seat
    room: str
    die: D6
    terms: tuple[Term, ...]
    total: int
    row: Annotated[int, Meta(ge=1, le=limits.COUNT)]
    given: bool = False
    cast: bool = False


class RoomMarked(Consequence, frozen=True, tag="room_marked"):
    room: str
    marker: Marker
    ransacked: Tally


class DealMade(Consequence, frozen=True, tag="deal_made"):
    seat: Seat
    room: str
    deal: str
    price: Tally


# Monsters


class MonsterAppeared(Consequence, frozen=True, tag="monster_appeared"):
    """A monster is drawn. The ID `boss` stands for no card."""

    monster: str
    room: str
    boss: bool = False
    given: bool = False
    card: str | None = None
    """As when a room is explored."""


class MonsterDoubled(Consequence, frozen=True, tag="monster_doubled"):
    monster: str
    double: str


class MonsterPlaced(Consequence, frozen=True, tag="monster_placed"):
    """A `set` put a monster on the map."""

    monster: str
    origin: Place
    room: str


class MonsterDieRolled(Consequence, frozen=True, tag="monster_die_rolled"):
    colour: Colour
    given: bool = False


class BaseTaken(Consequence, frozen=True, tag="base_taken"):
    monster: str
    base: Seat


Halt = Literal[
    "no_arrow", "wall", "edge", "entrance", "loop", "munchkin", "slow", "owner", "still", "hunt", "no_prey",
    "safe",
]  # fmt: skip


class MonsterRoamed(Consequence, frozen=True, tag="monster_roamed"):
    """One monster's whole move, which may be no step at all. Its rule is the one that stopped it."""

    monster: str
    origin: str
    hops: tuple[Hop, ...]
    halt: Halt


class MonsterMoved(Consequence, frozen=True, tag="monster_moved"):
    monster: str
    room: str


class MonsterEnhanced(Consequence, frozen=True, tag="monster_enhanced"):
    monster: str
    card: str
    n: int
    treasures: int
    min_treasures: Tally = 0
    tags: tuple[str, ...] = ()
    dice: int = 0
    levels: int = 0


class MonsterKilled(Consequence, frozen=True, tag="monster_killed"):
    monster: str
    levels: Tally
    treasures: Tally


class MonsterDiscarded(Consequence, frozen=True, tag="monster_discarded"):
    """It leaves the map alive."""

    monster: str


# Fights


class FightStarted(Consequence, frozen=True, tag="fight_started"):
    seat: Seat
    room: str
    monsters: tuple[str, ...]


class MonsterJoined(Consequence, frozen=True, tag="monster_joined"):
    monster: str


class HelpAsked(Consequence, frozen=True, tag="help_asked"):
    seat: Seat
    promise: Promise


class HelperJoined(Consequence, frozen=True, tag="helper_joined"):
    seat: Seat
    treasures: Tally
    gold: Tally


class FighterChanged(Consequence, frozen=True, tag="fighter_changed"):
    """The munchkin takes the fight over, and whatever was promised in it is void."""

    seat: Seat


class FightLeft(Consequence, frozen=True, tag="fight_left"):
    who: str


class Boosted(Consequence, frozen=True, tag="boosted"):
    who: str
    n: int
    tags: tuple[str, ...] = ()
    dice: int = 0
    flee: int = 0
    times: int = 1


class DiceRolled(Consequence, frozen=True, tag="dice_rolled"):
    munchkins: tuple[Throw, ...]
    monsters: tuple[Throw, ...]


class DieTurned(Consequence, frozen=True, tag="die_turned"):
    """The die that they have cast or, with none, theirs at this index in the round."""

    who: str
    die: Face
    index: Tally = 0


class DiceVoided(Consequence, frozen=True, tag="dice_voided"):
    pass


class RoundResolved(Consequence, frozen=True, tag="round_resolved"):
    munchkins: tuple[Strength, ...]
    monsters: tuple[Strength, ...]
    munchkin_total: int
    monster_total: int
    won: bool
    must_flee: bool = False


class FleeRolled(Consequence, frozen=True, tag="flee_rolled"):
    seat: Seat
    die: Face
    terms: tuple[Term, ...]
    total: int
    needs: int
    escaped: bool
    given: bool = False
    cast: bool = False


class MonsterEluded(Consequence, frozen=True, tag="monster_eluded"):
    """It does not catch the munchkin, though another may. With no `total`, no die had a say in that."""

    seat: Seat
    monster: str
    total: int | None = None
    needs: int = 0


class FleeDecided(Consequence, frozen=True, tag="flee_decided"):
    """An escape succeeds or fails with no die rolled."""

    seat: Seat
    escaped: bool


class FightEnded(Consequence, frozen=True, tag="fight_ended"):
    outcome: Literal["won", "no_monster", "no_munchkin"]


class SharingOpened(Consequence, frozen=True, tag="sharing_opened"):
    seat: Seat
    loot: tuple[str, ...]
    debts: tuple[Promise, ...]


class LootShared(Consequence, frozen=True, tag="loot_shared"):
    seat: Seat
    card: str
    to: Seat


class GoldShared(Consequence, frozen=True, tag="gold_shared"):
    seat: Seat
    gold: Tally
    to: Seat


StoredEvent = (
    GameStarted | Acted | Branched | OptionsChanged | Reseeded | Overruled | Defined | Undone
    | TurnStarted | TurnEnded | MoveSpent | ChoiceOffered | CharityOpened | ChoiceClosed
    | NothingHappened | GameEnded
    | LevelChanged | HealthChanged | GoldChanged | LevelBought
    | MunchkinMoved | MunchkinDoomed | MunchkinDied | MunchkinReturned
    | CardDrawn | DeckReshuffled | CardPlayed | ItemUsed | PowerRolled | CardEquipped | CardUnequipped
    | CardsDiscarded | CardDropped | CardGiven | FloorTaken | CardPlaced | CardsStolen
    | CardShown | CardUsed | TriggerFired | ConditionChecked | DieRolled | CardPicked | TagsChanged
    | CardIdentified | Cancelled | LoopEnded | DieCast | DieKept | CardAttached | CardDetached
    | RoomExplored | LinkChanged | RoomSearched | RoomMarked | DealMade
    | MonsterAppeared | MonsterPlaced | MonsterDieRolled | BaseTaken | MonsterRoamed | MonsterMoved
    | MonsterEnhanced | MonsterKilled | MonsterDiscarded | MonsterDoubled | MonsterEluded
    | FightStarted | MonsterJoined | HelpAsked | HelperJoined | FighterChanged | FightLeft | Boosted
    | DiceRolled | DieTurned | DiceVoided | RoundResolved | FleeRolled | FleeDecided | FightEnded
    | SharingOpened | LootShared | GoldShared
)  # fmt: skip

EVENT_TYPES: Final[dict[str, type[Event]]] = {
    kind.__struct_config__.tag: kind for kind in get_args(StoredEvent)
}
