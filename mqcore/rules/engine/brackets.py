"""The chance that an action gives in brackets, as a source that hands each kind out in its order."""

from collections.abc import Collection, Mapping
from typing import Final

from mqcore.model.actions import Given
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.words import COLOURS, DECKS, DRAWN, HIDDEN, LINK_KINDS, OPEN, UNKNOWN, UNKNOWNS, Deck
from mqcore.rules.engine.chance import Chance, Kind, Need

_WORDS: Final[Mapping[str, str]] = {
    **dict.fromkeys(COLOURS, "colour"),
    **dict.fromkeys(LINK_KINDS, "link"),
    **{card: deck for deck, card in UNKNOWN.items()},
    **{card: deck for deck, card in DRAWN.items()},
    HIDDEN: HIDDEN,
    OPEN: OPEN,
}
_MISSING: Final[Mapping[Kind, str]] = {
    "munchkin-die": "chance.missing-die",
    "monster-die": "chance.missing-monsters-die",
    "colour": "chance.missing-colour",
    "link": "chance.missing-link",
    "pick": "chance.missing-pick",
    "ability": "chance.missing-ability",
    "treasure": "chance.missing-treasure",
    "monster": "chance.missing-monster",
    "room": "chance.missing-room",
}


class UnusedChance(BadInput):
    """The brackets hold these `values`, which the action has no use for. It took those that are `used`."""

    def __init__(self, values: Given, used: Given = ()) -> None:
        super().__init__("chance.unused", values=values)
        self.values, self.used = values, used


class Brackets(Chance):
    def __init__(self, given: Given, pack: Pack, strict: bool = False) -> None:
        """When `strict`, nothing may come from the seed."""
        self.given = given
        self._pack = pack
        self._strict = strict

    def begin(self) -> None:
        self._left = _sorted_by_kind(self.given, self._pack)
        """Where each kind's unused values stand in the brackets."""
        self._taken: list[int] = []

    def give(self, need: Need, state: State) -> int | str | None:
        if (value := self.take(need, state)) == OPEN:
            # Elsewhere it would show the seed's next value as one that was given, which an undo takes back.
            if self._strict or state.real or not state.is_scenario:
                raise BadInput("chance.open")
            place, value = self._taken[-1], need.from_seed(state)
            self.given = (*self.given[:place], value, *self.given[place + 1 :])
        if value is None and self._strict:
            raise BadInput(_MISSING[need.kind])
        return value

    def take(self, need: Need, state: State) -> int | str | None:
        """The next value that is written for it, which may be OPEN."""
        if need.kind in DECKS and state.pack.picks_at_random and not state.real:
            self._keep_for_picks(need.kind, state)
        places = (self._named(need.among) if need.kind == "pick" else self._queue(need.kind)) or []
        if OPEN in self._left and need.kind not in DECKS:
            places = sorted(places[:1] + self._open_places(need.kind))
        if not places:
            return None
        self._taken.append(place := places[0])
        next(queue for queue in self._left.values() if place in queue).remove(place)
        return self.given[place]

    def peek(self, need: Need) -> int | str | None:
        return self.given[queue[0]] if (queue := self._queue(need.kind)) else None

    def names_any(self, cards: Collection[str]) -> bool:
        return bool(self._named(cards))

    def add(self, values: Given, kind: Kind) -> None:
        """Write more in, while the action is being decided. The first of them is of this kind."""
        unused = set(self._unused())
        at = self.given.index("vs") if kind == "munchkin-die" and "vs" in self.given else len(self.given)
        used = {
            place + len(values) * (place >= at) for place in range(len(self.given)) if place not in unused
        }
        self.given = (*self.given[:at], *values, *self.given[at:])
        queues = _sorted_by_kind(self.given, self._pack)
        self._left = {name: [place for place in queue if place not in used] for name, queue in queues.items()}
        self._taken = [place + len(values) * (place >= at) for place in self._taken]

    def collect(self) -> Given:
        taken, self._taken = set(self._taken), []
        dice = any(isinstance(self.given[place], int) for place in taken)
        return tuple(
            value for place, value in enumerate(self.given) if place in taken or (dice and value == "vs")
        )

    def check_used(self) -> None:
        if unused := [place for place in self._unused() if self.given[place] != OPEN]:
            used = sorted(set(range(len(self.given))).difference(unused))
            raise UnusedChance(*(tuple([self.given[place] for place in part]) for part in (unused, used)))

    def _unused(self) -> list[int]:
        return sorted(place for queue in self._left.values() for place in queue)

    def _open_places(self, kind: Kind) -> list[int]:
        """Those before `vs` are for the munchkins' dice alone."""
        if "vs" not in self.given:
            return self._left[OPEN]
        vs = self.given.index("vs")
        return [place for place in self._left[OPEN] if (place < vs) == (kind == "munchkin-die")]

    def _named(self, cards: Collection[int | str]) -> list[int]:
        return [place for place in self._unused() if self.given[place] in cards]

    def _queue(self, kind: Kind) -> list[int] | None:
        if kind in UNKNOWN and (any_deck := self._left.get(HIDDEN)):
            return min(any_deck, self._left.get(kind) or any_deck)
        return self._left.get("die" if kind.endswith("-die") and "die" in self._left else kind)

    def _keep_for_picks(self, deck: Deck, state: State) -> None:
        """A card that is held, and has no copy to draw, can only be meant for a random pick to come.

        What an earlier draw set aside is looked at again, since it may have been discarded meanwhile.
        """
        if unused := sorted(self._left.get(deck, []) + self._left.get(f"kept-{deck}", [])):
            held = {card for player in state.players for card in player.cards}
            held.difference_update(state.pile(deck).cards, UNKNOWNS)
            self._left[f"kept-{deck}"] = [place for place in unused if self.given[place] in held]
            self._left[deck] = [place for place in unused if self.given[place] not in held]


def _sorted_by_kind(given: Given, pack: Pack) -> dict[str, list[int]]:
    """Without `vs`, a number feeds any die."""
    queues: dict[str, list[int]] = {}
    dice = "munchkin-die" if "vs" in given else "die"
    for place, value in enumerate(given):
        if value == "vs" and dice == "munchkin-die":
            dice = "monster-die"
        elif kind := dice if isinstance(value, int) else _WORDS.get(value) or pack.deck_of.get(value):
            queues.setdefault(kind, []).append(place)
        else:
            raise BadInput("chance.not-chance", value=value)
    return queues
