"""Checks a well-formed definition against its pack: what it refers to, and keys that its kind ignores."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, partial
from typing import Any, TypeVar

from msgspec.structs import replace

from mqcore.model import effects as fx
from mqcore.model import limits
from mqcore.model.cards import (
    MODIFIERS,
    WORDS,
    Ability,
    Ban,
    CardUse,
    Conditional,
    Definition,
    Item,
    MonsterCard,
    MonsterConditional,
    Trigger,
)
from mqcore.model.errors import BadInput
from mqcore.model.events import FORMAT, GameStarted, Seated
from mqcore.model.options import CardOptions, Options
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import SEATS, is_id
from mqcore.notation.conditions import parse_condition
from mqcore.notation.names import find_id, matching_ids
from mqcore.notation.paths import parse_path, parse_tag
from mqcore.notation.words import normalise
from mqcore.reducers.opening import opening_state
from mqcore.rules.cards import is_lasting
from mqcore.rules.effects.traits import traits
from mqcore.rules.paths import Reader
from mqcore.storage.packs.shapes import MissingKey, below
from mqcore.storage.packs.suggestions import guessed_conditions

V = TypeVar("V", bound=Value)
Faults = Iterator[tuple[BadInput, str]]
"""Each with its key, from the definition's own."""


def resolve(definitions: Mapping[str, Definition], pack: Pack) -> list[Definition]:
    """The definitions, by their keys, with tags, conditions, formulas and rooms checked and respelt."""
    resolver = _Resolver(pack)
    return [resolver.value(definition, key) for key, definition in definitions.items()]


class _Resolver:
    """Each method is given the key of what it reads, so that an error can name its line."""

    def __init__(self, pack: Pack) -> None:
        self._pack = pack
        self._readers: Mapping[str, Callable[[Any, Any], object]] = {
            "if_": self._condition,
            "only_if": partial(self._condition, reader="modifier"),
            "total": self._formula,
            "n": self._formula,
            "per": self._counted,
            "to": self._destination,
            **dict.fromkeys(("only", "race", "class_"), lambda text, _: named(text, pack.ability)),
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
                below(key, item.id) if hasattr(item, "id") else f"{key}[{at}]" for at, item in enumerate(part)
            )
            parts = tuple(self._part(item, field, owner, at) for item, at in zip(part, keys, strict=True))
            return parts[0] if field in ("when", "from_") and len(parts) == 1 else parts
        if isinstance(part, dict):
            return {row: self._part(effects, field, owner, below(key, row)) for row, effects in part.items()}
        try:
            return self._readers[field](part, owner) if field in self._readers else part
        except BadInput as error:
            raise error.at(key=key) from None

    def _condition(self, text: str, owner: Value, reader: Reader | None = None) -> str:
        reader = reader or _reader(owner)
        try:
            condition = parse_condition(text, self._game, reader)
        except BadInput as error:
            typed = " ".join(normalise(text).split())[: limits.ACTION_LENGTH]
            for guess in guessed_conditions(typed, self._pack):
                with suppress(BadInput):
                    error.suggestion = str(parse_condition(guess, self._game, reader))
                    break
            raise
        if not isinstance(owner, fx.BaseEffect) and any(each.value in fx.TAKEN for each in condition.clauses):
            raise BadInput("pack.taken-astray")
        return str(condition)

    def _formula(self, text: str, effect: fx.Effect) -> str:
        sign, word = (
            ("-", text[1:]) if (text := normalise(text)).startswith("-") else ("", text.removeprefix("+"))
        )
        word = {"1d6": "d6"}.get(word := word.strip(), word)
        if sign and not traits(effect).signed:
            raise BadInput("pack.no-minus")
        if word == "all" and not traits(effect).takes_all:
            error = BadInput("pack.no-all")
            error.suggestion = "-target.moves" if sign and type(effect) is fx.Moves else None
            raise error
        if word in ("d6", "all", *fx.TAKEN):
            return sign + word
        if "." not in word:
            raise BadInput("pack.not-amount").suggest(word, ("d6", "all", f"target.{word}"))
        path = parse_path(word, self._game, "effect")
        if path.field.kind != "number":
            raise BadInput("pack.not-amount")
        return f"{sign}{path}"

    def _counted(self, text: str, owner: Value) -> str:
        if normalise(text) in fx.TAKEN and isinstance(owner, fx.BaseEffect):
            return normalise(text)
        if (path := parse_path(text, self._game, _reader(owner))).field.kind != "number":
            error = BadInput("pack.not-counted")
            error.suggestion = {"monsters": "fight.foes", "munchkins": "fight.helpers"}.get(path.name)
            raise error
        return str(path)

    def _destination(self, text: str, effect: fx.Effect) -> str:
        if type(effect) is fx.Relink:
            return text
        if type(effect) is fx.Move:
            return find_id(
                text, {fx.HERE: None, fx.ANYWHERE: None, **self._pack.room}, "notation.no-such-room"
            )
        if type(effect) is fx.SetDie and normalise(text) in (fx.AGAIN, "d6", "reroll", "again"):
            return fx.AGAIN
        if (level := self._formula(text, effect)).startswith("-"):
            raise BadInput("pack.no-minus")
        return level


