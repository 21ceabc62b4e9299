"""Events to lines, and lines to events."""

from collections.abc import Iterable
from typing import Final

import msgspec

from mqcore.model.errors import BadInput
from mqcore.model.events import Event, StoredEvent

_ENCODER: Final = msgspec.json.Encoder()
_DECODER: Final[msgspec.json.Decoder[Event]] = msgspec.json.Decoder(StoredEvent)
_DECODING_ERRORS: Final = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


def encode(events: Iterable[Event]) -> bytes:
    """The events as mq writes them, each on a line."""
    return _ENCODER.encode_lines(events)


def decode(texts: list[bytes]) -> Iterable[Event]:
    """An event for each line. A bad line raises only once the events before it have been taken."""
    return decode_as_written(b"\n".join([*texts, b""])) or map(_decode_line, texts)


def decode_as_written(data: bytes) -> list[Event] | None:
    """The events, if these are the very bytes that mq writes for them."""
    try:
        events = _DECODER.decode_lines(data)
    except _DECODING_ERRORS:
        return None
    # msgspec lets a key come twice, and events share a line. Bytes that mq itself would write do neither.
    return events if _ENCODER.encode_lines(events) == data else None


def _decode_line(text: bytes) -> Event:
    try:
        event = _DECODER.decode(text)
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
