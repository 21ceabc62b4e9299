"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Final

import click

from mqcli.terminal.console import takes_escape_codes

_STEPS: Final = 100


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the part that is done, from 0 to 1. Till then there is no bar."""
    hidden = not takes_escape_codes(sys.stderr)
    bar = click.progressbar(length=_STEPS, label=label, width=30, file=sys.stderr, hidden=hidden)
    with ExitStack() as stack:

        def show(done: float) -> None:
            if not bar.entered:
                stack.enter_context(bar)
            bar.update(int(done * _STEPS) - bar.pos)

        yield show
        if bar.entered:
            show(1)
