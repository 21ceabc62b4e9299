"""What a run compares: rulesets, the values of one option, or two packs."""

import os
import re
from collections.abc import Sequence
from itertools import combinations
from typing import Final

from msgspec.structs import replace

from mqcore.analysis.sim.plan import Variant
from mqcore.model.errors import BadInput
from mqcore.model.options import DEFAULT_RULESET, Options
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.notation.options import apply_settings, option_of, other_ruleset, own_options, ruleset_options
from mqcore.notation.words import normalise
from mqcore.rules.setup import opening_options

MOST_SWEPT: Final = 20


def parse_variants(
    rules: str | None, settings: Sequence[str], sweep: str | None, pack: Pack, state: State | None = None
) -> tuple[Variant, ...]:
    """One or two of `NAME+OPTION=VALUE+...`, or the first with each value of the sweep.

    The settings hold for all, and what follows a `+` overrides them. `state` is a position to play on from.
    """
    if rules is None:
        named = [[state.ruleset if state else DEFAULT_RULESET]]
    else:
        # The comma of 1,000 parts no rulesets.
        named = [
            [word.strip() for word in part.split("+")] for part in re.split(r",(?!\d)", normalise(rules))
        ]
    if len(named) > 2:
        raise BadInput("sim.many-rulesets", n=len(named))
    if sweep is not None:
        if len(named) > 1:
            raise BadInput("sim.one-comparison")
        named = [[*named[0], setting] for setting in _swept(sweep)]
    variants = []
    for name, *own in named:
        ruleset, usual = (name, state.options) if state and rules is None else _usual(name, pack, state)
        options = usual
        for layer in (settings, own):
            options = apply_settings(options, layer, pack, under_way=state is not None)
        variants.append(Variant("+".join((name, *own)), ruleset, options, usual, None, pack.name, pack.house))
    for setting in settings:
        if all(option_of(setting) in map(option_of, own) for _, *own in named):
            raise BadInput("sim.set-unused", setting=setting)
    return tuple(variants)


def refuse_twins(variants: Sequence[Variant], packs: Sequence[Pack]) -> None:
    """Two sides that play by the same rules would show no difference, as if one had been looked for."""

    def played(variant: Variant, pack: Pack) -> tuple[object, Pack]:
        options = variant.options
        for entry in (entry for rule in pack.house for entry in rule.options if entry.if_ is None):
            options = replace(options, **entry.changes())
        return options.by_rule(), replace(pack, name=None, text=None, flavour=None, settings=())

    for first, second in combinations(zip(variants, packs, strict=True), 2):
        if played(*first) == played(*second):
            raise BadInput("sim.twins", first=first[0].name, second=second[0].name)


def _usual(name: str, pack: Pack, state: State | None) -> tuple[str, Options]:
    if state:
        return other_ruleset(name, pack, own_options(state.ruleset, state.options, pack))
    ruleset, options = ruleset_options(name, pack)
    return ruleset, opening_options(options, pack)


def _swept(sweep: str) -> list[str]:
    """A setting for each value of `OPTION=A,B,C`."""
    option, equals, listed = (part.strip() for part in normalise(sweep).partition("="))
    values = [value.strip() for value in listed.split(",")]
    if not equals or not all(values) or not 2 <= len(values) <= MOST_SWEPT:
        raise BadInput("sim.sweep", text=sweep, most=MOST_SWEPT)
    if any(re.fullmatch(r"0\d\d", value) for value in values):
        raise BadInput("sim.sweep-thousands", text=sweep)
    return [f"{option}={value}" for value in values]


def named_by_pack(variants: Sequence[Variant]) -> tuple[Variant, ...]:
    """By the files' own names, unless only their folders tell them apart."""
    paths = [variant.pack or "" for variant in variants]
    short = [os.path.basename(path) for path in paths]
    names = short if len(set(short)) == len(set(paths)) else paths
    return tuple(replace(variant, name=name) for variant, name in zip(variants, names, strict=True))
