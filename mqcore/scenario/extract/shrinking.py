"""Removes all that it can from a scenario, while a condition still comes true in the same way."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from mqcore.model.errors import BadInput
from mqcore.model.events import Consequence, Event
from mqcore.model.value import Value
from mqcore.notation.conditions import parse_condition
from mqcore.reducers.groups import group_slices
from mqcore.rules.conditions import Condition
from mqcore.rules.engine.recorded_chance import chance_in
from mqcore.scenario.extract.describing import action_lines
from mqcore.scenario.extract.drafting import Draft
from mqcore.scenario.extract.stretch import Events, Stretch
from mqcore.scenario.load import scenario_from
from mqcore.scenario.playing import play_line
from mqcore.scenario.position import open_game
from mqcore.scenario.schema import PLACING
from mqcore.scenario.verdict import Played
from mqcore.storage.packs.writing import Table

Key = tuple[str | int, ...]
"""The way to a table, a key or an item of a list."""


class Manner(Value, frozen=True):
    """How an event came about: by which rule, and through which cards."""

    type: str
    rule: str | None
    cards: tuple[str | None, ...]


def manner_of(event: Event) -> Manner:
    if not isinstance(event, Consequence):
        return Manner(event.type, None, ())
    cards = event.cause.source, getattr(event, "card", None), getattr(event, "monster", None)
    return Manner(event.type, event.rule, cards)


def first_coming_true(stretch: Stretch, condition: Condition) -> tuple[Stretch, Manner] | None:
    """The stretch as far as the group in which the condition first comes true, and how it does."""
    held = condition.holds(stretch.start)
    for index, event, state in stretch.moments():
        if condition.holds(state) and not held:
            return replace(stretch, groups=stretch.groups[: index + 1]), manner_of(event)
        held = condition.holds(state)
    return None


class Shrinker:
    """`draft` and `stretch` are the smallest scenario found so far, and what happens in it."""

    def __init__(self, draft: Draft, stretch: Stretch, condition: Condition, manner: Manner) -> None:
        self.draft = draft
        self.stretch = stretch
        self._condition = condition
        self._manner = manner

    def shrink(self) -> bool:
        """Go on until no single removal is left. False if the draft does not show the condition at all."""
        if not self._accepts(self.draft):
            return False
        while self._shrink_actions() | self._shrink_position():
            pass
        return True

    def _shrink_actions(self) -> bool:
        """Long runs first, since an action often makes sense only with its neighbours."""
        shrunk, length = False, len(self.draft.actions) // 2 or 1
        while length:
            start = 0
            while start < len(actions := self.draft.actions):
                if self._accepts(replace(self.draft, actions=actions[:start] + actions[start + length :])):
                    shrunk = True
                else:
                    start += length
            length //= 2
        return shrunk

    def _shrink_position(self) -> bool:
        shrunk = False
        for key in list(removable(self.draft.tables)):
            try:
                smaller = without(self.draft.tables, key)
            except LookupError:
                continue
            shrunk |= self._accepts(replace(self.draft, tables=smaller))
        return shrunk

    def _accepts(self, draft: Draft) -> bool:
        """Keep the draft if the condition comes true in the same manner, less what plays no part."""
        try:
            if (stretch := _played(draft)) is None:
                return False
            # Reading it again finds out if the condition names something that has been removed.
            played = first_coming_true(stretch, parse_condition(str(self._condition), stretch.start))
        except BadInput:
            return False
        if played is None or played[1] != self._manner:
            return False
        self.stretch = played[0]
        self.draft = replace(draft, actions=tuple(action_lines(self.stretch.groups)))
        return True


def _played(draft: Draft) -> Stretch | None:
    """A line that can no longer be played is passed over, so that it goes with whatever it depended on."""
    scenario = scenario_from(draft.with_script(draft.actions), pack=draft.base.pack)
    opening = open_game(scenario, scenario.ruleset, scenario.options)
    if any(map(chance_in, opening.events)):
        return None  # No brackets could name a Boss that is drawn before the script starts.
    start = state = opening.state
    groups: list[Events] = []
    for line in scenario.script:
        try:
            step, state = play_line(line, state)
        except BadInput:
            continue
        if isinstance(step, Played):
            groups += (step.events[span] for span in group_slices(step.events))
    return Stretch(start, tuple(groups))


def removable(tables: Table) -> Iterator[Key]:
    """Large things before their parts, and a list's items from its end, so that the keys stay good."""
    for section in ("monsters", "players", "rooms", "items", "abilities", "house"):
        yield from ((section, name) for name in tables.get(section, ()))
    owners: list[tuple[Key, Table, list[str]]] = [(("play",), tables["play"], [*tables["play"]])]
    owners += [(("players", seat), table, [*table]) for seat, table in tables["players"].items()]
    for section, placing in PLACING.items():
        # What a card says stays as it is, and only a whole table leaves the map.
        keys = [key for key in placing if key != "at"]
        owners += [((section, name), table, keys) for name, table in tables.get(section, {}).items()]
    for owner, table, keys in owners:
        for key in (key for key in keys if key in table):
            yield (*owner, key)
            if isinstance(table[key], list | dict):
                parts = table[key] if isinstance(table[key], dict) else reversed(range(len(table[key])))
                yield from ((*owner, key, part) for part in parts)


def without(node: Any, key: Key) -> Any:
    """A copy without that one thing. Raises LookupError if it has gone with something larger."""
    smaller, (first, *rest) = node.copy(), key
    if rest:
        smaller[first] = without(node[first], tuple(rest))
    else:
        del smaller[first]
    return smaller
