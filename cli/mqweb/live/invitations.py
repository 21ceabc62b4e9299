"""The links that `mq serve` gives out, as JSON and as QR codes for a terminal."""

import os
import sys
from collections.abc import Collection, Iterator, Mapping
from itertools import zip_longest
from typing import Final

import segno

from mqcli.terminal.console import Line, Styled, clip, has_colour, is_utf8, pad, plain, width
from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase
from mqweb.live.tokens import Role, Tokens

_MARGIN: Final = 2
_GAP: Final = 4
_HALVES: Final = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
"""By whether the upper and the lower module are dark. The ink is white, as on most terminals."""


def links(url: str, tokens: Tokens) -> dict[Role, str]:
    """A browser never sends what follows the `#`, so no log, proxy or referrer sees a token."""
    return {role: f"{url}#{token}" for role, token in tokens.roles.items()}


def captions(state: State, bots: Collection[Seat], lang: Lang) -> dict[Role, str]:
    names = {seat: name_of(seat, state, lang) for seat in state.seats}
    seats: dict[Role, str] = {
        seat: phrase(lang, "serve.bot-seat", seat=name) if seat in bots else name
        for seat, name in names.items()
    }
    return seats | {"watch": phrase(lang, "serve.onlookers"), "host": phrase(lang, "serve.host")}


def draw_invitations(
    link: Mapping[Role, str], caption: Mapping[Role, str], columns: int, lang: Lang
) -> Iterator[Line]:
    """The codes side by side as far as they fit, and then the links, each whole on a line to be copied."""
    codes = [(caption[role], _code(link[role], lang)) for role in link if role != "host"]
    wide = width(plain(codes[0][1][0]))
    abreast = (columns + _GAP) // (wide + _GAP)
    # A code that is too wide for the window would wrap, and could not be read.
    for first in range(0, len(codes), abreast) if abreast else ():
        row = codes[first : first + abreast]
        yield (Styled("".join(pad(clip(name, wide), wide + _GAP) for name, _ in row).rstrip(), bold=True),)
        for lines in zip(*(code for _, code in row), strict=True):
            yield tuple(part for line in lines for part in (" " * _GAP, *line))[1:]
        yield ()
    widest = max(map(width, caption.values()))
    for role in link:
        yield Styled(pad(caption[role], widest + 2), bold=True), link[role]


def code_as_picture(link: str) -> str:
    picture: str = segno.make_qr(link).svg_data_uri(border=_MARGIN, light="white", omitsize=True)
    return picture


def _code(link: str, lang: Lang) -> list[Line]:
    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=_MARGIN)]
    if is_utf8() and not _may_widen_blocks(lang):
        pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
        lines = ("".join(_HALVES[halves] for halves in zip(*pair, strict=True)) for pair in pairs)
        return [(Styled(line, paper="black"),) for line in lines]
    # Twice as large, but a space is one column wide everywhere.
    light = Styled("  " if has_colour(sys.stdout) else "##", paper="white")
    return [tuple(Styled("  ", paper="black") if dark else light for dark in row) for row in rows]


def _may_widen_blocks(lang: Lang) -> bool:
    """Unicode leaves their width open, and terminals for Chinese, Japanese and Korean may double it."""
    names = (lang, *(os.environ.get(name, "") for name in ("LC_ALL", "LC_CTYPE", "LANG")))
    return any(name.startswith(("zh", "ja", "ko")) for name in names)
