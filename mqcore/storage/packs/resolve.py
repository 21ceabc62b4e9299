"""Respells what a definition refers to: its tags, conditions, formulas and rooms, as the rules read them.

Each function is given the key of what it reads, so that an error can name its line.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from mqcore.model import effects as fx
from mqcore.model import limits
from mqcore.model.cards import WORDS, Ability, Conditional, Definition, Item, MonsterConditional
from mqcore.model.errors import BadInput
from mqcore.model.events import FORMAT, GameStarted, Seated
from mqcore.model.options import CardOptions, Options
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import SEATS
from mqcore.notation.conditions import parse_condition
from mqcore.notation.names import find_id
from mqcore.notation.paths import parse_path, parse_tag
from mqcore.notation.words import normalise
from mqcore.reducers.opening import opening_state
from mqcore.rules.effects.traits import traits
from mqcore.rules.paths import Reader
from mqcore.storage.packs.shapes import below
from mqcore.storage.packs.suggestions import guessed_conditions

V = TypeVar("V", bound=Value)


def resolve(definitions: Mapping[str, Definition], pack: Pack) -> list[Definition]:
    """The definitions, given by their keys, with their references checked against the whole pack."""
    resolver = _Resolver(pack)
    return [resolver.value(definition, key) for key, definition in definitions.items()]


class _Resolver:
    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._readers: Mapping[str, Callable[[Any, Any], object]] = {
            "if_": self._condition,
            "only_if": self._condition,
            "n": self._formula,
            "to": self._destination,
            **dict.fromkeys(("only", "race", "class_"), lambda text, _: normalise(text)),
            **dict.fromkeys(("with_", "without", "add", "remove"), lambda text, _: parse_tag(text, pack)),
            "tags": lambda text, _: parse_tag(text),
        }

    @cached_property
    def _game(self) -> State:
        """Any game of this pack, with every seat taken."""
        seats = tuple(map(Seated, SEATS))
        return opening_state(GameStarted(0, 1, FORMAT, 0, "", "", seats, "", Options(), self._pack))

    def value(self, value: V, key: str) -> V:
        changes = {}
        for field, written in zip(value.__struct_fields__, value.__struct_encode_fields__, strict=True):
            old = getattr(value, field)
            if (old or old == "") and not isinstance(old, int) and field not in WORDS:
                changes[field] = self._part(old, field, value, below(key, written))
        return replace(value, **changes)

    def _part(self, part: object, field: str, owner: Value, key: str) -> object:
        if isinstance(part, Value):
            return self.value(part, key)
        if isinstance(part, tuple):
            keys = (
                below(key, each.id) if hasattr(each, "id") else f"{key}[{at}]" for at, each in enumerate(part)
            )
            return tuple(
                [self._part(each, field, owner, place) for each, place in zip(part, keys, strict=True)]
            )
        if isinstance(part, dict):
            return {row: self._part(effects, field, owner, below(key, row)) for row, effects in part.items()}
        try:
            return self._readers[field](part, owner) if field in self._readers else part
        except BadInput as error:
            raise error.at(key=key) from None

    def _condition(self, text: str, owner: Value) -> str:
        is_modifier = isinstance(owner, Conditional | CardOptions | Item | Ability)
        reader: Reader = (
            "monster" if type(owner) is MonsterConditional else "modifier" if is_modifier else "effect"
        )
        try:
            return str(parse_condition(text, self._game, reader))
        except BadInput as error:
            typed = " ".join(normalise(text).split())[: limits.ACTION_LENGTH]
            for guess in guessed_conditions(typed, self._pack):
                with suppress(BadInput):
                    error.suggestion = str(parse_condition(guess, self._game, reader))
                    break
            raise

    def _formula(self, text: str, effect: fx.Effect) -> str:
        sign, word = (
            ("-", text[1:]) if (text := normalise(text)).startswith("-") else ("", text.removeprefix("+"))
        )
        word = {"1d6": "d6"}.get(word := word.strip(), word)
        if sign and not traits(effect).signed:
            raise BadInput("pack.no-minus")
        if word == "all" and not traits(effect).takes_all:
            raise BadInput("pack.no-all")
        if word in ("d6", "all"):
            return sign + word
        if "." not in word:
            raise BadInput("pack.not-amount").suggest(word, ("d6", "all", f"target.{word}"))
        path = parse_path(word, self._game, "effect")
        if path.field.kind != "number":
            raise BadInput("pack.not-amount")
        return f"{sign}{path}"

    def _destination(self, text: str, effect: fx.Effect) -> str:
        if type(effect) is fx.Move:
            return find_id(text, self._pack.room, "notation.no-such-room")
        if (level := self._formula(text, effect)).startswith("-"):
            raise BadInput("pack.no-minus")
        return level
