"""What only Windows has to be asked. Elsewhere, each answer is the one that changes nothing."""

import os
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, Final, TextIO

import click

_ESCAPE_CODES: Final = 0x0001 | 0x0004
"""ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING."""
_NAMES_A_FILE: Final = re.compile(r"\b(LOG|FILE|NEW|OUT)(\b|_)|@N]", re.IGNORECASE)


def display_language() -> str:
    """The language that Windows itself is shown in, spelt as in `LANG`."""
    if sys.platform == "win32":
        import ctypes
        import locale

        language = ctypes.windll.kernel32.GetUserDefaultUILanguage()
        return "zh_Hant" if language == 0x7C04 else locale.windows_locale.get(language, "")
    return ""


def obeys_escape_codes(terminal: TextIO) -> bool:
    """Ask the console to. Those before Windows 10 cannot, and would print the codes."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        kernel, mode = ctypes.windll.kernel32, wintypes.DWORD()
        console = wintypes.HANDLE(msvcrt.get_osfhandle(terminal.fileno()))
        return bool(
            kernel.GetConsoleMode(console, ctypes.byref(mode))
            and kernel.SetConsoleMode(console, mode.value | _ESCAPE_CODES)
        )
    return True


def has_wide_strokes(terminal: TextIO) -> bool:
    """Whether it is a Chinese, Japanese or Korean console, whose fonts give lines and blocks two columns."""
    if sys.platform == "win32" and terminal.isatty():
        import ctypes

        return ctypes.windll.kernel32.GetConsoleOutputCP() in (932, 936, 949, 950)
    return False


def expand_file_names(command: click.Command) -> None:
    """Windows' shells leave `~` and `*` to the program. click would expand them in a seed as well."""
    if sys.platform == "win32":
        for parameter in command.params:
            if _NAMES_A_FILE.search(parameter.metavar or parameter.name or ""):
                parameter.callback = partial(_expanding, parameter.callback)


def _expanding(
    then: Callable[..., Any] | None, context: click.Context, parameter: click.Parameter, value: Any
) -> Any:
    if isinstance(value, tuple):
        value = tuple(name for word in value for name in _matches(word))
    elif value and len(names := _matches(value)) == 1:
        value = names[0]
    return then(context, parameter, value) if then else value


def _matches(word: str) -> list[str]:
    from glob import glob

    word = os.path.expanduser(word)
    return [word] if os.path.exists(word) else sorted(glob(word, recursive=True)) or [word]
