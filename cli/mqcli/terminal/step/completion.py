"""What could be typed at each prompt. Only what the view shows is offered."""

import re
from collections.abc import Callable, Iterable

from mqcli.terminal.step.debugger import Debugger
from mqcore.game.queries import legal_moves
from mqcore.model.errors import BadInput
from mqcore.model.events import EVENT_TYPES
from mqcore.model.rule import Rule
from mqcore.model.state import State, whereabouts
from mqcore.model.words import HOLDINGS, is_id
from mqcore.notation.actions import parse_action
from mqcore.notation.words import normalise
from mqcore.query.event_fields import field_names
from mqcore.rules.paths import FIELDS, Path
from mqcore.rules.sums import all_paths
from mqcore.text.names import name_of
from mqcore.text.offers import typed_label
from mqcore.views.state import view

Completer = Callable[[str], list[str]]
"""Gives whole lines for what has been typed."""


def actions(debugger: Debugger) -> Completer:
    """The legal ones, those of the seat that is waited on first. Each is found by its ID or by its name."""
    state, viewer, lang = debugger.pause(), debugger.viewer, debugger.lang
    seen = view(state, viewer) if viewer else state
    offered: dict[str, str] = {}
    for move in sorted(
        legal_moves(state, viewer=viewer), key=lambda move: not move.startswith(f"{state.waiting}:")
    ):
        action = parse_action(move, seen)
        worded = f"{name_of(action.seat, seen, lang)}: {typed_label(action, seen, lang)}"
        try:
            is_typable = parse_action(worded, seen) == action
        except BadInput:
            is_typable = False
        offered[worded if is_typable else move] = normalise(f"{move} {worded}")
    return lambda typed: [
        line for line, words in offered.items() if all(word in words for word in normalise(typed).split())
    ]


def paths(debugger: Debugger) -> Completer:
    known = [*map(str, debugger.watches), *map(str, _open_paths(debugger))]
    return lambda typed: _beginning(normalise(typed), known)


def _open_paths(debugger: Debugger) -> list[Path]:
    return [path for path in all_paths(debugger.seen().state) if debugger.shows(path)]


def goals(debugger: Debugger) -> Completer:
    others = [f"win --with {seat}" for seat in debugger.pause().seats if seat != debugger.pause().waiting]
    return lambda typed: _beginning(
        normalise(typed), ["win", "survive", *(() if debugger.viewer else others)]
    )


def conditions(debugger: Debugger) -> Completer:
    """For the last word: a path where a comparison begins, and after its operator a value."""
    state = debugger.seen().state
    known = [
        *(f"{when}{path}" for when in ("", "before.") for path in _open_paths(debugger)),
        *(
            f"{subject}.{name}"
            for subject in ("any", "every", "same", "event.seat")
            for name in FIELDS["seat"]
        ),
        *(f"event.{name}" for name in field_names()),
    ]

    def complete(typed: str) -> list[str]:
        before, word = re.split(r"(?=[^\s(=<>,]*$)", typed, maxsplit=1)
        if asked := re.search(r"(\S+?)\s*(==|!=|\shas|\slacks)\s*$", before):
            words = _values(asked[1].lstrip("("), state)
        else:
            words = known if word and re.search(r"(^|\(|\b(and|or|not)\s|[<>]=?)\s*$", before) else []
        return [before + option for option in _beginning(normalise(word), words)]

    return complete


def _values(path: str, state: State) -> list[str]:
    if path in ("event.type", "event.rule"):
        return sorted(EVENT_TYPES) if path == "event.type" else [rule.value for rule in Rule]
    monsters, rooms = [monster.id for monster in state.monsters], [*state.dungeon.room]
    cards = sorted(card for card, place in whereabouts(state) if place.kind != "deck" and is_id(card))
    name = path.rpartition(".")[2]
    kind = next(
        (fields[name].kind for fields in FIELDS.values() if name in fields and path[:6] != "event."), name
    )
    by_kind = {
        "seat": state.seats,
        "monster": monsters,
        "room": rooms,
        "card": cards,
        "truth": ("true", "false"),
    }
    return [*by_kind.get("card" if name in HOLDINGS else kind, (*state.seats, *monsters, *rooms, *cards))]


def _beginning(typed: str, words: Iterable[str]) -> list[str]:
    """Those that begin so, and then those that only hold it."""
    found = [word for word in dict.fromkeys(words) if typed in word]
    return sorted(found, key=lambda word: not word.startswith(typed))