def _reader(owner: Value) -> Reader:
    is_modifier = isinstance(owner, Conditional | CardOptions | Ban)
    return "monster" if type(owner) is MonsterConditional else "modifier" if is_modifier else "effect"


def named(text: str, cards: Mapping[str, Definition]) -> str:
    """The ID of the one card that has this name in another script, or else the text as an ID."""
    found = () if normalise(text) in cards or text.isascii() else matching_ids(normalise(text), cards)
    return found[0] if len(found) == 1 else normalise(text)


def check(definition: Definition, key: str, identities: Mapping[str, str]) -> None:
    """`identities` gives the kind, `race` or `class`, of each card that may be referred to."""
    for error, name in _faults(definition, identities):
        raise error.at(key=f"{key}.{name}")


def check_uses(kept: Iterable[Definition], written: Mapping[str, Definition]) -> None:
    """An action names a use by its ID alone. The written definitions are given by their keys."""
    owners = {use.id: card.id for card in kept for use in card.uses}
    for key, definition in written.items():
        for use in definition.uses:
            if (owner := owners.setdefault(use.id, definition.id)) != definition.id:
                raise BadInput("pack.shared-use", other=owner).at(key=f"{key}.uses.{use.id}")


def _faults(definition: Definition, identities: Mapping[str, str]) -> Faults:
    yield from _conditional_faults(definition, identities)
    for index, trigger in enumerate(definition.triggers):
        yield from _trigger_faults(definition, trigger, f"triggers[{index}]")
    for use in definition.uses:
        yield from _use_faults(definition, use, f"uses.{use.id}")
    for deal in getattr(definition, "deals", ()):
        yield from _effect_faults(definition, deal.effects, f"deals.{deal.id}.effects")
    for key in ("effects", "power", "bad", "enter"):
        yield from _effect_faults(definition, getattr(definition, key, ()), key)
    for index, entry in enumerate(definition.options):
        if entry.change and not all(type(value) is int for value in entry.changes().values()):
            yield BadInput("pack.only-numbers-change"), f"options[{index}].change"
    if getattr(definition, "when", None) == ():
        yield BadInput("pack.no-when"), "when"
    if isinstance(definition, Item):
        yield from _item_faults(definition, identities)
    if isinstance(definition, Ability):
        yield from _ability_faults(definition)


def _item_faults(item: Item, identities: Mapping[str, str]) -> Faults:
    if item.slot is None:
        for name in (*MODIFIERS, "conditional", "big"):
            if getattr(item, name) and (name == "big" or not is_lasting(item)):
                yield BadInput("pack.needs-slot"), name.replace("_", "-")
    else:
        for name, is_set in (
            ("effects", item.effects),
            ("once", not item.once),
            ("when", item.when != "any"),
            ("if", item.if_),
        ):
            if is_set:
                yield BadInput("pack.has-slot"), name
    if item.only is not None and item.only not in identities:
        error = BadInput("pack.no-identity", id=item.only).suggest(item.only, identities)
        negated, _, name = item.only.rpartition(" ")
        if negated in ("not", "no") or (not error.suggestion and name in ("male", "female")):
            error.suggestion = f'only-if = "self.tags {"lacks" if negated else "has"} {name}"'
        yield error, "only"


def _ability_faults(ability: Ability) -> Faults:
    if ability.kind != "class" and (ability.power or ability.power_uses != 1):
        yield BadInput("pack.not-a-class"), "power" if ability.power else "power-uses"


def _conditional_faults(card: Definition, identities: Mapping[str, str]) -> Faults:
    for index, conditional in enumerate(card.conditional):
        for kind, reason, named in (
            ("race", "pack.no-race", conditional.race),
            ("class", "pack.no-class", conditional.class_),
        ):
            if named is not None and identities.get(named) != kind:
                known = (name for name, its_kind in identities.items() if its_kind == kind)
                error = BadInput(reason, id=named).suggest(named, known)
                if named in identities:
                    error.suggestion = f'{identities[named]} = "{named}"'
                yield error, f"conditional[{index}].{kind}"
        if conditional.min_level > conditional.max_level:
            yield BadInput("pack.no-level"), f"conditional[{index}].min-level"


