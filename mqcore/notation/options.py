"""Rulesets and options by name."""

from collections.abc import Iterable
from typing import Final

from msgspec import inspect
from msgspec.structs import replace

from mqcore.model.errors import BadInput
from mqcore.model.options import RULESETS, Options
from mqcore.notation.words import normalise, number_in, one_of

OPTION_NAMES: Final = tuple(Options().by_rule())


def ruleset_options(name: str) -> tuple[str, Options]:
    """The ruleset's name as it is stored, and its options."""
    ruleset = normalise(name)
    if ruleset not in RULESETS:
        raise BadInput("notation.no-such-ruleset", word=name, known=tuple(RULESETS)).suggest(
            ruleset, RULESETS
        )
    return ruleset, RULESETS[ruleset]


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
    if isinstance(kind, inspect.IntType):
        return number_in(text, kind.ge or 0, kind.le or 0)
    if isinstance(kind, inspect.LiteralType):
        return one_of(text, map(str, kind.values))
    return one_of(text, ("true", "false")) == "true"
