"""All that decides a run's games. A worker needs nothing else, and opens no file."""

import re
from collections.abc import Iterable
from hashlib import blake2b

from mqcore.bots.lookup import find_bot
from mqcore.model.errors import BadInput
from mqcore.model.options import RULESETS, Options
from mqcore.model.pack import Pack
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.notation.options import apply_settings, ruleset_options
from mqcore.notation.words import normalise


class Variant(Value, frozen=True):
    """A ruleset, with any options changed."""

    name: str
    """As it was asked for, such as `weber+flee.roll=4`."""
    ruleset: str
    options: Options

    @property
    def settings(self) -> tuple[str, ...]:
        """Each `OPTION=VALUE` that makes these options out of the ruleset's."""
        usual = RULESETS[self.ruleset].by_rule()
        changed = ((rule, value) for rule, value in self.options.by_rule().items() if value != usual[rule])
        return tuple(f"{rule}={str(value).lower()}" for rule, value in changed)


class Plan(Value, frozen=True):
    seed: str
    seats: tuple[Seat, ...]
    bots: tuple[str, ...]
    """A name for each seat."""
    variants: tuple[Variant, ...]
    pack: Pack


def parse_variants(text: str, settings: Iterable[str]) -> tuple[Variant, ...]:
    """One or two of `NAME+OPTION=VALUE+...`. The settings hold for both, and what follows a `+` overrides."""
    shared = list(settings)
    variants = []
    # The comma of 1,000 parts no rulesets.
    for part in re.split(r",(?!\d)", normalise(text)):
        name, *own = (piece.strip() for piece in part.split("+"))
        ruleset, options = ruleset_options(name)
        variants.append(Variant("+".join((name, *own)), ruleset, apply_settings(options, shared + own)))
    if len(variants) > 2:
        raise BadInput("sim.many-rulesets", n=len(variants))
    return tuple(variants)


def check_bots(names: Iterable[str]) -> None:
    """A misspelt name is reported once, before any worker starts."""
    for name in names:
        find_bot(name)


def game_seed(seed: str, number: int) -> str:
    """The letter in front keeps a spreadsheet from reading it as a number."""
    digest = blake2b(f"{number} {seed}".encode(errors="surrogatepass"), digest_size=8, person=b"mq sim")
    return f"g{digest.hexdigest()}"
