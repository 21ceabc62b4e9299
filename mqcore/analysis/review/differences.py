"""Why one action is better than another: the odds of the fight after each, and what else differs."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import fmean
from typing import Final

from mqcore.analysis.review.facts import What
from mqcore.analysis.review.jobs import Job
from mqcore.analysis.review.rollouts import Trial, gain_of, shapes_the_turn
from mqcore.model.actions import Action, Ask
from mqcore.model.choices import Plea
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import TOP_LEVEL, Seat

CHANCES: Final[tuple[What, ...]] = ("game", "death", "fight")
_SOLVED: Final[tuple[What, ...]] = ("death", "fight")
_LEAST: Final[Mapping[What, float]] = {
    **dict.fromkeys(CHANCES, 0.05),
    "kills": 0.2,
    "level": 0.2,
    "bonus": 0.5,
    "cards": 0.4,
    "health": 0.4,
    "gold": 100,
    "way": 0.5,
}
"""A smaller difference between the trials' means is not worth telling, nor twice that in what a rival has."""
_ERRORS: Final = 3
"""Standard errors to spare. Dozens of things are compared, and with two, one would often differ by luck."""
_MOST_TOLD: Final = 5


class Figure(Value, frozen=True):
    value: float
    exact: Fraction | None = None
    """With the seat's best play for that one aim, if nobody helps or steps in. None for the trials' mean."""


class Difference(Value, frozen=True):
    what: What
    seat: Seat
    played: Figure
    better: Figure


ExactOdds = dict[tuple[What, Action], Fraction]


def is_fighting(seen: State, seat: Seat) -> bool:
    """Or is being asked to."""
    is_asked = isinstance(seen.choice, Plea) and seen.choice.seat == seat
    return seen.fight is not None and (is_asked or seat in seen.fight.munchkins)


def exact_odds(seen: State, seat: Seat, actions: Sequence[Action], effort: float) -> ExactOdds:
    """The risk of `death` and the chance of the `fight` after each action, where they can be worked out."""
    return {key: odds for job in _solving(seen, seat, actions, effort) for key, odds in job().items()}


def solving_pair(seen: State, played: Action, better: Action, effort: float) -> list[Job[ExactOdds]]:
    """For `differences`. An exact figure is never set beside an estimate, which supposes other play."""
    pair = played, better
    return [] if Ask in map(type, pair) else _solving(seen, played.seat, pair, effort)


def _solving(seen: State, seat: Seat, actions: Sequence[Action], effort: float) -> list[Job[ExactOdds]]:
    # To ask is worth nothing where nobody helps, so only the trials show what it does.
    first = [action for action in actions if type(action) is not Ask]
    if not (first and is_fighting(seen, seat)):
        return []
    return [Job(_solved, seen, seat, what, first, effort) for what in _SOLVED]


def _solved(seen: State, seat: Seat, what: What, first: Sequence[Action], effort: float) -> ExactOdds:
    # It is slow to load, and many reviews have no mistake in a fight.
    from mqcore.whatif.solve.solving import solve_state

    goal = "win" if what == "fight" else "survive"
    return {
        (what, rated.action): rated.chance if what == "fight" else 1 - rated.chance
        for rated in solve_state(seen, seat=seat, goal=goal, effort=effort, first=first).actions
        if rated.action and rated.chance is not None
    }


def figure(what: What, seat: Seat, trials: Sequence[Trial], exact: Fraction | None = None) -> Figure:
    value = fmean([trial.facts[what, seat] for trial in trials]) if exact is None else float(exact)
    return Figure(round(value, 4), exact)


def _bears_on(played: Action, seen: State, what: What, seat: Seat) -> bool:
    if what == "way":
        return seat == played.seat and shapes_the_turn(played) and seen.player(seat).level + 1 >= TOP_LEVEL
    # A rival who helps wins the same fight, and what that brought them is told instead.
    is_shared = what == "kills" or (what == "fight" and is_fighting(seen, played.seat))
    return seat == played.seat or not is_shared


def differences(
    seen: State, played: Action, better: Action, trials: Mapping[Action, Sequence[Trial]], odds: ExactOdds
) -> tuple[Difference, ...]:
    """The few that tell most, of those that are not the luck of the trials: the chooser's own first."""
    chooser, pair = played.seat, (played, better)
    found: dict[Difference, float] = {}
    for seat in seen.seats:
        for what, own_least in _LEAST.items():
            least = own_least if seat == chooser or what in CHANCES else 2 * own_least
            if not _bears_on(played, seen, what, seat):
                continue
            exact = [odds.get((what, action)) if seat == chooser else None for action in pair]
            if None in exact or exact[0] == exact[1]:
                gain = gain_of(*[[trial.facts[what, seat] for trial in trials[action]] for action in pair])
                if abs(gain.mean) >= max(least, _ERRORS * gain.error):
                    exact = [None, None]
                elif None in exact or what != "fight":
                    continue  # Equal odds in the fight are told: they are why a card was wasted on it.
            one, other = (
                figure(what, seat, trials[action], known) for action, known in zip(pair, exact, strict=True)
            )
            found[Difference(what, seat, one, other)] = abs(one.value - other.value) / least
    told = sorted(found, key=lambda fact: (fact.what not in CHANCES, fact.seat != chooser, -found[fact]))
    return tuple(sorted(told[:_MOST_TOLD], key=lambda fact: (fact.seat != chooser, [*found].index(fact))))
