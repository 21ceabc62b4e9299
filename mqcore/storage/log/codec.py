"""Events to lines, and lines to events."""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from operator import or_
from typing import Final

import msgspec
from msgspec.structs import replace

from mqcore.model.errors import BadInput
from mqcore.model.events import EVENT_TYPES, Event, GameStarted, StoredEvent
from mqcore.model.options import Options
from mqcore.model.pack import Pack

_ENCODER: Final = msgspec.json.Encoder()
_FEW_BYTES: Final = 16_000
_OPENING: Final = b'{"type":"game_started",'
_PACK_KEY: Final = b',"pack":'
_FROM_PACK: Final = GameStarted.__struct_fields__[GameStarted.__struct_fields__.index("pack") :]
_DECODING_ERRORS: Final = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def encode(events: Iterable[Event]) -> bytes:
    """The events as mq writes them, each on a line."""
    return _ENCODER.encode_lines(events)


def decode(texts: list[bytes]) -> Iterable[Event]:
    """An event for each line. A bad line raises only once the events before it have been taken."""
    return decode_as_written(b"\n".join([*texts, b""])) or map(_decode_line, texts)


def decode_as_written(data: bytes) -> list[Event] | None:
    """The events, if these are the very bytes that mq writes for them."""
    if data.startswith(_OPENING) and 0 < (pack := data.find(_PACK_KEY)) < (end := data.find(b"\n") + 1):
        return _with_known_pack(data[:pack], data[pack:end], data[end:])
    return _checked(data)


def _with_known_pack(before: bytes, from_pack: bytes, rest: bytes) -> list[Event] | None:
    """Logs that are read together mostly share a pack, which is as slow to decode as 200 events."""
    events, known = _checked(before + _PACK_KEY + b"{}}\n" + rest), _from_pack(from_pack)
    if events and known:
        events[0] = replace(events[0], **{field: getattr(known, field) for field in _FROM_PACK})
    return events if known else None


@lru_cache(maxsize=4)
def _from_pack(text: bytes) -> Event | None:
    """Line one from its pack on, behind a stand-in for the rest."""
    blank = _ENCODER.encode(GameStarted(0, 1, 0, 0, "", "", (), "", Options(), Pack()))
    events = _checked(blank[: blank.index(_PACK_KEY)] + text)
    return events[0] if events else None


def _checked(data: bytes) -> list[Event] | None:
    try:
        events = _decoder_for(data).decode_lines(data)
    except _DECODING_ERRORS:
        return None
    # msgspec lets a key come twice, and events share a line. Bytes that mq itself would write do neither.
    return events if _ENCODER.encode_lines(events) == data else None


def _decoder_for(data: bytes) -> msgspec.json.Decoder[Event]:
    """Making the one for every kind of event takes far longer than decoding a few lines does."""
    if len(data) <= _FEW_BYTES and not _full_decoder.cache_info().currsize:
        tags = {line.removeprefix(b'{"type":"').partition(b'"')[0].decode() for line in data.splitlines()}
        if tags and tags <= EVENT_TYPES.keys():
            return _decoder_of(frozenset([EVENT_TYPES[tag] for tag in tags]))
    return _full_decoder()


@lru_cache(maxsize=64)
def _decoder_of(kinds: frozenset[type[Event]]) -> msgspec.json.Decoder[Event]:
    return msgspec.json.Decoder(reduce(or_, kinds))


@cache
def _full_decoder() -> msgspec.json.Decoder[Event]:
    return msgspec.json.Decoder(StoredEvent)


def _decode_line(text: bytes) -> Event:
    try:
        event = _full_decoder().decode(text)
    except _DECODING_ERRORS as error:
        from mqcore.storage.log.diagnosis import diagnose

        raise diagnose(text, error) from None
    if _ENCODER.encode(event) != text:
        import json

        json.loads(text.decode(), object_pairs_hook=_refuse_duplicates)
    return event


def _refuse_duplicates(pairs: list[tuple[str, object]]) -> None:
    seen: set[str] = set()
    for key, _ in pairs:
        if key in seen:
            raise BadInput("logfile.duplicate-key", name=key)
        seen.add(key)
