"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final

import click

from mqcli.terminal.console import takes_escape_codes

_STEPS: Final = 100


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the part that is done, from 0 to 1."""
    hidden = not takes_escape_codes(sys.stderr)
    with click.progressbar(length=_STEPS, label=label, width=30, file=sys.stderr, hidden=hidden) as bar:
        yield lambda done: bar.update(int(done * _STEPS) - bar.pos)
