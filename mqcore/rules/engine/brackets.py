"""Hands out the chance that an action gives in brackets, each kind in its order."""

from collections.abc import Collection, Mapping
from typing import Final, Literal

from mqcore.model.actions import Given
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.words import COLOURS, HIDDEN, LINK_KINDS, UNKNOWN, Deck

Kind = Literal["munchkin-die", "monster-die", "colour", "link"] | Deck

_WORDS: Final[Mapping[str, str]] = {
    **dict.fromkeys(COLOURS, "colour"),
    **dict.fromkeys(LINK_KINDS, "link"),
    **{card: deck for deck, card in UNKNOWN.items()},
    HIDDEN: HIDDEN,
}


class Brackets:
    """What is left of one action's brackets. When `strict`, nothing may come from the seed."""

    __slots__ = ("_given", "_left", "_strict", "_taken")

    def __init__(self, given: Given, pack: Pack, strict: bool = False) -> None:
        self._given = given
        self._strict = strict
        self._taken: list[int] = []
        self._left = _sorted_by_kind(given, pack) if given else {}

    @property
    def any_left(self) -> bool:
        return any(self._left.values())

    def peek(self, kind: Kind) -> int | str | None:
        """The next value of this kind, if one was given."""
        return self._given[queue[0]] if self._left and (queue := self._queue(kind)) else None

    def take(self, kind: Kind) -> int | str | None:
        """Use up the next value of this kind, if one was given."""
        if self._left and (queue := self._queue(kind)):
            self._taken.append(queue.pop(0))
            return self._given[self._taken[-1]]
        if self._strict:
            raise BadInput(_MISSING[kind])
        return None

    def keep_for_picks(self, deck: Deck, cards: Collection[str]) -> None:
        """Set aside the IDs of these cards, which a draw from the deck is not to take.

        What an earlier draw set aside is looked at again, since it may have been discarded meanwhile.
        """
        if self._left:
            unused = sorted(self._left.get(deck, []) + self._left.get(f"kept-{deck}", []))
            self._left[f"kept-{deck}"] = [index for index in unused if self._given[index] in cards]
            self._left[deck] = [index for index in unused if self._given[index] not in cards]

    def take_among(self, cards: Collection[str]) -> str | None:
        """Use up the first ID that is one of these cards, if one was given."""
        for index in self.named_among(cards)[:1]:
            next(queue for queue in self._left.values() if index in queue).remove(index)
            self._taken.append(index)
            return str(self._given[index])
        if self._strict:
            raise BadInput("chance.missing-pick")
        return None

    def named_among(self, cards: Collection[str]) -> list[int]:
        """Where the unused IDs of any of these cards stand."""
        return sorted(
            index for queue in self._left.values() for index in queue if self._given[index] in cards
        )

    def collect(self) -> Given:
        """What has been taken since the last call, as the brackets of the action that took it."""
        if not self._taken:
            return ()
        taken, self._taken = set(self._taken), []
        dice = any(isinstance(self._given[index], int) for index in taken)
        return tuple(
            value for index, value in enumerate(self._given) if index in taken or (dice and value == "vs")
        )

    def check_used(self) -> None:
        if self._left and (unused := sorted(index for queue in self._left.values() for index in queue)):
            values = tuple(self._given[index] for index in unused)
            raise BadInput("chance.unused", values=values, places=tuple(unused))

    def _queue(self, kind: Kind) -> list[int] | None:
        if kind in UNKNOWN and (any_deck := self._left.get(HIDDEN)):
            return min(any_deck, self._left.get(kind) or any_deck)
        return self._left.get("die" if kind.endswith("-die") and "die" in self._left else kind)


NO_BRACKETS: Final = Brackets((), Pack())
"""With nothing to hand out it never changes, so one serves every action that gives no chance."""

_MISSING: Final[Mapping[Kind, str]] = {
    "munchkin-die": "chance.missing-die",
    "monster-die": "chance.missing-monsters-die",
    "colour": "chance.missing-colour",
    "link": "chance.missing-link",
    "ability": "chance.missing-ability",
    "treasure": "chance.missing-treasure",
    "monster": "chance.missing-monster",
    "room": "chance.missing-room",
}


def _sorted_by_kind(given: Given, pack: Pack) -> dict[str, list[int]]:
    """Where each kind's values stand in the brackets. Without `vs`, a number feeds any die."""
    queues: dict[str, list[int]] = {}
    dice = "munchkin-die" if "vs" in given else "die"
    for index, value in enumerate(given):
        if value == "vs" and dice == "munchkin-die":
            dice = "monster-die"
        elif kind := dice if isinstance(value, int) else _WORDS.get(value) or pack.deck_of.get(value):
            queues.setdefault(kind, []).append(index)
        else:
            raise BadInput("chance.not-chance", value=value)
    return queues
