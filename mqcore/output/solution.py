"""What `mq solve --json` prints."""

from mqcore.notation.actions import format_action
from mqcore.output.ruling import undecided_record
from mqcore.output.state import Json
from mqcore.text.plan import plan_lines
from mqcore.whatif.solve.solving import Chances, Solution


def solution_record(solution: Solution) -> Json:
    question = solution.question
    return {
        "seq": solution.state.seq,
        "seat": question.seat,
        "goal": str(question.goal),
        "until": question.until,
        "with": question.allies,
        "against": question.rivals,
        "undecided": undecided_record(solution.undecided),
        "exact": solution.exact,
        **_chances(solution),
        "plan": [[start, *forks] for start, forks in plan_lines(solution, "en")],
        "actions": [
            {"action": each.action and format_action(each.action), **_chances(each)}
            for each in solution.actions
        ],
    }


def _chances(chances: Chances) -> Json:
    return {
        "chance": str(chances.low) if chances.exact else None,
        "low": str(chances.low),
        "high": str(chances.high),
    }
