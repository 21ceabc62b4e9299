"""The legal actions as a short menu: one entry for a card, whatever it could be played on."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.rules.engine.legal import legal_actions

_WITH_A_CARD = (act.PlayCard, act.Equip, act.Give, act.Drop)
_IN_ONE_ENTRY = (act.UsePower, act.Ask, act.Sell, act.Unequip)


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


Menu = Sequence[MenuEntry]


def offered(state: State, seat: Seat) -> list[Action]:
    """The legal actions, with the shorthand `fight` where it may be used."""
    legal = list(legal_actions(state, seat))
    return [act.RollAndResolve(seat), *legal] if act.Roll(seat) in legal else legal


def main_menu(actions: Iterable[Action]) -> Menu:
    """What needs no card comes first."""
    entries = [
        # Parting with equipment is rare, and should not be one slip of the finger away.
        entry._replace(opens=True) if isinstance(entry.actions[0], act.Sell | act.Unequip) else entry
        for entry in _grouped(actions, _subject)
    ]
    return sorted(entries, key=lambda entry: entry.card is not None)


def submenu(entry: MenuEntry) -> Menu:
    """Its targets; or, for one target, the faces of its die, each under its own number."""
    by_target = _grouped(entry.actions, _less_the_face)
    return by_target if len(by_target) > 1 else flat_menu(entry.actions)


def flat_menu(actions: Iterable[Action]) -> Menu:
    return [MenuEntry((action,)) for action in actions]


def _grouped(actions: Iterable[Action], key: Callable[[Action], Hashable]) -> list[MenuEntry]:
    groups: dict[Hashable, list[Action]] = {}
    for action in actions:
        groups.setdefault(key(action), []).append(action)
    return [MenuEntry(tuple(group), opens=len(group) > 1) for group in groups.values()]


def _subject(action: Action) -> Hashable:
    if isinstance(action, _WITH_A_CARD):
        return action.card
    return type(action) if isinstance(action, _IN_ONE_ENTRY) else action


def _less_the_face(action: Action) -> Action:
    return replace(action, to=None) if isinstance(action, act.PlayCard | act.UsePower) else action
