"""What makes a well-formed definition senseless: a key that its kind ignores, or a name of nothing."""

from collections.abc import Iterator, Mapping

from mqcore.model.cards import MODIFIERS, Ability, Definition, Item, Modifying
from mqcore.model.errors import BadInput


def check(definition: Definition, key: str, identities: Mapping[str, str]) -> None:
    """`identities` gives the kind, `race` or `class`, of each card that may be referred to."""
    for error, name in _faults(definition, identities):
        raise error.at(key=f"{key}.{name}")


def _faults(definition: Definition, identities: Mapping[str, str]) -> Iterator[tuple[BadInput, str]]:
    if isinstance(definition, Modifying):
        yield from _conditional_faults(definition, identities)
    if isinstance(definition, Item):
        yield from _item_faults(definition, identities)
    if isinstance(definition, Ability):
        yield from _ability_faults(definition)


def _item_faults(item: Item, identities: Mapping[str, str]) -> Iterator[tuple[BadInput, str]]:
    if item.slot is None:
        for name in (*MODIFIERS, "conditional", "big"):
            if getattr(item, name):
                yield BadInput("pack.needs-slot"), name.replace("_", "-")
    else:
        for name, is_set in (
            ("effects", item.effects),
            ("once", not item.once),
            ("when", item.when != "any"),
        ):
            if is_set:
                yield BadInput("pack.has-slot"), name
    if item.only is not None and item.only not in identities:
        yield BadInput("pack.no-identity", id=item.only).suggest(item.only, identities), "only"


def _ability_faults(ability: Ability) -> Iterator[tuple[BadInput, str]]:
    if ability.kind != "class" and (ability.power or ability.power_uses != 1):
        yield BadInput("pack.not-a-class"), "power" if ability.power else "power-uses"


def _conditional_faults(card: Modifying, identities: Mapping[str, str]) -> Iterator[tuple[BadInput, str]]:
    for index, conditional in enumerate(card.conditional):
        for kind, reason, named in (
            ("race", "pack.no-race", conditional.race),
            ("class", "pack.no-class", conditional.class_),
        ):
            if named is not None and identities.get(named) != kind:
                known = (name for name, its_kind in identities.items() if its_kind == kind)
                yield BadInput(reason, id=named).suggest(named, known), f"conditional[{index}].{kind}"
        if conditional.min_level > conditional.max_level:
            yield BadInput("pack.no-level"), f"conditional[{index}].min-level"
