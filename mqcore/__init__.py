"""A rules engine for Munchkin Quest, and git for its games.

The names in `__all__` are the promise, and all else is private. Each is loaded when it is first used, so
that a command pays only for what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from mqcore.model.errors import BadInput, MqError, Refused

if TYPE_CHECKING:
    from mqcore.analysis.review.review import review
    from mqcore.analysis.sim.simulation import simulate
    from mqcore.bots.lookup import find_bot
    from mqcore.game.game import Game
    from mqcore.game.logged import define, do, new_game, undo
    from mqcore.game.queries import get, moves, replay
    from mqcore.history.blame import blame
    from mqcore.history.branch import branch
    from mqcore.history.diff import diff
    from mqcore.history.find import find
    from mqcore.history.rebase import rebase
    from mqcore.history.story import story
    from mqcore.history.try_action import try_action
    from mqcore.history.verify import verify
    from mqcore.history.why import why
    from mqcore.model.actions import Action
    from mqcore.model.events import Event
    from mqcore.model.state import State
    from mqcore.notation.actions import format_action, parse_action
    from mqcore.output.lookups import find_cards, find_rules
    from mqcore.reducers.evolve import evolve
    from mqcore.rules.engine.decide import decide
    from mqcore.rules.engine.legal import legal_actions
    from mqcore.scenario.extract.extract import extract
    from mqcore.scenario.judge import judge
    from mqcore.table.auto import auto
    from mqcore.table.table import Table
    from mqcore.text.errors import explain
    from mqcore.views.sample import sample

__all__ = [  # noqa: RUF022 (in the order of the manual)
    "Game", "Table", "find_bot", "sample",
    "new_game", "do", "undo", "define", "auto", "moves", "get", "replay", "story",
    "branch", "rebase", "diff", "why", "try_action", "blame", "find", "verify",
    "judge", "extract", "simulate", "review", "find_rules", "find_cards",
    "legal_actions", "decide", "evolve", "parse_action", "format_action", "State", "Action", "Event",
    "MqError", "BadInput", "Refused", "explain",
]  # fmt: skip

_HOMES = {
    "output.lookups": ("find_cards", "find_rules"),
    "game.game": ("Game",),
    "table.table": ("Table",),
    "bots.lookup": ("find_bot",),
    "views.sample": ("sample",),
    "game.logged": ("define", "do", "new_game", "undo"),
    "table.auto": ("auto",),
    "game.queries": ("get", "moves", "replay"),
    "scenario.judge": ("judge",),
    "history.story": ("story",),
    "history.blame": ("blame",),
    "history.branch": ("branch",),
    "history.rebase": ("rebase",),
    "history.diff": ("diff",),
    "history.find": ("find",),
    "history.try_action": ("try_action",),
    "history.verify": ("verify",),
    "history.why": ("why",),
    "notation.actions": ("format_action", "parse_action"),
    "model.actions": ("Action",),
    "model.events": ("Event",),
    "model.state": ("State",),
    "reducers.evolve": ("evolve",),
    "rules.engine.decide": ("decide",),
    "rules.engine.legal": ("legal_actions",),
    "scenario.extract.extract": ("extract",),
    "analysis.review.review": ("review",),
    "analysis.sim.simulation": ("simulate",),
    "text.errors": ("explain",),
}

if not TYPE_CHECKING:  # Hidden from type checkers, which would otherwise accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name == "env":  # Not in `__all__`, since it needs an extra.
            return import_module("mqcore.env")
        for home, names in _HOMES.items():
            if name in names:
                globals()[name] = found = getattr(import_module(f"mqcore.{home}"), name)
                return found
        raise AttributeError(f"module 'mqcore' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__]


def _in_english(error: MqError) -> str:
    from mqcore.text.errors import explain

    return explain(error)


# The model holds no sentences and may not import them, but a traceback should show one.
MqError.wording = staticmethod(_in_english)
