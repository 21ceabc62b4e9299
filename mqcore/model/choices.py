"""The choices that hold the game up until one seat has answered (rule turn.waiting)."""

from typing import Final, Literal

from mqcore.model.cards import DIE_ROLLS, MISFORTUNES, DieRoll, Misfortune
from mqcore.model.rule import Rule
from mqcore.model.steps import Promise, Step
from mqcore.model.value import Value
from mqcore.model.words import Seat

About = Literal[
    "base", "refill", "lose", "forfeit", "escape", "move", "weapon", "worn",
    "take", "steal", "recover", "row", "race", "class", "happened",
    "target", "attach", "side", "die", "face", "moment", Misfortune, DieRoll,
]  # fmt: skip
"""`lose` is a card of one's own, `take` one of another's, and `happened` the one that really went."""
ANSWERING: Final = (*MISFORTUNES, *DIE_ROLLS, "moment")
"""What is asked about when a card may be played in answer. `none` will always do."""
FROM_HAND: Final = "hand"
"""The answer that takes a card unseen from the hand, and none of those that lie face up."""


class BaseChoice(Value, frozen=True, tag_field="kind"):
    seat: Seat
    rule: Rule


class Pick(BaseChoice, frozen=True, tag="pick"):
    """Answered by `choose`. The first of the steps is the one that needs the answer."""

    about: About
    answers: tuple[int | str, ...]
    steps: tuple[Step, ...]
    secret: bool = False
    """The answers come from a hand."""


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