def _trigger_faults(definition: Definition, trigger: Trigger, key: str) -> Faults:
    if trigger.on == "drawn" and not isinstance(definition, Item | Ability | MonsterCard):
        yield BadInput("pack.never-drawn"), f"{key}.on"
    if trigger.what != "card" and trigger.on != "discard":
        yield BadInput("pack.only-at-discard"), f"{key}.what"
    if trigger.on == "drawn" and trigger.whose != "self":
        yield BadInput("pack.only-the-drawer"), f"{key}.whose"
    yield from _effect_faults(definition, trigger.effects, f"{key}.effects")


def _use_faults(definition: Definition, use: CardUse, key: str) -> Faults:
    if len([*fx.within(use.cost)]) > limits.COSTS:
        yield BadInput("pack.long-cost", limit=limits.COSTS), f"{key}.cost"
    if use.when == ():
        yield BadInput("pack.no-when"), f"{key}.when"
    losses = [effect for effect in fx.within(use.cost) if isinstance(effect, fx.Lose | fx.DiscardThis)]
    if len(losses) > 1 and any(getattr(effect, "total", 0) for effect in losses):
        yield BadInput("pack.total-and-more"), f"{key}.cost"
    for index, top in enumerate(use.cost):
        for effect in fx.within([top]):
            if (
                not traits(effect).is_cost
                or effect.who not in ("self", "target")
                or getattr(effect, "by", None)
            ):
                yield BadInput("pack.not-a-cost"), f"{key}.cost[{index}]"
            if traits(effect).signed and traits(effect).favour == "helps":
                yield BadInput("pack.cost-gives"), f"{key}.cost[{index}].n"
    yield from _effect_faults(definition, use.cost, f"{key}.cost")
    yield from _effect_faults(definition, use.effects, f"{key}.effects")


def _effect_faults(definition: Definition, effects: fx.Effects, key: str) -> Faults:
    for index, effect in enumerate(effects):
        here = f"{key}[{index}]"
        for error, name in _own_faults(effect):
            yield error, f"{here}.{name}"
        if type(effect) is fx.Attach and not (
            key == "effects"
            and getattr(definition, "once", True)
            and effect.who == "target"
            and not effect.if_
        ):
            yield BadInput("pack.attach-astray"), f"{here}.do"
        yield from _effect_faults(definition, effect.else_, f"{here}.else")
        rows = "table" if type(effect) is fx.RollTable else "between"
        for row, inner in fx.rows_of(effect).items():
            yield from _effect_faults(definition, inner, f"{here}.{rows}.{row}")


def _own_faults(effect: fx.Effect) -> Faults:
    n = getattr(effect, "n", None)
    if effect.targets and effect.who in fx.ONE:
        yield BadInput("pack.one-target", who=effect.who), "targets"
    total: int | str = getattr(effect, "total", 0)
    if total in ("d6", "all"):
        yield BadInput("pack.n-or-total"), "total"
    if effect.per in fx.TAKEN and not isinstance(n, int):
        yield BadInput("pack.per-needs-n"), "per"
    if getattr(effect, "up_to", False) and (
        type(effect) is fx.Attach or getattr(effect, "pick", None) in ("random", "latest")
    ):
        yield BadInput("pack.nobody-picks"), "up-to"
    if effect.per and (total or not n or str(n).endswith("all")):
        yield BadInput("pack.per-needs-n"), "per"
    if total and (n != 1 or getattr(effect, "what", None) == "gold"):
        yield BadInput("pack.n-or-total"), "total"
    if type(effect) is fx.Attach and (n != 1 or effect.total or effect.per):
        yield BadInput("pack.attaches-to-one"), "do"
    if type(effect) is fx.Attach and effect.pick and effect.from_ == "any":
        yield BadInput("pack.ranks-the-table"), "pick"
    if type(effect) is fx.SetDie and n is not None and effect.to is not None:
        yield BadInput("pack.n-or-to"), "do"
    if type(effect) is fx.Levels and (effect.n is None) == (effect.to is None):
        yield BadInput("pack.n-or-to"), "do"
    if type(effect) is fx.Retag and not (effect.add or effect.remove):
        yield MissingKey("pack.missing-key", name="add"), "do"
    if type(effect) is fx.ChooseRow:
        if not effect.between:
            yield BadInput("pack.no-rows"), "between"
        # A row may have a reserved word for its name, since nothing else can be meant there.
        for row in (row for row in effect.between if not is_id(row) and not row.isalpha()):
            yield BadInput("pack.bad-id", limit=limits.ID_LENGTH), f"between.{row}"
    if type(effect) is fx.RollTable:
        taken: set[int] = set()
        for row in effect.table:
            if not re.fullmatch("[1-6](-[1-6])?", row) or not fx.faces(row):
                yield BadInput("pack.not-faces"), f"table.{row}"
            if overlap := taken.intersection(fx.faces(row)):
                yield BadInput("pack.rows-overlap", face=min(overlap)), f"table.{row}"
            taken.update(fx.faces(row))
