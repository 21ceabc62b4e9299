"""What is still to happen, as data. The event that offers a choice holds these, so logs store them."""

from mqcore.model.effects import Effect
from mqcore.model.rule import Rule
from mqcore.model.value import Value
from mqcore.model.words import D6, Seat, Tally


class Cause(Value, frozen=True):
    """The earlier event that led to this one, and the card, monster or room that acted, if one did."""

    seq: Tally
    source: str | None = None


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


class CheckDeaths(BaseStep, frozen=True, tag="check_deaths"):
    pass


class Appear(BaseStep, frozen=True, tag="appear"):
    """A monster appears in the room."""

    room: str


class ChooseBase(BaseStep, frozen=True, tag="choose_base"):
    monster: str


class FreeHand(BaseStep, frozen=True, tag="free_hand"):
    """A munchkin with too few hands puts one weapon away."""

    seat: Seat


class RunAway(BaseStep, frozen=True, tag="run_away"):
    """The munchkin leaves the fight for the room, if they are still in it."""

    seat: Seat
    room: str


class Refill(BaseStep, frozen=True, tag="refill"):
    pass


class Roam(BaseStep, frozen=True, tag="roam"):
    """The monster die is rolled, the monsters move, and the next turn starts."""


Step = Apply | CheckDeaths | Appear | ChooseBase | FreeHand | RunAway | Refill | Roam
