"""The bot that picks any legal action."""

from collections.abc import Sequence
from random import Random
from typing import Final

from mqcore.model.actions import Action
from mqcore.model.state import State

_MEDDLING: Final = 1 / 8
"""How often it takes its say. Much more, and the others would never get to roll."""


def random(view: State, legal: Sequence[Action], rng: Random) -> Action | None:
    if legal[0].seat != view.waiting and rng.random() >= _MEDDLING:
        return None
    # Not `choice`: only `random` is promised to give the same values in every version of Python.
    return legal[int(rng.random() * len(legal))]
