"""What only Windows has to be asked. Elsewhere, each answer is the one that changes nothing."""

import sys
from typing import Final, TextIO

_ESCAPE_CODES: Final = 0x0001 | 0x0004
"""ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING."""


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
