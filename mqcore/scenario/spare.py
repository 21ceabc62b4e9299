"""Plays an action whose brackets give more than this ruleset uses, such as a helper's die."""

from collections.abc import Iterator
from contextlib import suppress
from typing import cast

from msgspec.structs import replace

from mqcore.model.actions import Action, Given
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.rules.decide import advance
from mqcore.rules.play import Decision


def advance_with_spare(state: State, action: Action) -> tuple[Decision, Given]:
    """The decision, and the values that it left unused. The logged action does not hold them."""
    try:
        return advance(state, action), ()
    except BadInput as error:
        if error.reason != "chance.unused":
            raise
        spare = cast(Given, error.details["values"])
        for given in _without(action.given, spare):
            with suppress(BadInput):
                return advance(state, replace(action, given=given)), spare
        raise


def _without(given: Given, spare: Given) -> Iterator[Given]:
    """Each kind is used in order, so the spare values are its last. A die may be on either side of `vs`."""
    dice = [value for value in spare if isinstance(value, int)]
    rest = _less(given, [value for value in spare if isinstance(value, str)])
    side = rest.index("vs") if "vs" in rest else len(rest)
    for ours in range(len(dice) + 1):
        with suppress(ValueError):
            yield _less(rest[:side], dice[:ours]) + _less(rest[side:], dice[ours:])


def _less(given: Given, values: list[int] | list[str]) -> Given:
    backwards = list(reversed(given))
    for value in values:
        backwards.remove(value)
    return tuple(reversed(backwards))
