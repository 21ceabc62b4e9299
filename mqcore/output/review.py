"""The JSON of `mq review`."""

from msgspec.structs import asdict

from mqcore.analysis.review.differences import Figure
from mqcore.analysis.review.mistakes import Mistake
from mqcore.analysis.review.review import Ranking, Review
from mqcore.notation.actions import format_action
from mqcore.output.state import Json


def as_data(review: Review) -> Json:
    return {
        "result": asdict(review.result),
        "judged": review.seats,
        "unjudged": [{"seat": seat, "why": why} for seat, why in review.unjudged.items()],
        "chances": [{"seq": each.seq, **each.chances} for each in review.chances],
        "turning_points": [
            {
                name: getattr(each, name)
                for name in ("seq", "turn", "seat", "change", "luck", "choice", "chance")
            }
            for each in review.turning_points
        ],
        "mistakes": [*map(_mistake, review.mistakes)],
        "habits": [
            {
                "seat": each.seat,
                "times": len(each.turns),
                "loss": each.loss,
                "worst": each.worst and _mistake(each.worst),
            }
            for each in review.habits
        ],
    }


def _mistake(mistake: Mistake) -> Json:
    played, better = format_action(mistake.played), format_action(mistake.better)
    return {
        "seq": mistake.seq,
        "seat": mistake.seat,
        "played": played,
        "better": better,
        "loss": mistake.loss,
        "played_chance": mistake.played_chance,
        "better_chance": mistake.better_chance,
        "differences": [
            {
                "what": fact.what,
                "seat": fact.seat,
                "played": _figure(fact.played),
                "better": _figure(fact.better),
            }
            for fact in mistake.differences
        ],
    }


def _figure(figure: Figure) -> Json:
    return {"value": figure.value, "exact": None if figure.exact is None else str(figure.exact)}


def ranking_json(ranking: Ranking) -> Json:
    return {
        "seq": ranking.state.seq,
        "seat": ranking.seat,
        "hint": ranking.hint and format_action(ranking.hint),
        "actions": [
            {
                "action": format_action(each.action),
                "chance": each.chance,
                "loss": each.loss,
                "margin": each.margin,
                "group": each.group,
                "riskier": each.riskier,
                "death": each.death and _figure(each.death),
                "fight": each.fight and _figure(each.fight),
            }
            for each in ranking.actions
        ],
    }
