"""A run as data: a CSV row for each game, and the statistics as JSON. Neither depends on the language."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Final

from msgspec.structs import astuple

from mqcore.analysis.sim.games import Counts, GameResult
from mqcore.analysis.sim.results import Estimate, Simulation
from mqcore.game.lineup import lineup_text
from mqcore.text.errors import explain
from mqcore.text.safety import one_line

CSV_HEADER: Final = ",".join(
    (
        "game",
        "seed",
        "players",
        "rules",
        "set",
        "bot",
        "outcome",
        "winners",
        *Counts.__struct_fields__,
        "error",
    )
)

# Where a cell starts, also for a spreadsheet that parts cells at semicolons.
_FORMULA: Final = re.compile(r'(^|;)(?=[\s"]*[=+\-@＝＋－＠])')


def csv_row(game: GameResult) -> str:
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
        )
    )


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(_FORMULA.sub(r"\1'", one_line(str(cell))) for cell in cells)
    return line.getvalue()


def as_data(simulation: Simulation) -> dict[str, object]:
    differences = {
        each.measure: _interval(each) | {"within_noise": each.within_noise} for each in simulation.differences
    }
    return {
        "seed": simulation.seed,
        "bots": dict(zip(simulation.seats, simulation.bots, strict=True)),
        "games": simulation.games,
        "played": simulation.played,
        "partial": simulation.partial,
        "rulesets": [
            {
                "name": findings.variant.name,
                "ruleset": findings.variant.ruleset,
                "set": findings.variant.settings,
                "measures": {each.measure: _interval(each) for each in findings.estimates},
                "lengths": [{"turns": turns, "games": games} for turns, games in findings.lengths],
            }
            for findings in simulation.rulesets
        ],
        "differences": differences or None,
        "failed": simulation.failed,
        "failures": [
            {"game": game.number, "seed": game.seed, "name": game.variant.name, "error": explain(game.error)}
            for game in simulation.failures
            if game.error
        ],
    }


def _interval(estimate: Estimate) -> dict[str, object]:
    """Rounded, since machines may differ in a float's last bit."""
    figures = {"value": estimate.value, "low": estimate.low, "high": estimate.high}
    return {name: None if figure is None else round(figure, 6) for name, figure in figures.items()}
