"""From the words of `mq sim` to the parts of a plan. Every mistake in them is found before a game starts."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from msgspec.structs import replace

from mqcore.analysis.sim.origin import Origin
from mqcore.analysis.sim.plan import Comparison, Variant
from mqcore.analysis.sim.variants import named_by_pack, parse_variants, refuse_twins
from mqcore.bots.bot import Bot
from mqcore.bots.lineup import Lineup, lineup, seat_bots
from mqcore.bots.lookup import BUILT_IN, find_bot
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.words import Seat
from mqcore.storage.files.reading import STDIN, Source
from mqcore.storage.files.writing import encodable
from mqcore.storage.packs.load import CORE, load_pack


def plan_variants(
    origin: Origin | None,
    rules: str | None,
    settings: Sequence[str],
    sweep: str | None,
    pack: Source | None,
    versus_pack: Source | None,
) -> tuple[tuple[Variant, ...], tuple[Pack, ...], Comparison | None]:
    """The variants, the pack of each, and what they differ in."""
    if pack == versus_pack == STDIN:
        raise BadInput("sim.two-piped")
    variants, cards = _with_pack(origin, rules, settings, sweep, pack)
    packs = (cards,) * len(variants)
    compares: Comparison | None = "sweep" if sweep is not None else "rules" if len(variants) > 1 else None
    if versus_pack is not None:
        if compares:
            raise BadInput("sim.one-comparison")
        others, other_cards = _with_pack(origin, rules, settings, None, versus_pack)
        variants, packs, compares = named_by_pack(variants + others), (cards, other_cards), "packs"
    refuse_twins(variants, packs)
    return variants, packs, compares


def _with_pack(
    origin: Origin | None,
    rules: str | None,
    settings: Sequence[str],
    sweep: str | None,
    source: Source | None,
) -> tuple[tuple[Variant, ...], Pack]:
    if origin is None:
        source = CORE if source is None else os.fspath(source)
        pack = load_pack(source, for_new_game=True)
        variants = parse_variants(rules, settings, sweep, pack)
        return tuple(replace(variant, pack=encodable(source)) for variant in variants), pack
    if source is not None:
        raise BadInput("sim.from-pack")
    return parse_variants(rules, settings, sweep, origin.state.pack, origin.state), origin.state.pack


def plan_bots(bots: Lineup, seats: tuple[Seat, ...]) -> tuple[tuple[str, ...], dict[str, Bot]]:
    """The name of each seat's bot, and those that a worker could not find by their names."""
    # A bot's module may print as it is imported.
    with redirect_stdout(sys.stderr):
        if isinstance(bots, str):
            names = tuple(lineup(bots, seats).values())
            for name in names:
                find_bot(name)
            return names, {}
        seated = list(seat_bots(bots, seats, None).values())
    built_in = {path: name for name, path in BUILT_IN.items()}
    functions: dict[str, Bot] = {}
    for bot in seated:
        if bot not in functions.values():
            path = f"{bot.__module__}:{getattr(bot, '__name__', type(bot).__name__)}"
            functions[f"{path}#{len(functions) + 1}" if path in functions else built_in.get(path, path)] = bot
    return tuple(next(name for name in functions if functions[name] == bot) for bot in seated), functions
