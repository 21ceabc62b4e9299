"""The links that `mq serve` gives out, as JSON and as QR codes for a terminal."""

from collections.abc import Collection, Iterator, Mapping
from itertools import zip_longest
from typing import Final

import segno

from mqcli.terminal.console import Line, Styled, clip, is_utf8, pad, width
from mqcli.web.live.tokens import Role, Tokens
from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase

_MARGIN: Final = 2
_GAP: Final = 4
_HALVES: Final = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
"""By whether the upper and the lower module are dark. The ink is light, as on most terminals."""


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


def draw_invitations(link: Mapping[Role, str], caption: Mapping[Role, str], columns: int) -> Iterator[Line]:
    """The codes side by side as far as they fit, and then the links, each whole on a line to be copied."""
    codes = [(caption[role], _code(link[role])) for role in link if role != "host"]
    wide = width(codes[0][1][0])
    abreast = max(1, (columns + _GAP) // (wide + _GAP))
    for first in range(0, len(codes), abreast):
        row = codes[first : first + abreast]
        yield (Styled("".join(pad(clip(name, wide), wide + _GAP) for name, _ in row).rstrip(), bold=True),)
        for lines in zip(*(code for _, code in row), strict=True):
            yield ((" " * _GAP).join(lines),)
        yield ()
    widest = max(map(width, caption.values()))
    for role in link:
        yield Styled(pad(caption[role], widest + 2), bold=True), link[role]


def code_as_picture(link: str) -> str:
    picture: str = segno.make_qr(link).svg_data_uri(border=_MARGIN, light="white", omitsize=True)
    return picture


def _code(link: str) -> list[str]:
    rows = [list(row) for row in segno.make_qr(link, error="l").matrix_iter(border=_MARGIN)]
    if not is_utf8():
        return ["".join("  " if dark else "##" for dark in row) for row in rows]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(_HALVES[halves] for halves in zip(upper, lower, strict=True)) for upper, lower in pairs]
