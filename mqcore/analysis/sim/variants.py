"""What a run compares: rulesets, the values of one option, or two packs."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import Final

from msgspec.structs import replace

from mqcore.analysis.sim.plan import Variant
from mqcore.model.errors import BadInput
from mqcore.model.options import Options
from mqcore.model.pack import Pack
from mqcore.model.state import State
from mqcore.notation.options import apply_settings, ruleset_options
from mqcore.notation.words import normalise

MOST_SWEPT: Final = 20


def parse_variants(text: str, settings: Iterable[str], pack: Pack | None = None) -> tuple[Variant, ...]:
    """One or two of `NAME+OPTION=VALUE+...`. The settings hold for both, and what follows a `+` overrides."""
    shared = list(settings)
    variants = []
    # The comma of 1,000 parts no rulesets.
    for part in re.split(r",(?!\d)", normalise(text)):
        name, *own = (piece.strip() for piece in part.split("+"))
        ruleset, usual = ruleset_options(name, pack)
        variants.append(_variant("+".join((name, *own)), ruleset, usual, shared + own, pack))
    if len(variants) > 2:
        raise BadInput("sim.many-rulesets", n=len(variants))
    return tuple(variants)


def as_played(state: State, settings: Iterable[str]) -> Variant:
    """The options that a game already has, and the settings over them."""
    return _variant(state.ruleset, state.ruleset, state.options, settings, state.pack)


def swept(base: Variant, sweep: str) -> tuple[Variant, ...]:
    """A variant for each value of `OPTION=A,B,C`."""
    option, equals, listed = (part.strip() for part in normalise(sweep).partition("="))
    values = [value.strip() for value in listed.split(",")]
    if not equals or not all(values) or not 2 <= len(values) <= MOST_SWEPT:
        raise BadInput("sim.sweep", text=sweep, most=MOST_SWEPT)
    if any(re.fullmatch(r"0\d\d", value) for value in values):
        raise BadInput("sim.sweep-thousands", text=sweep)
    return tuple(
        replace(base, name=f"{base.name}+{setting}", options=apply_settings(base.options, [setting]))
        for setting in (f"{option}={value}" for value in values)
    )


def named_by_pack(variants: Sequence[Variant]) -> tuple[Variant, ...]:
    """By the files' own names, unless only their folders tell them apart."""
    paths = [variant.pack or "" for variant in variants]
    short = [os.path.basename(path) for path in paths]
    names = short if len(set(short)) == len(set(paths)) else paths
    return tuple(replace(variant, name=name) for variant, name in zip(variants, names, strict=True))


def _variant(name: str, ruleset: str, usual: Options, settings: Iterable[str], pack: Pack | None) -> Variant:
    return Variant(
        name, ruleset, apply_settings(usual, settings), usual, pack_name=pack.name if pack else None
    )
