"""The choices that hold the game up until one seat has answered (rule turn.waiting)."""

from typing import Literal

from mqcore.model.rule import Rule
from mqcore.model.steps import Step
from mqcore.model.value import Value
from mqcore.model.words import Seat, Tally

About = Literal["base", "refill", "lose", "forfeit", "escape", "move", "weapon"]


class Promise(Value, frozen=True):
    """What a helper was promised, or is still owed."""

    seat: Seat
    treasures: Tally = 0
    gold: Tally = 0


class BaseChoice(Value, frozen=True, tag_field="kind"):
    seat: Seat
    rule: Rule


class Pick(BaseChoice, frozen=True, tag="pick"):
    """Answered by `choose`. The first of the steps is the one that needs the answer."""

    about: About
    answers: tuple[int | str, ...]
    steps: tuple[Step, ...]


class Plea(BaseChoice, frozen=True, tag="plea"):
    """Answered by `accept` or `decline`."""

    promise: Promise


class Charity(BaseChoice, frozen=True, tag="charity"):
    """Answered by `give` and `drop`."""


class Sharing(BaseChoice, frozen=True, tag="sharing"):
    """Answered by `give`, `pay` and `done`. Every helper has a debt, if only of nothing."""

    loot: tuple[str, ...]
    debts: tuple[Promise, ...]


Choice = Pick | Plea | Charity | Sharing
