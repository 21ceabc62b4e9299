"""The legal actions as a short menu: one entry for a card, whatever it could be played on.

A number means one thing until the person leaves, so that one typed twice or from memory does nothing else.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore import Action
from mqcore.model import actions as act
from mqcore.model.words import DIRECTIONS
from mqcore.table.offers import Aimed

_WITH_A_CARD = (act.PlayCard, act.Equip, act.Give, act.Drop)
_FIXED: Final[tuple[Hashable, ...]] = (
    *(("go", side) for side in DIRECTIONS), "search", "provoke", "take", "buy-level", "end",
    "fight", "roll", "resolve", "ask", *(("flee", side) for side in DIRECTIONS),
    "power", "sell", "unequip", "stow", "unstow", "accept", "decline", "done",
)  # fmt: skip
"""What the numbers from 1 stand for in every game."""


class MenuEntry(NamedTuple):
    """One number of a menu."""

    actions: tuple[Action, ...]
    opens: bool = False
    """Whether it opens a menu of its actions. Otherwise it has only one, and takes it."""

    @property
    def card(self) -> str | None:
        """The held card that it uses, beside which it is listed."""
        first = self.actions[0]
        return first.card if isinstance(first, _WITH_A_CARD) else None


Menu = Mapping[int, MenuEntry]


class Numbering:
    """One person's numbers. A card, deal or answer gets the next free one when it is first offered."""

    def __init__(self) -> None:
        self._numbers = {subject: n for n, subject in enumerate(_FIXED, 1)}

    def main_menu(self, actions: Iterable[Action]) -> Menu:
        menu = {}
        for entry in _grouped(actions, _subject):
            n = self._numbers.setdefault(_subject(entry.actions[0]), len(self._numbers) + 1)
            # Parting with equipment is rare, and should not be one slip of the finger away.
            menu[n] = (
                entry._replace(opens=True)
                if isinstance(entry.actions[0], act.Sell | act.Unequip | act.Stow | act.Unstow)
                else entry
            )
        return dict(sorted(menu.items()))


def submenu(entry: MenuEntry, backfires: Callable[[Action], bool]) -> Menu:
    """Its targets, with any that would hurt the player last; or, for one target, the faces of its die."""
    by_target = _grouped(entry.actions, _less_the_face)
    if len(by_target) == 1:
        return flat_menu(entry.actions)
    return dict(enumerate(sorted(by_target, key=lambda target: all(map(backfires, target.actions))), 1))


def flat_menu(actions: Iterable[Action]) -> Menu:
    return {n: MenuEntry((action,)) for n, action in enumerate(actions, 1)}


def _grouped(actions: Iterable[Action], key: Callable[[Action], Hashable]) -> list[MenuEntry]:
    groups: dict[Hashable, list[Action]] = {}
    for action in actions:
        groups.setdefault(key(action), []).append(action)
    return [MenuEntry(tuple(group), opens=len(group) > 1) for group in groups.values()]


def _subject(action: Action) -> Hashable:
    if isinstance(action, act.Go | act.Flee):
        return action.verb, action.direction
    if isinstance(action, _WITH_A_CARD):
        return action.card, isinstance(action, act.Give | act.Drop)
    if isinstance(action, act.UseCard):
        return action.verb, action.use
    return action.verb if action.verb in _FIXED else action


def _less_the_face(action: Action) -> Action:
    return replace(action, to=None) if isinstance(action, Aimed) else action
