"""Turns what a person typed in TOML into the model's types, or says which key is wrong and why.

msgspec alone would judge the same data, but in English only, with no suggestion, and with no patience for
`"Hand"` or `"1,000"`. So the model's own types are walked first, and msgspec builds the value.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import TypeVar, get_args

import msgspec
from msgspec import inspect

from mqcore.model import limits
from mqcore.model.cards import Definition
from mqcore.model.errors import BadInput
from mqcore.model.options import CardOptions
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.model.words import COLOURS, DIRECTIONS, RESERVED, is_id
from mqcore.notation.options import OPTION_NAMES, dotted_keys
from mqcore.notation.words import meaning, normalise, parse_number
from mqcore.storage.packs.suggestions import for_several, guessed_key, guessed_value, usual_form

T = TypeVar("T")

_own_shape: Callable[[object], inspect.Type] = cache(inspect.type_info)
_OF_PACKS = (Pack, *get_args(Definition))
_NAMING = ("if_", "only_if", "only", "race", "class_", "n", "to", "total", "per", "with_", "without")
_PLACES = frozenset((*COLOURS, *DIRECTIONS))
"""The keys that are words of the game, and so may be written in any language."""


class UnknownKey(BadInput):
    """A table has a key that its kind does not take."""


class MissingKey(BadInput):
    """A table lacks a key that its kind needs."""


def _shape(kind: object) -> inspect.Type:
    return _shapes_of_packs()[kind] if kind in _OF_PACKS else _own_shape(kind)


@cache
def _shapes_of_packs() -> dict[object, inspect.Type]:
    """All at once, since each holds every effect, and those are slow to describe."""
    return dict(zip(_OF_PACKS, inspect.multi_type_info(_OF_PACKS), strict=True))


def convert(value: object, kind: type[T], key: str = "") -> T:
    """The value as a Struct, tuple, literal, number or text. An error names the key, or a key below it."""
    return msgspec.convert(_tidy(value, _shape(kind), key), kind)


def fields(
    table: object, known: Collection[str], key: str = "", kind: type | None = None
) -> dict[str, object]:
    """A table that holds only known keys, each respelt as it is known. It is to become a `kind`."""
    spelling = {normalise(name): name for name in known}
    found: dict[str, object] = {}
    for written, value in _table(table, key).items():
        name = spelling.get(normalise(written)) or meaning(written, _PLACES.intersection(known))
        if name is None:
            # A section may be meant twice, and any other key only once.
            taken = () if isinstance(value, dict) else set(map(normalise, _table(table, key)))
            could_be = [each for each in known if each not in taken and _could_hold(kind, each, value)]
            error = UnknownKey("pack.unknown-key", known=tuple(known)).suggest(normalise(written), could_be)
            error.suggestion = guessed_key(normalise(written), known, could_be) or error.suggestion
            raise error.at(key=below(key, written))
        if name in found:
            raise BadInput("pack.repeated-key", name=name).at(key=below(key, written))
        found[name] = value
    return found


def _could_hold(kind: type | None, name: str, value: object) -> bool:
    """Whether the value, alone or in a list, is of the kind that this key takes."""
    shapes = [
        field.type for field in getattr(kind and _shape(kind), "fields", ()) if field.encode_name == name
    ]
    return all(_is_kind(value, shape) for shape in shapes)


def _is_kind(value: object, shape: inspect.Type) -> bool:
    match shape:
        case inspect.UnionType():
            return any(_is_kind(value, each) for each in shape.types)
        case inspect.VarTupleType(item_type=item) | inspect.TupleType(item_types=[item, *_]):
            return all(_is_kind(each, item) for each in (value if isinstance(value, list) else [value]))
        case inspect.StructType():
            return isinstance(value, dict)
        case inspect.LiteralType():
            return isinstance(value, str)
    return _suits(value, shape)


def by_id(table: object, key: str) -> dict[str, object]:
    """A table whose keys are IDs, with those normalised and sorted."""
    found: dict[str, object] = {}
    for written, value in _table(table, key).items():
        name = normalise(written)
        if name in RESERVED:
            raise BadInput("pack.reserved-id", id=name).at(key=below(key, written))
        if not is_id(name):
            raise BadInput("pack.bad-id", limit=limits.ID_LENGTH).at(key=below(key, written))
        if name in found:
            raise BadInput("pack.repeated-key", name=name).at(key=below(key, written))
        found[name] = value
    return dict(sorted(found.items()))


@cache
def keys_of(kind: type[msgspec.Struct]) -> tuple[str, ...]:
    """The keys that a table of this Struct may have. Its ID is the table's own name."""
    names = sorted(name for name in kind.__struct_encode_fields__ if name != "id")
    return (tag, *names) if (tag := kind.__struct_config__.tag_field) else tuple(names)


def convert_table(table: object, kind: type[T], key: str, given: Mapping[str, object]) -> T:
    """Like `convert`, for a Struct of which some keys are given unless the table has them."""
    shape = _shape(kind)
    assert isinstance(shape, inspect.StructType)
    return msgspec.convert(_struct(table, shape, key, given), kind)


