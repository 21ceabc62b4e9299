"""The keys in words: a line or two under the screen, and the page that `?` opens."""

from collections.abc import Iterator
from typing import Final

from mqcli.terminal.console import Line, Styled, is_utf8, pad
from mqcli.terminal.drawing.pieces import hanging, heading
from mqcli.terminal.step.debugger import Debugger
from mqcore.text.phrases import phrase

_KEYS: Final = {
    "event": "↑↓", "action": "←→", "turn": "[ ]", "fight": "f F", "ends": "Home End", "go": "g",
    "search": "/", "again": "n N", "until": "u U", "watch": "w", "change": "c C",
    "why": "y", "solve": "s", "view": "v", "table": "Tab",
    "try": "t", "diff": "d", "switch": "b", "save": "S", "drop": "x", "mark": "m", "extract": "e",
    "keys": "?", "quit": "q",
}  # fmt: skip
"""Each has its words in the catalogue, as `step.help-why`."""
SECRET_KEYS: Final = [_KEYS[name] for name in ("view", "diff", "switch", "save", "drop", "mark", "extract")]
"""These would show or write a secret, so `--as` has none of them."""


def hints(debugger: Debugger, *, has_page: bool, has_table: bool, has_sought: bool) -> list[tuple[str, str]]:
    """Each key with its word. The most wanted come first, since a narrow screen has no room for all."""
    if has_page:
        return [
            (_shown("event"), phrase(debugger.lang, "step.key-scroll")),
            ("Esc", phrase(debugger.lang, "step.key-back")),
        ]
    names = ["keys", "quit", "event", "action"]
    names += [] if debugger.branch else ["turn", "fight", "go", "search", "until"]
    names += ["table", "why", "try"] + ["diff", "switch", "save", "drop"] * bool(debugger.branch)
    names += ["change"] * bool(debugger.watches) + ["extract"] * (debugger.mark is not None)
    names += ["again"] * has_sought + ["watch", "solve", "view", "mark"]
    words = {"event": "scroll", "table": "back"} if has_table else {}
    return [
        (_shown(name), phrase(debugger.lang, f"step.key-{words.get(name, name)}"))
        for name in names
        if _works(name, debugger)
    ]


def draw_help(debugger: Debugger) -> Iterator[Line]:
    yield heading(phrase(debugger.lang, "step.help-title"))
    for name in _KEYS:
        if _works(name, debugger):
            meaning = phrase(
                debugger.lang, f"step.help-{'legal' if debugger.is_locked and name == 'try' else name}"
            )
            yield from hanging((Styled(pad(f" {_shown(name)}", 11), "cyan", bold=True),), meaning)


def _works(name: str, debugger: Debugger) -> bool:
    return not (debugger.is_locked and _KEYS[name] in SECRET_KEYS)


def _shown(name: str) -> str:
    return _KEYS[name] if is_utf8() else _KEYS[name].replace("↑↓", "j k").replace("←→", "h l")
