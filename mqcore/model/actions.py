"""What a player can ask to do."""

from mqcore.model.value import Value
from mqcore.model.words import D6, Amount, Direction, Seat

Given = tuple[int | str, ...]
"""The words of an action's brackets: numbers, `vs`, colours, link kinds and IDs."""


class _Bracketed(Value, frozen=True, kw_only=True, tag_field="verb"):
    given: Given = ()


class Action(_Bracketed, frozen=True):
    """One seat's action, with whatever chance was given for it."""

    seat: Seat

    @property
    def verb(self) -> str:
        return str(self.__struct_config__.tag)


class Go(Action, frozen=True, tag="go"):
    direction: Direction


class Search(Action, frozen=True, tag="search"):
    pass


class Provoke(Action, frozen=True, tag="provoke"):
    pass


class Take(Action, frozen=True, tag="take"):
    pass


class MakeDeal(Action, frozen=True, tag="deal"):
    deal: str


class Sell(Action, frozen=True, tag="sell"):
    card: str


class BuyLevel(Action, frozen=True, tag="buy-level"):
    cards: tuple[str, ...] = ()


class End(Action, frozen=True, tag="end"):
    pass


class PlayCard(Action, frozen=True, tag="play"):
    card: str
    target: str | None = None
    """A seat or a monster. None is the player."""
    to: D6 | None = None


class UsePower(Action, frozen=True, tag="power"):
    target: str | None = None
    to: D6 | None = None
    card: str | None = None
    """The class. It is needed only by a munchkin who has several with a power."""


class UseCard(Action, frozen=True, tag="use"):
    use: str
    target: str | None = None
    to: D6 | None = None


class Equip(Action, frozen=True, tag="equip"):
    card: str


class Unequip(Action, frozen=True, tag="unequip"):
    card: str


class Stow(Action, frozen=True, tag="stow"):
    card: str


class Unstow(Action, frozen=True, tag="unstow"):
    card: str


class Roll(Action, frozen=True, tag="roll"):
    pass


class Resolve(Action, frozen=True, tag="resolve"):
    pass


class RollAndResolve(Action, frozen=True, tag="fight"):
    """A shorthand that is never listed, and is stored as its two parts."""


class Flee(Action, frozen=True, tag="flee"):
    direction: Direction


class Ask(Action, frozen=True, tag="ask"):
    helper: Seat
    treasures: Amount = 0
    gold: Amount = 0


class Accept(Action, frozen=True, tag="accept"):
    pass


class Decline(Action, frozen=True, tag="decline"):
    pass


class Choose(Action, frozen=True, tag="choose"):
    answer: int | str


class Give(Action, frozen=True, tag="give"):
    card: str
    to: Seat


class Drop(Action, frozen=True, tag="drop"):
    card: str


class Pay(Action, frozen=True, tag="pay"):
    gold: Amount
    to: Seat


class Done(Action, frozen=True, tag="done"):
    pass


StoredAction = (
    Go | Search | Provoke | Take | MakeDeal | Sell | BuyLevel | End
    | PlayCard | UsePower | UseCard | Equip | Unequip | Stow | Unstow
    | Roll | Resolve | Flee | Ask
    | Accept | Decline | Choose | Give | Drop | Pay | Done
)  # fmt: skip
