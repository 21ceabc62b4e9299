"""What can go wrong, as keys and arguments. `mqcore.text` makes the sentences."""

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Self

from mqcore.model.rule import Rule
from mqcore.model.value import Value

if TYPE_CHECKING:
    from mqcore.model.state import State


class Refusal(Value, frozen=True):
    """Why an action is illegal. `reason` is the key of a message."""

    rule: Rule
    reason: str
    details: Mapping[str, object]


def refusal(rule: Rule, reason: str, /, **details: object) -> Refusal:
    return Refusal(rule, reason, details)


class ForWantOfACard(Refusal, frozen=True):
    """One that another hand might overturn, and so tells of the hand that the seat has."""


def lacking(rule: Rule, reason: str, /, **details: object) -> Refusal:
    return ForWantOfACard(rule, reason, details)


class MqError(Exception):
    """The base of mq's errors: a message's key, its details, and where the trouble lies if that is known."""

    wording: ClassVar["staticmethod[[MqError], str]"] = staticmethod(lambda error: error.reason)
    """How `str` words an error. The package sets it, since the sentences lie in a higher layer."""

    def __init__(self, reason: str, /, **details: object) -> None:
        super().__init__(reason)
        self.reason: str = reason
        self.details = details
        self.file: str | None = None
        self.line: int | None = None
        self.key: str | None = None
        self.suggestion: str | None = None

    def at(self, file: str | None = None, line: int | None = None, key: str | None = None) -> Self:
        """Add what a caller knows of the place. What was said nearer the fault stands."""
        self.file = self.file or file
        self.line = self.line or line
        self.key = self.key or key
        return self

    def suggest(self, word: str, known: Iterable[str]) -> Self:
        """Offer the known name that is nearest to a misspelt one, if any is near."""
        from difflib import get_close_matches

        # That two paths or options begin alike does not make one a slip for the other.
        start, _, end = word.rpartition(".")
        known = [
            name
            for name in known
            if not (start and name.startswith(f"{start}."))
            or get_close_matches(end, [name.removeprefix(f"{start}.")], cutoff=0.55)
        ]
        self.suggestion = next(iter(get_close_matches(word, known, n=1)), None)
        return self

    def __str__(self) -> str:
        return self.wording(self)

    def __repr__(self) -> str:
        from mqcore.model.reprs import LONGEST, short_repr

        kind = type(self).__name__
        return f"{kind}({short_repr(str(self), LONGEST - len(kind) - 2)})"

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...], dict[str, object]]:
        # Errors cross process boundaries, and the default would call __init__ with the wrong arguments.
        return Exception.__new__, (type(self),), vars(self)


class BadInput(MqError):
    """Something malformed, unreadable, impossible or past a limit. Commands exit with status 2."""


class Refused(MqError):
    """A well-formed action that the rules do not allow. Commands exit with status 1."""

    def __init__(self, refusal: Refusal, state: "State | None" = None, seat: str | None = None) -> None:
        """The state gives the names in the message and, with the seat that tried, the rule as it stood."""
        super().__init__(refusal.reason, **refusal.details)
        self.rule = refusal.rule
        self.state, self.seat = state, seat


class Notice(MqError, UserWarning):
    """Worth a word, though the file opens. It is given to `warnings.warn`, and never raised."""

    def __init__(self, reason: str, /, **details: object) -> None:
        super().__init__(reason, **details)
        # pytest-xdist would rebuild it from its args, which lack the details. With none, it sends the text.
        self.args = ()


class Doubt(Notice):
    """Where mq may have misread the file. It can still be shown, but nothing is decided from it."""

    add: tuple[str, ...] = ()
    """Lines to add to the file, where mq can tell which."""
