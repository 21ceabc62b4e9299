"""A progress bar on standard error, where that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Final, TypeVar

import click

from mqcli.terminal.console import takes_escape_codes
from mqcore.languages import Lang, say

Read = TypeVar("Read")

_STEPS: Final = 100
_WIDTH: Final = 30


@contextmanager
def progress(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the part that is done, from 0 to 1. Till then there is no bar."""
    hidden = not takes_escape_codes(sys.stderr)
    bar = click.progressbar(length=_STEPS, label=label, width=_WIDTH, file=sys.stderr, hidden=hidden)
    with ExitStack() as stack:

        def show(done: float) -> None:
            if not bar.entered:
                stack.enter_context(bar)
            bar.update(int(done * _STEPS) - bar.pos)

        yield show
        if bar.entered:
            show(1)


def reading_logs(read: Callable[[Callable[[float], object]], Iterator[Read]], lang: Lang) -> Iterator[Read]:
    """What `read` gives, with its progress on a line that makes way for whatever is printed meanwhile."""
    is_shown = takes_escape_codes(sys.stderr)

    def write(line: str) -> None:
        if is_shown:
            click.echo(f"{line}\x1b[K\r", err=True, nl=False, color=True)

    def show(done: float) -> None:
        write(f"{say(lang, 'logfile.reading')}  [{'#' * int(done * _WIDTH):-<{_WIDTH}}]  {done:.0%}")

    try:
        for reading in read(show):
            write("")
            yield reading
    finally:
        write("")
