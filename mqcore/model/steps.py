"""What is still to happen, as data. The event that offers a choice holds these, so logs store them."""

from mqcore.model.cards import Answerable
from mqcore.model.effects import Effect, Effects
from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.model.words import D6, Colour, Face, Identity, Seat, Tally


class Cause(Value, frozen=True):
    """The earlier event that led to this one, and the card, monster or room that acted, if one did."""

    seq: Tally
    source: str | None = None


class Promise(Value, frozen=True):
    """What a helper was promised, or is still owed."""

    seat: Seat
    treasures: Tally = 0
    gold: Tally = 0


class WonFight(Value, frozen=True):
    """What the paths of `fight` held as it was won, for its `win` triggers to read when it is over."""

    fighter: Seat
    munchkins: tuple[Seat, ...]
    monsters: tuple[str, ...]
    helpers: Tally
    round: Tally
    munchkin_tags: tuple[str, ...]
    monster_tags: tuple[str, ...]
    munchkin_total: int
    monster_total: int

    @property
    def kills(self) -> int:
        return len(self.monsters)

    foes = kills

    @property
    def margin(self) -> int:
        return self.munchkin_total - self.monster_total


class BaseStep(Value, frozen=True, tag_field="step"):
    rule: Rule
    cause: Cause


class Apply(BaseStep, frozen=True, tag="apply"):
    """One effect acts on one munchkin or monster."""

    effect: Effect
    target: str
    by: Seat
    """The card's player. For a room or Bad Stuff, the munchkin who met it."""
    to: D6 | None = None
    won: WonFight | None = None
    picker: Seat | None = None
    """Who picks and takes a card in place of `by`."""
    die: Face | None = None
    """Its own die, if that has had its moment. So it is with each step that has a `die`."""
    taken: tuple[str, ...] = ()
    """The cards that it has taken so far, if a later effect asks. One that was not seen is `?`."""


class ApplyToEach(BaseStep, frozen=True, tag="apply_to_each"):
    """Fixes whom the effect's `who` names, now that its turn has come."""

    effect: Effect
    target: str
    by: Seat
    to: D6 | None = None
    won: WonFight | None = None
    chosen: tuple[str, ...] = ()
    """Those of its `targets` who have been picked so far."""


class Otherwise(BaseStep, frozen=True, tag="otherwise"):
    """An effect's `else`, if nothing has changed since the event `since`."""

    effects: Effects
    target: str
    by: Seat
    since: Tally
    to: D6 | None = None
    won: WonFight | None = None


class Fire(BaseStep, frozen=True, tag="fire"):
    """The card's trigger with this index fires for the munchkin, if its condition holds."""

    seat: Seat
    card: str
    trigger: Tally
    won: WonFight | None = None
    target: Seat | None = None
    """To whom the moment happened, if that was another."""


class Befall(BaseStep, frozen=True, tag="befall"):
    """After its triggers, a misfortune or a die may be answered, and then it counts."""

    on: Answerable
    seat: Seat
    subject: str
    """The curse or trap, or the room that they tried to flee to. Empty for a die."""
    by: Seat
    to: D6 | None = None
    asked: bool = False
    cancelled: bool = False
    others_asked: Tally = 0
    """How many of the other seats, in turn order from this one."""
    eluded: tuple[str, ...] = ()
    """The monsters that have not caught them."""
    awaiting: Tally = 0
    """How many of the steps that follow are waiting for the die."""
    won: WonFight | None = None


class AimAtMonster(BaseStep, frozen=True, tag="aim_at_monster"):
    """An answer whose effects are for a monster: its player picks which."""

    effects: Effects
    by: Seat


class Flight(BaseStep, frozen=True, tag="flight"):
    """The munchkin tries to flee to the room."""

    seat: Seat
    room: str
    die: Face | None = None


class SearchRoom(BaseStep, frozen=True, tag="search_room"):
    seat: Seat
    room: str
    die: D6 | None = None


class TryPower(BaseStep, frozen=True, tag="try_power"):
    seat: Seat
    card: str
    target: str
    to: D6 | None = None
    die: Face | None = None


class LayOut(BaseStep, frozen=True, tag="lay_out"):
    """A card that has come to the munchkin's hand goes on to their table, if it can lie there."""

    seat: Seat
    card: str


class PutAway(BaseStep, frozen=True, tag="put_away"):
    """A card that was shown as it was drawn has acted, and is discarded."""

    card: str


class Shed(BaseStep, frozen=True, tag="shed"):
    """A munchkin with too many races or classes discards one, but not the `new` one."""

    seat: Seat
    kind: Identity
    new: str | None = None


class OpenSharing(BaseStep, frozen=True, tag="open_sharing"):
    seat: Seat
    loot: tuple[str, ...]
    promises: tuple[Promise, ...]


class CheckDeaths(BaseStep, frozen=True, tag="check_deaths"):
    dead: tuple[Seat, ...] = ()
    """Those who have died, and return now that their `death` triggers are over."""
    warned: tuple[Seat, ...] = ()
    """Those who have had their `dying` moment."""


class Appear(BaseStep, frozen=True, tag="appear"):
    """A monster appears in the room."""

    room: str


class ChooseBase(BaseStep, frozen=True, tag="choose_base"):
    monster: str


class FreeHand(BaseStep, frozen=True, tag="free_hand"):
    """A munchkin with too few hands, or too much in a slot, puts one piece away."""

    seat: Seat


class RunAway(BaseStep, frozen=True, tag="run_away"):
    """The munchkin leaves the fight for the room, if they are still in it."""

    seat: Seat
    room: str


class Refill(BaseStep, frozen=True, tag="refill"):
    pass


class Roam(BaseStep, frozen=True, tag="roam"):
    """The monster die is rolled, the monsters move, and the next turn starts."""

    colour: Colour | None = None
    """The die, if it is already rolled."""


Step = (
    Apply | ApplyToEach | Otherwise | Fire | Befall | PutAway | Shed | OpenSharing
    | CheckDeaths | Appear | ChooseBase | FreeHand | RunAway | Refill | Roam
    | Flight | SearchRoom | TryPower | LayOut | AimAtMonster
)  # fmt: skip
