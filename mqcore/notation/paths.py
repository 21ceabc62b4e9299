"""Paths and their values, as people type them. `rules/paths.py` says what each path is.

Inside a card, roles such as `self` are words too, and some paths cannot be read. `reader` says what reads it.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from mqcore.model.effects import TAKEN
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.words import LINK_KINDS, MARKERS, NONE, PathValue, is_id
from mqcore.notation.names import (
    Missing,
    Named,
    NoSuchCard,
    NotPlaying,
    find_id,
    find_listed,
    matching_ids,
    seats_of,
    with_unknowns,
)
from mqcore.notation.translating import dotted
from mqcore.notation.words import meaning, normalise, one_of, parse_number
from mqcore.rules.conditions import LATE_ROLES, ROLES
from mqcore.rules.paths import FIELDS, TAG_LISTS, Kind, Owner, Path, Reader, fields_of, why_unreadable
from mqcore.rules.sums import PathWithSums, all_paths

_SEAT_ROLES = ("self", "fighter", "active")


def parse_path(text: str, state: State, reader: Reader | None = None) -> Path:
    """Raises BadInput for a path that cannot exist in this game."""
    word, dot, name = dotted(normalise(text)).rpartition(".")
    if not dot:
        error = BadInput("notation.not-a-path", word=text.strip())
        known = (f"self.{each}" for each in FIELDS["seat"]) if reader else map(str, all_paths(state))
        raise error.suggest(normalise(text), known)
    if word.rpartition(".")[2] in TAG_LISTS and "." in word:
        return replace(parse_path(word, state, reader), tag=parse_tag(name, state.pack))
    if reader and f"{word}.{name}" in TAKEN:
        raise BadInput("pack.taken-astray")
    owner, subject = _subject(word.strip(), state, reader)
    name, fields = name.strip(), _fields(owner, subject)
    if name not in fields:
        error = BadInput("notation.no-such-field", subject=subject, word=name, known=fields)
        raise error.suggest(f"{subject}.{name}", (f"{subject}.{each}" for each in fields))
    path = PathWithSums(owner, subject, name)
    if reader and (reason := why_unreadable(path, reader)):
        raise BadInput(reason, path=str(path))
    return path


def _fields(owner: Owner, subject: str) -> tuple[str, ...]:
    if owner != "role":
        return tuple(fields_of(owner))
    if subject in ("foe", "here"):
        return tuple(FIELDS["monster" if subject == "foe" else "room"])
    other: Owner = "room" if subject == "this" else "seat"
    return tuple(FIELDS["seat"] if subject in _SEAT_ROLES else {**FIELDS[other], **FIELDS["monster"]})


def _subject(word: str, state: State, reader: Reader | None) -> tuple[Owner, str]:
    if word in state.seats:
        return "seat", word
    roles = [
        role for role in ROLES if reader and (role not in LATE_ROLES or role not in state.pack.definition)
    ]
    known: dict[str, Named] = {"fight": None, "game": None, **dict.fromkeys(roles), **seats_of(state)}
    missing = "pack.no-such-subject" if reader else "notation.no-such-subject"
    subject = find_id(word, {**known, **state.pack.monster, **state.pack.room}, missing)
    if subject in roles:
        return "role", subject
    if subject in state.pack.monster:
        return "monster", subject
    if subject in state.pack.room:
        return "room", subject
    if subject in ("fight", "game"):
        return "fight" if subject == "fight" else "game", subject
    if subject not in state.seats:
        raise NotPlaying("notation.not-playing", seat=subject, seats=state.seats)
    return "seat", subject


def parse_value(text: str, path: Path, state: State, reader: Reader | None = None) -> PathValue:
    """A value of the path's kind. A list comes back sorted."""
    word, field = normalise(text), path.field
    if field.kind == "truth":
        return one_of(word, ("true", "false")) == "true"
    if word == NONE or (
        not word.isascii() and meaning(word, [NONE]) and not _is_named(word, field.kind, state)
    ):
        return () if field.is_list else None
    if field.kind == "number":
        if reader and word in TAKEN:
            return word
        if (number := parse_number(word)) is None:
            raise BadInput("notation.needs-number", path=str(path), word=text.strip())
        return number
    if field.kind in ("link", "marker"):
        return one_of(word, LINK_KINDS if field.kind == "link" else MARKERS)
    words = word.replace(",", " ").split()
    if field.kind == "tag":
        return tuple(sorted({parse_tag(each, state.pack) for each in words or [word]}))
    known, missing = _things(field.kind, state)
    if reader and field.kind != "card":
        roles = (
            (*_SEAT_ROLES, "target")
            if field.kind == "seat"
            else ("this", "target", "foe" if field.kind == "monster" else "here")
        )
        known = {**dict.fromkeys(roles), **known}
    if field.is_list and field.kind == "card" and not reader:
        known = with_unknowns(word, known)
    if field.is_list and words:
        return tuple(sorted(find_listed(word, known, missing)))
    return find_id(word, known, missing)


def parse_tag(text: str, pack: Pack | None = None) -> str:
    """A tag needs no declaring. Given a pack, a card's name stands for the tag that is its ID."""
    tag = normalise(text)
    if pack and not tag.isascii() and not any(tag in tags for tags in pack.tags.values()):
        named = matching_ids(tag, pack.definition)
        tag = named[0] if len(named) == 1 else tag
    if not is_id(tag):
        raise BadInput("notation.bad-tag", word=text.strip())
    return tag


def _is_named(word: str, kind: Kind, state: State) -> bool:
    return kind in ("seat", "card", "monster", "room") and bool(matching_ids(word, _things(kind, state)[0]))


def _things(kind: Kind, state: State) -> tuple[Mapping[str, Named], Missing]:
    match kind:
        case "seat":
            return seats_of(state), "notation.no-such-seat"
        case "card":
            return state.pack.card, NoSuchCard
        case "monster":
            return state.pack.monster, "notation.no-such-monster"
        case _:
            return state.pack.room, "notation.no-such-room"
