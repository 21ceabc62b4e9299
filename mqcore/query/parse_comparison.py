"""One comparison of a query, as people type it."""

import re
from collections.abc import Container, Mapping
from contextlib import suppress
from typing import Final

from msgspec.structs import replace

from mqcore.languages import LANGS, alternatives
from mqcore.model.errors import BadInput
from mqcore.model.state import State
from mqcore.model.words import BOSS, NONE, PathValue, plainly
from mqcore.notation.conditions import check_alike, check_operator, looks_like_path, sides_of
from mqcore.notation.names import Named, NotPlaying, UnknownName, find_id, seats_of
from mqcore.notation.paths import parse_path, parse_tag, parse_value
from mqcore.notation.translating import dotted
from mqcore.notation.words import foreign_spellings, meaning, normalise, one_of, parse_number
from mqcore.query.event_fields import event_field, field_names
from mqcore.query.operands import (
    FREE_TEXT,
    Constant,
    OfEvent,
    OfState,
    Operand,
    Stranger,
    Through,
    When,
    WithBoss,
)
from mqcore.query.query import Comparison
from mqcore.rules.paths import FIELDS, TAG_LISTS, Owner, fields_of
from mqcore.rules.sums import PathWithSums

_PLAYERS: Final = ("any", "every", "same")
_OWNERS: Final[Mapping[str, Owner]] = {"monster": "monster", "double": "monster", "room": "room"}

Side = OfState | OfEvent | Through


