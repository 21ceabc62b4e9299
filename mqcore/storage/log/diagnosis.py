"""Finds the actual cause when a line does not decode. Only bad logs pay for importing this."""

import json
import re
from typing import Final
from unicodedata import normalize

import msgspec

from mqcore.model import limits
from mqcore.model.errors import BadInput
from mqcore.model.events import EVENT_TYPES, FORMAT
from mqcore.storage.files.pasting import CONFLICT_MARKER, FORUM_TAG, FULL_WIDTH, INVISIBLE
from mqcore.storage.files.reading import not_utf8
from mqcore.storage.files.writing import encodable
from mqcore.storage.log.codec import decode_as_written

_TOML: Final = re.compile(rb"#|\[\[?\s*[^\s\[\]{}\",]+\s*\]|[\w.-]+\s*=")
_STRING: Final = re.compile(rb'"(?:[^"\\]++|\\.)*+"?')
_BRACKET: Final = re.compile(rb"[\[\]{}]")
_FIRST_TYPE: Final = re.compile(rb'"type"\s*:\s*"game_started"')
_UNKNOWN_FIELD: Final = re.compile(r"Object contains unknown field `(.*?)`(?: - at `\$(.*)`)?", re.DOTALL)
_QUOTED_LENGTH: Final = 200


def diagnose(text: bytes, error: Exception) -> BadInput:
    if _too_deep(text):
        return BadInput("logfile.nesting", limit=limits.NESTING)
    try:
        # Python refuses to read a very long number, and its first digits are enough here.
        fields = json.loads(text.decode(), parse_int=lambda digits: int(digits[:20]))
    except UnicodeDecodeError:
        return BadInput("logfile.toml") if _TOML.match(text) else not_utf8(text)
    except ValueError:
        return _pasted(text.decode()) or _not_json(text)
    if not isinstance(fields, dict):
        return BadInput("logfile.array" if isinstance(fields, list) else "logfile.not-event")
    if isinstance(fields.get("events"), list) or ("turn" in fields and "`turn`" in str(error)):
        return BadInput("logfile.report")
    return _hidden_in_a_word(text.decode()) or _not_an_event(fields, str(error))


def wrong_format(number: int) -> BadInput:
    key = "logfile.newer-format" if number > FORMAT else "logfile.no-such-format"
    return BadInput(key, format=number, known=FORMAT)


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
    for bracket in _BRACKET.finditer(_STRING.sub(b"", text)):
        depth += 1 if bracket[0] in b"[{" else -1
        if depth > limits.NESTING:
            return True
    return False


def _pasted(line: str) -> BadInput | None:
    """What has been added to a line that was sound. Strings are left out, since a name may hold anything."""
    bare = _STRING.sub(b"", line.encode()).decode()
    if CONFLICT_MARKER.match(line):
        return BadInput("logfile.conflict")
    if tag := FORUM_TAG.search(bare):
        return BadInput("file.forum-tag", tag=tag[0])
    if re.match(r"\d+[\s:.|│)-]+\{|\d+\{", line):
        return BadInput("logfile.line-numbers")
    if re.match(r'\{\s*"events":\s*\[', line):
        return BadInput("logfile.report")
    # A byte-order mark before a brace is where a second log begins.
    if not re.match(r"\W{0,3}[{｛]|\W+$", line) or "\ufeff{" in line or line.startswith("{“"):
        return None
    if invisible := INVISIBLE.search(bare):
        return BadInput("logfile.invisible", code=ord(invisible[0]))
    if wide := FULL_WIDTH.search(bare):
        return BadInput("logfile.full-width", wide=wide[0], plain=normalize("NFKC", wide[0]))
    return None


def _hidden_in_a_word(line: str) -> BadInput | None:
    """An invisible character inside a key or a keyword leaves the JSON valid."""
    if (invisible := INVISIBLE.search(line)) and decode_as_written(INVISIBLE.sub("", line).encode() + b"\n"):
        return BadInput("logfile.invisible", code=ord(invisible[0]))
    return None


def _not_json(text: bytes) -> BadInput:
    if text in (b"[", b"[{", b"[ {"):
        return BadInput("logfile.array")
    if text == b"{" or (text.startswith(b"{ ") and text.endswith((b",", b"{", b"["))):
        return BadInput("logfile.pretty-printed")
    if _TOML.match(text):
        return BadInput("logfile.toml")
    if text.startswith(b"\xef\xbb\xbf{") or b"}\xef\xbb\xbf{" in text:
        return BadInput("logfile.joined")
    if text.startswith("{“".encode()):
        return BadInput("logfile.curly-quotes")
    if text.startswith(b"```"):
        return BadInput("logfile.code-fence")
    if text.startswith((b"//", b"/*")):
        return BadInput("logfile.comment")
    if re.search(rb",\s*[\]}]|\},$", _STRING.sub(b"0", text)) and not is_cut_short(text):
        return BadInput("logfile.spare-comma")
    if b"}\r{" in text:
        return BadInput("logfile.bare-cr")
    if re.search(rb"\}\s*\{", _STRING.sub(b"", text)):
        return BadInput("logfile.joined" if _starts_another_log(text) else "logfile.shared-line")
    if is_cut_short(text):
        return BadInput("logfile.cut-line")
    return BadInput("logfile.not-json")


def _starts_another_log(text: bytes) -> bool:
    start = _FIRST_TYPE.search(text)
    return start is not None and b"}{" in text[: start.start()]


def _not_an_event(fields: dict[str, object], complaint: str) -> BadInput:
    kind, number = fields.get("type"), fields.get("format")
    if type(number) is int and number > FORMAT and (kind == "game_started" or fields.get("seq") == 0):
        return wrong_format(number)
    if not isinstance(kind, str):
        return BadInput("logfile.not-event")
    # Reading stops at line one for any other format, so an unknown name was written under this one.
    if kind not in EVENT_TYPES:
        return BadInput("logfile.unknown-type", name=_short(kind), format=FORMAT).suggest(
            _short(kind), EVENT_TYPES
        )
    if unknown := _UNKNOWN_FIELD.fullmatch(complaint):
        name, within = _short(unknown[1]), unknown[2]
        error = BadInput("logfile.unknown-field", name=name, type=kind + (within or ""), format=FORMAT)
        return error if within else error.suggest(name, EVENT_TYPES[kind].__struct_encode_fields__)
    return BadInput("logfile.bad-value", type=kind, complaint=_short(complaint), format=FORMAT)


def _short(text: str) -> str:
    """Fit to quote: brief, and without the lone surrogates that JSON can spell."""
    text = encodable(text)
    return text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "..."
