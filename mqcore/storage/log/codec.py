"""Events to lines and lines to events, with the actual cause when a line does not decode."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Final

import msgspec
from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.events import EVENT_TYPES, FORMAT, Event, GameStarted, StoredEvent
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.storage.files.reading import CONFLICT_MARKER, SafeToTell, quote_at, visible

_ENCODER: Final = msgspec.json.Encoder()
_OPENING: Final = b'{"type":"game_started",'
_PACK_KEY: Final = b',"pack":'
_FROM_PACK: Final = GameStarted.__struct_fields__[GameStarted.__struct_fields__.index("pack") :]
_DECODING_ERRORS: Final = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
# These are for a damaged log, so they are not compiled until one is met.
_STRING: Final = rb'"(?:[^"\\]++|\\.)*+"?'
_BRACKET: Final = rb"[\[\]{}]"
_SECOND_LOG: Final = r'\ufeff\{|\{.*"type"\s*:\s*"game_started"'
_REPORT: Final = r'\{\s*"events":\s*\['
_UNKNOWN_FIELD: Final = r"(?s)Object contains unknown field `(.*?)`(?: - at `\$(.*)`)?"
_QUOTED_LENGTH: Final = 200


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
        events = _decoder().decode_lines(data)
    except _DECODING_ERRORS:
        return None
    # msgspec lets a key come twice, and events share a line. Bytes that mq itself would write do neither.
    return events if _ENCODER.encode_lines(events) == data else None


@cache
def _decoder() -> msgspec.json.Decoder[Event]:
    """It is slow to make, and a command that only writes needs none."""
    return msgspec.json.Decoder(StoredEvent)


def _decode_line(text: bytes) -> Event:
    try:
        event = _decoder().decode(text)
    except _DECODING_ERRORS as error:
        raise _diagnosis(text, error) from None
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


def _diagnosis(text: bytes, error: Exception) -> BadInput:
    """The cause, for a line that msgspec has refused with this error."""
    import json

    if _too_deep(text):
        return SafeToTell("logfile.nesting", limit=limits.NESTING)
    try:
        # Python refuses to read a very long number, and its first digits are enough here.
        fields = json.loads(text.decode(), parse_int=lambda digits: int(digits[:20]))
    except UnicodeDecodeError:
        return SafeToTell("file.not-utf8")
    except json.JSONDecodeError as fault:
        return _not_json(fault.doc, fault.pos)
    if not isinstance(fields, dict):
        return SafeToTell("logfile.array" if isinstance(fields, list) else "logfile.not-event")
    if isinstance(fields.get("events"), list) or ("turn" in fields and "`turn`" in str(error)):
        return SafeToTell("logfile.report")
    return _not_an_event(fields, str(error))


def wrong_format(number: int) -> BadInput:
    key = "logfile.newer-format" if number > FORMAT else "logfile.no-such-format"
    return SafeToTell(key, format=number, known=FORMAT)


def is_cut_short(text: bytes) -> bool:
    """Whether this is what a crash leaves of a line: its beginning, perhaps padded with zero bytes."""
    text = text.rstrip(b"\0")
    if text[:1] not in (b"", b"{"):
        return False
    # The padding ends any word, number or escape that was cut; whichever fits leaves only truncation.
    return any(_is_truncated(text + padding) for padding in (b"", b"0", b"0000"))


def _is_truncated(text: bytes) -> bool:
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError) as error:
        return "truncated" in str(error)
    return False


def _too_deep(text: bytes) -> bool:
    depth = 0
    for bracket in re.finditer(_BRACKET, re.sub(_STRING, b"", text)):
        depth += 1 if bracket[0] in b"[{" else -1
        if depth > limits.NESTING:
            return True
    return False


def _not_json(line: str, place: int) -> BadInput:
    """`place` is where the line stops being JSON."""
    if CONFLICT_MARKER.match(line):
        return SafeToTell("logfile.conflict")
    if re.match(_SECOND_LOG, line[place:]) and (place == 0 or line[place - 1] == "}"):
        return SafeToTell("logfile.joined")
    if re.match(_REPORT, line):
        return SafeToTell("logfile.report")
    if line in ("[", "[{", "[ {"):
        return SafeToTell("logfile.array")
    if line == "{" or (line.startswith("{ ") and line.endswith((",", "{", "["))):
        return SafeToTell("logfile.pretty-printed")
    if line.startswith("{") and is_cut_short(line.encode()):
        return SafeToTell("logfile.cut-line")
    return BadInput("logfile.not-json", quote=quote_at(line, place))


def _not_an_event(fields: dict[str, object], complaint: str) -> BadInput:
    kind, number = fields.get("type"), fields.get("format")
    if type(number) is int and number > FORMAT and (kind == "game_started" or fields.get("seq") == 0):
        return wrong_format(number)
    if not isinstance(kind, str):
        return SafeToTell("logfile.not-event")
    # Reading stops at line one for any other format, so an unknown name was written under this one.
    if kind not in EVENT_TYPES:
        return BadInput("logfile.unknown-type", name=_short(kind), format=FORMAT).suggest(
            _short(kind), EVENT_TYPES
        )
    if unknown := re.fullmatch(_UNKNOWN_FIELD, complaint):
        name, within = _short(unknown[1]), unknown[2]
        error = BadInput("logfile.unknown-field", name=name, type=kind + (within or ""), format=FORMAT)
        return error if within else error.suggest(name, EVENT_TYPES[kind].__struct_encode_fields__)
    return BadInput("logfile.bad-value", type=kind, complaint=_short(complaint), format=FORMAT)


def _short(text: str) -> str:
    return visible(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "...")
