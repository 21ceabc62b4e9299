"""A run as data: a CSV row for each game, and the statistics as JSON. Neither depends on the language."""

import csv
import io
from collections.abc import Iterable
from typing import Final

from msgspec.structs import astuple

from mqcore.analysis.sim.counts import Counts
from mqcore.analysis.sim.games import GameResult
from mqcore.analysis.sim.results import (
    CardEffect,
    Difference,
    Estimate,
    RulesetResults,
    SeatOrder,
    Simulation,
)
from mqcore.bots.lineup import lineup_text
from mqcore.output.cells import no_formula
from mqcore.text.errors import explain
from mqcore.text.names import translated

_COLUMNS: Final = (
    "game", "seed", "players", "rules", "set", "bot", "outcome", "winners", *Counts.__struct_fields__, "error"
)  # fmt: skip


def csv_header(with_pack: bool = False, conditions: Iterable[str] = ()) -> str:
    """Only where packs are compared does a column say which."""
    return _csv_line((*_COLUMNS, *(["pack"] if with_pack else []), *conditions))


def csv_row(game: GameResult, with_pack: bool = False) -> str:
    """The columns from `seed` to `bot` are named for the flags of `mq new` and `mq auto` that take them."""
    return _csv_line(
        (
            game.number,
            game.seed,
            len(game.bots),
            game.variant.ruleset,
            " ".join(game.variant.settings),
            lineup_text(game.bots),
            game.outcome,
            " ".join(game.winners),
            *astuple(game.counts),
            explain(game.error) if game.error else "",
            *([game.variant.pack] if with_pack else []),
            *game.counted.values(),
        )
    )


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(no_formula(str(cell)) for cell in cells)
    return line.getvalue()


def as_data(simulation: Simulation) -> dict[str, object]:
    counted = [
        {
            "condition": each.condition,
            "before": each.before,
            "lacking": [{"pack": pack, "name": name} for pack, name in each.lacking],
        }
        for each in simulation.counted
    ]
    return {
        "seed": simulation.seed,
        "bots": dict(zip(simulation.seats, simulation.bots, strict=True)),
        "games": simulation.games,
        "played": simulation.played,
        "partial": simulation.partial,
        "rotated": simulation.rotated,
        "from": simulation.origin and dict(zip(("log", "seq"), simulation.origin, strict=True)),
        **({"counted": counted} if counted else {}),
        "rulesets": [_ruleset(findings) for findings in simulation.rulesets],
        "differences": _differences(simulation.differences) or None,
        "unchanged": simulation.unchanged,
        "failed": simulation.failed,
        "failures": [
            {"game": game.number, "seed": game.seed, "name": game.variant.name, "error": explain(game.error)}
            for game in simulation.failures
            if game.error
        ],
    }


def _ruleset(findings: RulesetResults) -> dict[str, object]:
    variant, order = findings.variant, findings.seat_order
    data: dict[str, object] = {
        "name": variant.name,
        "ruleset": variant.ruleset,
        "set": variant.settings,
        "changes": variant.options.unlike(variant.ruleset),
        "house_rules": [rule.id for rule in variant.house],
        "pack": variant.pack,
        "pack_name": translated(variant.pack_name, "en") or None,
        "measures": {each.measure: _interval(each) for each in findings.estimates},
        "acted": {
            rule: _interval(each) | {"uncounted": each.uncounted} for rule, each in findings.acted.items()
        },
        "lengths": [{"turns": turns, "games": games} for turns, games in findings.lengths],
        "seat_order": order
        and {"fair": order.fair, "best": order.best, "worst": order.worst} | _interval(order),
    }
    if findings.shares is not None:
        data["shares"] = {bot: _interval(share) for bot, share in findings.shares.items()}
    if findings.cards is not None:
        data["cards"] = [
            {"card": each.card} | _interval(each) | {"draws": each.draws, "stands_out": each.stands_out}
            for each in findings.cards
        ]
    if findings.against_first is not None:
        data["against_first"] = _differences(findings.against_first)
    return data


def _differences(differences: Iterable[Difference]) -> dict[str, object]:
    return {each.measure: _interval(each) | {"within_noise": each.within_noise} for each in differences}


def _interval(estimate: Estimate | SeatOrder | CardEffect) -> dict[str, object]:
    """Rounded, since machines may differ in a float's last bit."""
    figures = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    if isinstance(estimate, Difference | SeatOrder | CardEffect):
        figures["could_miss"] = estimate.could_miss
    return {name: None if figure is None else round(figure, 6) for name, figure in figures.items()}