def below(key: str, name: str) -> str:
    return f"{key}.{name}" if key else name


def parts_of(value: Value, key: str) -> Iterator[tuple[str, object, str]]:
    """Each field that is set, or each item in its list or rows, with the field's name and the part's key."""
    for field, written in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
        whole, place = getattr(value, field), below(key, written)
        lists = {below(place, row): each for row, each in whole.items()} if isinstance(whole, dict) else {}
        for start, part in (lists or {place: whole}).items():
            if isinstance(part, tuple):
                for at, each in enumerate(part):
                    yield field, each, below(start, each.id) if hasattr(each, "id") else f"{start}[{at}]"
            elif part:
                yield field, part, start


def strings_in(value: Value, key: str) -> Iterator[tuple[Value, str, str, str]]:
    """Each string in it however deep, after its owner and field, and before its key."""
    for field, part, place in parts_of(value, key):
        if isinstance(part, Value):
            yield from strings_in(part, place)
        elif isinstance(part, str):
            yield value, field, part, place


def named_by(value: Value) -> Iterator[str]:
    """Each word that could be the ID of another card or room: in a condition, a formula, `only` or `to`."""
    for _, field, text, _ in strings_in(value, ""):
        if field in _NAMING:
            yield from re.split("[ .,]", text.removeprefix("-") if field in ("n", "total") else text)


def with_those_named(pack: Pack, cards: Iterable[str]) -> set[str]:
    """Those of these that the pack has, and whatever they name in turn."""
    new = found = pack.definition.keys() & cards
    while (
        new := pack.definition.keys()
        & {name for card in new for name in named_by(pack.definition[card])} - found
    ):
        found |= new
    return found


def _tidy(value: object, shape: inspect.Type, key: str) -> object:
    if isinstance(value, list) and not isinstance(
        shape, inspect.VarTupleType | inspect.TupleType | inspect.UnionType
    ):
        raise _not_one(value, key)
    match shape:
        case inspect.IntType():
            return _number(value, shape, key)
        case inspect.StrType():
            return _expect(value, str, "pack.not-text", key)
        case inspect.BoolType():
            word = meaning(value, ("true", "false")) if isinstance(value, str) else None
            return word == "true" if word else _expect(value, bool, "pack.not-flag", key)
        case inspect.LiteralType():
            return _word(value, [str(each) for each in shape.values], key)
        case inspect.StructType():
            return _struct(value, shape, key, {})
        case inspect.DictType(value_type=inspect.StrType()):
            return _languages(value, key)
        case inspect.DictType():
            rows = _respelt(value, key).items()
            return {row: _tidy(effects, shape.value_type, below(key, row)) for row, effects in sorted(rows)}
        case inspect.VarTupleType(item_type=inspect.StructType() as item) if item.cls is CardOptions:
            return [_struct(table, item, place, {}) for table, place in _option_tables(value, key)]
        case inspect.UnionType():
            return _tidy(value, _member(value, shape, key), key)
        case inspect.VarTupleType(item_type=inspect.StructType() as item) if hasattr(item.cls, "id"):
            tables = by_id(value, key).items()
            return [_struct(table, item, below(key, name), {"id": name}) for name, table in tables]
        case inspect.VarTupleType():
            if not isinstance(value, list) and _is_kind(value, shape.item_type):
                raise _not_many(value, key)
            items = _expect(value, list, "pack.not-list", key)
            return [_tidy(item, shape.item_type, f"{key}[{index}]") for index, item in enumerate(items)]
        case inspect.TupleType():
            if not isinstance(value, list) or len(value) != len(shape.item_types):
                raise BadInput("pack.wrong-length", n=len(shape.item_types)).at(key=key)
            pairs = enumerate(zip(value, shape.item_types, strict=True))
            return [_tidy(item, kind, f"{key}[{index}]") for index, (item, kind) in pairs]
    raise TypeError(f"TOML has no form for {shape}")


def _struct(table: object, shape: inspect.StructType, key: str, given: Mapping[str, object]) -> object:
    written = fields(table, keys_of(shape.cls), key, shape.cls)
    tidied = {**given, shape.tag_field: shape.tag} if shape.tag_field else dict(given)
    for field in shape.fields:
        name = field.encode_name
        if name in written:
            tidied[name] = _tidy(written[name], field.type, below(key, name))
        elif field.required and name not in tidied:
            raise MissingKey("pack.missing-key", name=name).at(key=key)
    return tidied


def _respelt(table: object, key: str) -> dict[str, object]:
    found: dict[str, object] = {}
    for written, value in _table(table, key).items():
        if (name := normalise(written)) in found:
            raise BadInput("pack.repeated-key", name=name).at(key=below(key, written))
        found[name] = value
    return found


