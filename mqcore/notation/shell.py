"""Words as the user's shell needs them, for the commands that mq suggests."""

import re
import sys


def shell_word(word: str) -> str:
    if sys.platform == "win32":
        return _windows_word(word)
    import shlex

    return shlex.quote(word)


def _windows_word(word: str) -> str:
    """cmd.exe knows only double quotes. PowerShell needs them round a comma as well."""
    if re.fullmatch(r"[\w.:/\\+=-]+", word):
        return word
    # A program halves the backslashes before a quote. A doubled quote keeps cmd.exe inside the string.
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'