class ComparisonParser:
    def __init__(self, state: State, strangers: dict[str, BadInput] | None = None) -> None:
        """Given `strangers`, a name that the game lacks is noted there with its error, and not raised."""
        self._state, self._strangers = state, strangers

    def parse(self, text: str) -> Comparison:
        written, operator, wanted = sides_of(text)
        left = self._operand(written)
        if isinstance(left, Stranger):
            return Comparison(left, operator, Stranger(wanted), False)
        right = self._right(left, wanted)
        if isinstance(left, OfState | Through) and isinstance(right, OfState | Through):
            check_alike(left.path, right.path)
        elif not isinstance(right, Constant | Stranger) and not _kinds(left) & _kinds(right):
            raise BadInput("notation.unlike-paths", path=str(left), other=str(right))
        for side, other in ((left, right), (right, None)):
            # A munchkin's own tags may come and go by `set`, and a card's kind counts among its tags.
            known = (
                self._state.pack.of_kind if ".card.tags" in str(side) or ".source.tags" in str(side) else ()
            )
            for tag in () if str(side).endswith("own-tags") else _tags_in(side, other):
                self._check_tag(tag, known)
        is_value = isinstance(right, Constant)
        value = right.value if isinstance(right, Constant) else None
        has_numbers = "number" in _kinds(left) and (type(value) is int or not is_value)
        check_operator(text, operator, has_numbers, _is_list(left) and bool(value or not is_value))
        return Comparison(left, operator, right, _is_list(left))

    def _operand(self, text: str) -> Side | Stranger:
        for when in ("before", "after"):
            spelt = "|".join([when, *foreign_spellings([when])])
            found = re.match(rf"(?:{spelt})\s*(?:\.|{'|'.join(foreign_spellings(['of']))})(.+)", text)
            if found and "." in dotted(found[1]) and not found[1].startswith(TAG_LISTS):
                return _timed(self._untimed(found[1]), when)
        return self._untimed(text)

    def _untimed(self, text: str) -> Side | Stranger:
        state = self._state
        word, _, rest = (part.strip() for part in dotted(text).partition("."))
        is_own = word in state.pack.monster or word in state.pack.room
        if rest and not is_own and word not in [normalise(name) for name in state.names if name]:
            if word == "event":
                return self._of_event(rest)
            if subject := meaning(word, _PLAYERS):
                return OfState(self._path(subject, "seat", rest))
        try:
            owner, _, name = dotted(text).rpartition(".")
            if "." in dotted(owner) and name in FIELDS["seat"] and owner.rpartition(".")[2] not in TAG_LISTS:
                with suppress(BadInput):  # A player's name may hold a dot.
                    if (inner := parse_path(owner, state)).field.kind == "seat" and not inner.field.is_list:
                        return Through(OfState(inner), self._path(str(inner), "seat", name))
            return OfState(parse_path(text, state))
        except (UnknownName, NotPlaying) as error:
            if isinstance(error, UnknownName) and not error.suggestion:
                error.suggest(word, ("event", *_PLAYERS))
            self._note(text, error)
            return Stranger(text)

    def _of_event(self, text: str) -> OfEvent | Through:
        names = text.split(".")
        for length in range(min(len(names), 3), 0, -1):
            name, rest = ".".join(names[:length]).replace("-", "_"), ".".join(names[length:])
            if not (field := event_field(name)):
                continue
            subject = OfEvent(name.removeprefix("action."), field)
            if not rest:
                return subject
            if not field.is_list and (str in field.values or "red" in field.values) and name not in FREE_TEXT:
                owner = _OWNERS.get(name, "role") if str in field.values else "seat"
                return Through(subject, self._path(str(subject), owner, rest, is_card=name == "card"))
        known = field_names()
        raise BadInput("query.no-such-field", word=text).suggest(text, known)

    def _path(self, subject: str, owner: Owner, text: str, *, is_card: bool = False) -> PathWithSums:
        name, _, tag = (part.strip() for part in text.partition("."))
        known = ("tags",) if is_card else tuple(fields_of(owner))
        if name not in known or (tag and name not in TAG_LISTS):
            error = BadInput("notation.no-such-field", subject=subject, word=text, known=known)
            raise error.suggest(f"{subject}.{text}", (f"{subject}.{field}" for field in known))
        return PathWithSums(owner, subject, name, parse_tag(tag, self._state.pack) if tag else None)

    def _right(self, left: Side, text: str) -> Operand:
        try:
            value = self._value(left, text)
            names = value if isinstance(value, tuple) else (value,)
            return WithBoss(value) if BOSS in names else Constant(value)
        except BadInput as error:
            if looks_like_path(text) and str(left) != "event.rule":
                return self._operand(text)
            if not isinstance(error, UnknownName):
                raise
            if _is_list(left) and "," in text:
                parts = (self._right(left, part.strip()) for part in text.split(",") if part.strip())
                return Constant(tuple(sorted(map(str, parts))))
            self._note(text, error)
            return Constant(text)

    def _check_tag(self, tag: str, known: Container[str]) -> None:
        """Any word may be a tag, so a misspelt one would only never match."""
        pack = self._state.pack
        if tag in known or any(tag in tags for tags in pack.tags.values()):
            return
        from mqcore.storage.packs.doubts import Tags, own_tags

        if tag not in (carried := Tags(pack, own_tags(self._state)).carried):
            error = UnknownName("query.no-such-tag", word=tag).suggest(tag, carried)
            # mq prints a common tag in the reader's language.
            printed = (
                known for known in carried for lang in LANGS if tag in alternatives(lang, f"tag.{known}")
            )
            error.suggestion = next(printed, error.suggestion)
            self._note(tag, error)

    def _note(self, name: str, error: BadInput) -> None:
        if self._strangers is None:
            raise error
        self._strangers[name] = error

    def _value(self, left: Side, text: str) -> PathValue:
        if isinstance(left, OfEvent):
            return self._event_value(left, text)
        value = parse_value(text, left.path, self._state)
        return plainly(value) if isinstance(value, tuple) else value

    def _event_value(self, left: OfEvent, text: str) -> PathValue:
        values = left.field.values
        words = sorted(value for value in values if isinstance(value, str))
        if text in words:
            return text
        if meaning(text, [NONE]):
            return None
        if bool in values and (truth := meaning(text, ("true", "false"))):
            return truth == "true"
        if int in values and (number := parse_number(text)) is not None:
            return number
        if left.name in ("type", "rule"):
            error = BadInput(f"story.no-{left.name}", name=text).suggest(text, words)
            error.suggestion = next((word for word in words if text in word), error.suggestion)
            raise error
        if str in values or "red" in values:
            return self._name(left, text, words)
        if not words and bool not in values:
            raise BadInput("notation.needs-number", path=str(left), word=text)
        return one_of(text, words or ("true", "false"))

    def _name(self, left: OfEvent, text: str, words: list[str]) -> PathValue:
        pack = self._state.pack
        known: Mapping[str, Named] = {**dict.fromkeys(words), **seats_of(self._state)}
        match left.name.removesuffix("s"):
            case "tag":
                return tuple([parse_tag(tag, pack) for tag in text.replace(",", " ").split()])
            case "deal":
                known = {deal.id: deal for room in pack.rooms for deal in room.deals}
            case "use":
                known = {use.id: use for card in pack.definition.values() for use in card.uses}
            case "monster":
                known = pack.monster
            case "room":
                known = pack.room
            case "card":
                known = pack.definition
            case _ if str in left.field.values:
                known = {**known, **pack.monster, **pack.room, **pack.definition}
        try:
            return find_id(text, known, "query.no-such-name")
        except UnknownName:
            if left.name not in FREE_TEXT:
                raise
            return text


def _timed(side: Side | Stranger, when: When) -> Side | Stranger:
    if isinstance(side, OfEvent):
        raise BadInput("query.timeless", path=str(side))
    if isinstance(side, Through) and isinstance(side.subject, OfState):
        side = replace(side, subject=replace(side.subject, when=when))
    return side if isinstance(side, Stranger) else replace(side, when=when)


def _tags_in(side: Operand, other: Operand | None) -> tuple[str, ...]:
    """Those that a path counts, or is compared with."""
    path = side.path if isinstance(side, OfState | Through) else None
    if path and path.tag:
        return (path.tag,)
    is_of_tags = path.field.kind == "tag" if path else str(side) == "event.tags"
    return (
        other.value if is_of_tags and isinstance(other, Constant) and isinstance(other.value, tuple) else ()
    )


def _is_list(side: Side) -> bool:
    return side.field.is_list if isinstance(side, OfEvent) else side.path.field.is_list


def _kinds(operand: Side) -> set[str]:
    if isinstance(operand, OfEvent):
        return {
            "number" if value is int else "truth" if value is bool else "name"
            for value in operand.field.values
        }
    kind = operand.path.field.kind
    return {kind if kind in ("number", "truth") else "name"}