def _languages(table: object, key: str) -> dict[str, str]:
    """Text by language tag, each spelt as is usual: `en`, `zh-TW`, `zh-Hant`."""
    texts = {}
    for tag, text in _respelt(table, key).items():
        if not re.fullmatch("[a-z]{2,3}(-[a-z0-9]{2,8})*", tag):
            raise BadInput("pack.not-language").suggest(tag, ("en", "zh-TW")).at(key=below(key, tag))
        first, *rest = tag.split("-")
        usual = "-".join([first, *({2: str.upper, 4: str.title}.get(len(part), str)(part) for part in rest)])
        texts[usual] = _expect(text, str, "pack.not-text", below(key, tag))
    return dict(sorted(texts.items()))


def _option_tables(value: object, key: str) -> Iterator[tuple[dict[str, object], str]]:
    """A card's `options`, which are one table or a list of them, each with its key."""
    for index, table in enumerate(value) if isinstance(value, list) else [(None, value)]:
        place, flat = key if index is None else f"{key}[{index}]", {}
        for name, setting in dotted_keys(table, place):
            if name in flat:
                raise BadInput("pack.repeated-key", name=name).at(key=below(place, name))
            if normalise(name) in OPTION_NAMES and normalise(name) not in keys_of(CardOptions):
                error = BadInput(
                    "pack.fixed-option",
                    known=tuple(each for each in keys_of(CardOptions) if each not in ("if", "change")),
                )
                raise error.at(key=below(place, name))
            flat[name] = setting
        yield flat, place


def _member(value: object, union: inspect.UnionType, key: str) -> inspect.Type:
    """The member of the union that the value is meant to be."""
    structs = [each for each in union.types if isinstance(each, inspect.StructType)]
    others = [each for each in union.types if not isinstance(each, inspect.StructType | inspect.NoneType)]
    if isinstance(value, list):
        if listed := [each for each in others if isinstance(each, inspect.VarTupleType | inspect.TupleType)]:
            return listed[0]
        raise _not_one(value, key)
    if others and not (structs and isinstance(value, dict)):
        return next(
            (each for each in others if _suits(value, each)), others[-1 if isinstance(value, str) else 0]
        )
    if (tag_field := structs[0].tag_field) is None:
        return structs[0]
    tagged = {str(struct.tag): struct for struct in structs}
    for written, tag in _table(value, key).items():
        if normalise(written) == tag_field:
            return tagged[_word(tag, tagged, below(key, tag_field))]
    raise BadInput("pack.missing-do", known=tuple(tagged)).at(key=key)


def _suits(value: object, shape: inspect.Type) -> bool:
    """Text that spells a number or a truth is taken for one."""
    match shape:
        case inspect.IntType():
            return type(value) is int or (isinstance(value, str) and parse_number(value) is not None)
        case inspect.BoolType():
            return bool(meaning(str(value), ("true", "false")))
        case inspect.LiteralType():
            return isinstance(value, str) and not value.isdecimal()
        case inspect.DictType():
            return isinstance(value, dict)
        case inspect.StrType():
            return isinstance(value, str)
    return False


def _number(value: object, shape: inspect.IntType, key: str) -> int:
    number = parse_number(normalise(value)) if isinstance(value, str) else value
    if not isinstance(number, int) or isinstance(number, bool):
        raise _misshapen("pack.not-number", key)
    least = -limits.NUMBER if shape.ge is None else shape.ge
    most = limits.NUMBER if shape.le is None else shape.le
    if not least <= number <= most:
        raise BadInput("pack.out-of-range", least=least, most=most).at(key=key)
    return number


def _word(value: object, known: Collection[str], key: str) -> str:
    word = normalise(value) if isinstance(value, str) else ""
    if (meant := meaning(word, known) if word else None) is None:
        error = BadInput("pack.unknown-value", known=tuple(known)).suggest(word, known)
        error.suggestion = guessed_value(_name(key), word, known) or error.suggestion
        raise error.at(key=key)
    return meant


def _name(key: str) -> str:
    return key.rpartition(".")[2].partition("[")[0]


def _not_one(values: list[object], key: str) -> BadInput:
    error = BadInput("pack.not-one")
    is_plain = len(values) == 1 and isinstance(values[0], str | int) and not key.endswith("]")
    error.suggestion = f"{_name(key)} = {_as_toml(values[0])}" if is_plain else for_several(_name(key))
    return error.at(key=key)


def _not_many(value: object, key: str) -> BadInput:
    error = BadInput("pack.not-many")
    error.suggestion = f"{_name(key)} = [{'{ ... }' if isinstance(value, dict) else _as_toml(value)}]"
    return error.at(key=key)


def _as_toml(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _table(value: object, key: str) -> Mapping[str, object]:
    return _expect(value, dict, "pack.not-table", key)


def _misshapen(reason: str, key: str) -> BadInput:
    error = BadInput(reason)
    error.suggestion = usual_form(key)
    return error.at(key=key)


def _expect(value: object, kind: type[T], reason: str, key: str) -> T:
    if not isinstance(value, kind):
        raise _misshapen(reason, key)
    return value
