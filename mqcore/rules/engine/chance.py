"""What the rules ask of chance, and the sources that answer. What no source gives comes from the seed."""

from bisect import bisect
from collections import Counter
from collections.abc import Collection, Sequence
from hashlib import blake2b
from itertools import accumulate
from typing import Final, Literal

from mqcore.model.actions import Given
from mqcore.model.errors import BadInput
from mqcore.model.events import Event, GameStarted
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Deck

ALGORITHM: Final = "blake2b-1"

Kind = Literal["munchkin-die", "monster-die", "colour", "link", "pick"] | Deck
"""Every die but a monster's in a round counts as a munchkin's. A `pick` is of a card that someone holds."""


def pick(seed: str, stream: str, tick: int, among: int) -> int:
    """A number from 0 to `among` - 1. With 64 bits, the remainder's bias is far too small to measure."""
    return int.from_bytes(blake2b(f"{stream}:{tick}:{seed}".encode(), digest_size=8).digest()) % among


def check_chance(first: Event, log: str) -> None:
    """Refuse to play on in a game whose seed this release cannot follow."""
    if isinstance(first, GameStarted) and first.chance != ALGORITHM:
        raise BadInput("logfile.unknown-chance", name=first.chance).at(log, 1)


class Need(Value, frozen=True):
    """One value that the rules ask for: this die or card, for this roller and purpose."""

    kind: Kind
    purpose: str
    """What a die is for, such as `flee`; the rule of a draw or of the monster die; the side of a link."""
    who: str | None
    among: Sequence[int | str]
    """What it could be. A card is there once for each copy."""
    stream: str
    tick: int
    """How many values the seed's `stream` has given."""
    weights: Sequence[int] = ()
    """Of each of those values, unless all are as likely."""
    edges: Sequence[int] | None = None
    """If only a die's band matters, the faces at which one starts, in order."""

    def odds(self) -> Counter[int | str]:
        """Each value that could come, with its weight."""
        return +Counter(dict(zip(self.among, self.weights, strict=True)) if self.weights else self.among)

    def from_seed(self, state: State) -> int | str:
        if state.viewer:
            raise BadInput("chance.view")
        if not self.weights:
            return self.among[pick(state.seed, self.stream, self.tick, len(self.among))]
        if not (total := sum(self.weights)):
            raise BadInput("impossible.no-links")
        return self.among[
            bisect([*accumulate(self.weights)], pick(state.seed, self.stream, self.tick, total))
        ]


class Chance:
    """A source of chance for one action. This one gives nothing, and so leaves all to the seed."""

    ends_with_turn = False
    """For a search, which logs nothing: the group stops short where the monster turn would begin."""

    def begin(self) -> None:
        """The action is about to be decided from its start, which may happen more than once."""

    def give(self, need: Need, state: State) -> int | str | None:
        """The value, or None to leave it to the seed."""
        return None

    def peek(self, need: Need) -> int | str | None:
        """The card that is meant for a draw from an empty deck, which a scenario's reserve may hold."""
        return None

    def names_any(self, cards: Collection[str]) -> bool:
        """Whether it has one of these cards still to give."""
        return False

    def collect(self) -> Given:
        """What it has given since the last call, as the brackets that the log stores."""
        return ()

    def check_used(self) -> None:
        """Raise BadInput if the finished action has left over something that was meant for it."""


SEED: Final = Chance()


class Answers(Chance):
    """A source that answers each need for itself, and works out the brackets that would do the same."""

    def begin(self) -> None:
        self._fallen: list[tuple[Need, int | str, bool]] = []
        """Each need with its value, and whether that was an answer and not the seed's."""

    def answer(self, need: Need, state: State) -> int | str | None:
        raise NotImplementedError

    def give(self, need: Need, state: State) -> int | str | None:
        if (value := self.answer(need, state)) is not None:
            self._fallen.append((need, value, True))
        elif not state.real:
            self._fallen.append((need, need.from_seed(state), False))
        return value

    def collect(self) -> Given:
        given, later = list[tuple[Need, int | str]](), set[Kind]()
        # Brackets feed values in order, so one from the seed has to keep its place before a later answer.
        for need, value, is_answer in reversed(self._fallen):
            could_be_mixed_up = later and "pick" in (need.kind, *later)
            if is_answer or need.kind in later or could_be_mixed_up:
                given.insert(0, (need, value))
                later.add(need.kind)
        self._fallen = []
        if not any(need.stream == "fight" for need, _ in given):
            return tuple([value for _, value in given])
        ours = [value for need, value in given if need.kind == "munchkin-die"]
        theirs = [value for need, value in given if need.kind == "monster-die"]
        return (*ours, "vs", *theirs, *(value for need, value in given if not need.kind.endswith("-die")))
