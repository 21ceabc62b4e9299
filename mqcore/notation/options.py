"""Rulesets and options by name."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any, Final

from msgspec import inspect
from msgspec.structs import asdict, replace

from mqcore.model.errors import BadInput
from mqcore.model.options import RULESETS, Options, OptionValue
from mqcore.model.pack import Pack
from mqcore.notation.words import meaning, normalise, number_in, one_of
from mqcore.rules.conditions import format_value

OPTION_NAMES: Final = tuple(Options().by_rule())
_ONLY_AT_SETUP: Final = ("setup.level", "setup.gold", "setup.abilities", "setup.treasures")


def ruleset_options(name: str, pack: Pack | None = None) -> tuple[str, Options]:
    """The ruleset's name as it is stored, and its options with the pack's own laid over them."""
    ruleset = normalise(name)
    if ruleset not in RULESETS:
        raise BadInput("notation.no-such-ruleset", word=name, known=tuple(RULESETS)).suggest(
            ruleset, RULESETS
        )
    return ruleset, apply_settings(RULESETS[ruleset], pack.settings if pack else ())


def apply_settings(
    options: Options, settings: Iterable[str], pack: Pack | None = None, *, under_way: bool = False
) -> Options:
    """Apply each `OPTION=VALUE`. One that could not take effect, with this pack or this late, is refused."""
    given: dict[str, OptionValue] = {}
    for setting in settings:
        name, equals, text = (part.strip() for part in normalise(setting).partition("="))
        if not equals:
            raise BadInput("notation.not-a-setting", word=setting)
        options = with_option(options, name, text.strip(" \"'"))
        value = options.by_rule()[name]
        if given.setdefault(name, value) != value:
            first, second = format_value(given[name]), format_value(value)
            raise BadInput("notation.option-twice", name=name, first=first, second=second)
        if pack and (rule := pack.overruling(Options.__struct_fields__[OPTION_NAMES.index(name)], value)):
            raise BadInput("notation.option-overruled", name=name, value=format_value(value), rule=rule)
        if under_way and name in _ONLY_AT_SETUP:
            raise BadInput("notation.option-too-late", name=name)
    return options


def option_of(setting: str) -> str:
    """The name in `OPTION=VALUE`."""
    return normalise(setting).partition("=")[0].strip()


def own_options(ruleset: str, options: Options, pack: Pack) -> dict[str, Any]:
    """What a game itself sets, over its ruleset and its pack's `[options]`, by attribute name."""
    usual = asdict(apply_settings(RULESETS.get(ruleset, options), pack.settings))
    return {name: value for name, value in asdict(options).items() if value != usual[name]}


def other_ruleset(name: str, pack: Pack, own: Mapping[str, Any]) -> tuple[str, Options]:
    """As `ruleset_options`, with a game's `own_options` kept. One that its log is too old to have is not."""
    ruleset, options = ruleset_options(name, pack)
    return ruleset, replace(options, **{name: value for name, value in own.items() if value is not None})


def with_option(options: Options, name: str, value: object) -> Options:
    """Change one option, to a value or to its text."""
    rule = normalise(name)
    if rule not in OPTION_NAMES:
        raise BadInput("notation.no-such-option", word=name.strip()).suggest(rule, OPTION_NAMES)
    field = option_fields()[rule]
    try:
        return replace(options, **{field.name: _option_value(str(value), field.type)})
    except BadInput as error:
        raise error.at(key=rule) from None


@cache
def option_fields() -> Mapping[str, inspect.Field]:
    """By rule ID."""
    described = inspect.type_info(Options)
    assert isinstance(described, inspect.StructType)
    return dict(zip(OPTION_NAMES, described.fields, strict=True))


def _option_value(text: str, kind: inspect.Type) -> bool | int | str:
    kinds = kind.types if isinstance(kind, inspect.UnionType) else (kind,)
    words = ["true", "false"] if any(isinstance(each, inspect.BoolType) for each in kinds) else []
    words += [str(word) for each in kinds if isinstance(each, inspect.LiteralType) for word in each.values]
    if number := next((each for each in kinds if isinstance(each, inspect.IntType)), None):
        # The backpack is a count that people think of as on or off.
        if len(kinds) > 1 and not words and (switch := meaning(text, ("true", "false"))):
            return RULESETS["rulebook" if switch == "true" else "weber"].cards_spares or 0
        return meaning(text, words) or number_in(text, number.ge or 0, number.le or 0)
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
