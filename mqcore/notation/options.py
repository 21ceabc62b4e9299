"""Rulesets and options by name."""

from collections.abc import Iterable, Iterator
from typing import Final

from msgspec import inspect
from msgspec.structs import replace

from mqcore.model.errors import BadInput
from mqcore.model.options import RULESETS, Options
from mqcore.model.pack import Pack
from mqcore.notation.words import meaning, normalise, number_in, one_of

OPTION_NAMES: Final = tuple(Options().by_rule())


def ruleset_options(name: str, pack: Pack | None = None) -> tuple[str, Options]:
    """The ruleset's name as it is stored, and its options with the pack's own laid over them."""
    ruleset = normalise(name)
    if ruleset not in RULESETS:
        raise BadInput("notation.no-such-ruleset", word=name, known=tuple(RULESETS)).suggest(
            ruleset, RULESETS
        )
    return ruleset, apply_settings(RULESETS[ruleset], pack.settings if pack else ())


def apply_settings(options: Options, settings: Iterable[str]) -> Options:
    """Apply each `OPTION=VALUE` in turn."""
    for setting in settings:
        name, equals, value = normalise(setting).partition("=")
        if not equals:
            raise BadInput("notation.not-a-setting", word=setting)
        options = with_option(options, name, value.strip(" \"'"))
    return options


def with_option(options: Options, name: str, value: object) -> Options:
    """Change one option, to a value or to its text."""
    rule = normalise(name)
    if rule not in OPTION_NAMES:
        raise BadInput("notation.no-such-option", word=name.strip()).suggest(rule, OPTION_NAMES)
    described = inspect.type_info(Options)
    assert isinstance(described, inspect.StructType)
    field = described.fields[OPTION_NAMES.index(rule)]
    try:
        return replace(options, **{field.name: _option_value(str(value), field.type)})
    except BadInput as error:
        raise error.at(key=rule) from None


def _option_value(text: str, kind: inspect.Type) -> bool | int | str:
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    if isinstance(number := kinds[0], inspect.IntType):
        # The backpack is a count that people think of as on or off.
        if len(kinds) > 1 and (switch := meaning(text, ("true", "false"))):
            return RULESETS["rulebook" if switch == "true" else "weber"].cards_spares or 0
        return number_in(text, number.ge or 0, number.le or 0)
    words = ["true", "false"] if any(isinstance(each, inspect.BoolType) for each in kinds) else []
    words += [str(word) for each in kinds if isinstance(each, inspect.LiteralType) for word in each.values]
    word = one_of(text, words)
    return word == "true" if word in ("true", "false") else word


def dotted_keys(table: object, key: str = "options", prefix: str = "") -> Iterator[tuple[str, object]]:
    """TOML reads the dotted key `power.roll` as a table in a table, and the quoted one as it stands."""
    if not isinstance(table, dict):
        raise BadInput("pack.not-table").at(key=key)
    for name, value in table.items():
        if isinstance(value, dict):
            yield from dotted_keys(value, key, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def with_settings(options: Options, settings: Iterable[tuple[str, object]]) -> Options:
    """The options with a file's `[options]` laid over them."""
    for name, value in settings:
        try:
            options = with_option(options, name, value)
        except BadInput as error:
            error.key = f"options.{name}"
            raise
    return options
