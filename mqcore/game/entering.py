"""What can be entered in a game: an action, or the table's own decision."""

import re
from typing import NamedTuple

from mqcore.bots.bot import well_formed
from mqcore.model.actions import Action, Given, RollAndResolve
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.words import PathValue
from mqcore.notation.actions import parse_action, parse_given
from mqcore.notation.keywords import split_keyword
from mqcore.notation.paths import parse_path, parse_value
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.play import Decision
from mqcore.rules.overrule import overrule


class Overruling(NamedTuple):
    """`set PATH = VALUE [CHANCE]`."""

    path: str
    value: PathValue
    given: Given = ()


def enter(state: State, entry: str | Action | Overruling, strict: bool = False) -> Decision:
    if isinstance(entry, str):
        entry = read_entry(entry, state)
    if isinstance(entry, Overruling):
        return overrule(state, *entry)
    return advance(state, read_action(entry, state), strict)


def read_entry(text: str, state: State) -> Action | Overruling:
    keyword, rest = split_keyword(text, ("set",), state)
    return read_overruling(rest, state) if keyword else parse_action(text, state)


def read_overruling(text: str, state: State) -> Overruling:
    """What follows `set`."""
    written, equals, value = text.partition("=")
    chance = re.fullmatch(r"(.*[^\s\[])\s*\[([^\[\]]*)\]", value)
    value, given = (chance[1], parse_given(chance[2], state)) if chance else (value, ())
    if not (equals and written.strip() and value.strip()) or "=" in value or written.endswith(("+", "-")):
        raise BadInput("scenario.not-a-setting", text=f"set {text}".strip())
    path = parse_path(written, state)
    return Overruling(str(path), parse_value(value, path, state), given)


def read_action(action: str | Action, state: State) -> Action:
    if isinstance(action, str):
        return parse_action(action, state)
    if checked := action if isinstance(action, RollAndResolve) else well_formed(action):
        return checked
    raise BadInput("playing.not-an-action", answer=repr(action)[:80])
