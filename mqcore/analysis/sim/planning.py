"""From the words of `mq sim` to the parts of a plan. Every mistake in them is found before a game starts."""

import os
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout

from msgspec.structs import replace

from mqcore.analysis.sim.origin import Origin
from mqcore.analysis.sim.plan import Comparison, Variant
from mqcore.analysis.sim.variants import as_played, named_by_pack, parse_variants, swept
from mqcore.bots.bot import Bot
from mqcore.bots.lookup import BUILT_IN, find_bot
from mqcore.game.lineup import Lineup, lineup, seat_bots
from mqcore.model.errors import BadInput
from mqcore.model.options import DEFAULT_RULESET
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
    variants, cards = _with_pack(origin, rules, settings, pack)
    asked: dict[Comparison, bool] = {
        "rules": len(variants) > 1,
        "sweep": sweep is not None,
        "packs": versus_pack is not None,
    }
    if sum(asked.values()) > 1:
        raise BadInput("sim.one-comparison")
    if versus_pack is not None:
        others, other_cards = _with_pack(origin, rules, settings, versus_pack)
        return named_by_pack(variants + others), (cards, other_cards), "packs"
    if sweep is not None:
        variants = swept(variants[0], sweep)
    return variants, (cards,) * len(variants), next(filter(asked.get, asked), None)


def _with_pack(
    origin: Origin | None, rules: str | None, settings: Sequence[str], source: Source | None
) -> tuple[tuple[Variant, ...], Pack]:
    if origin is None:
        source = CORE if source is None else os.fspath(source)
        pack = load_pack(source)
        variants = parse_variants(DEFAULT_RULESET if rules is None else rules, settings, pack)
        return tuple(replace(each, pack=encodable(source)) for each in variants), pack
    if source is not None:
        raise BadInput("sim.from-pack")
    state = origin.state
    variants = (as_played(state, settings),) if rules is None else parse_variants(rules, settings, state.pack)
    return variants, state.pack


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
