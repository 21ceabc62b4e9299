"""Which choices were clearly worse than another, on what their seat knew."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import Final, NamedTuple

from mqcore.analysis.review.differences import Difference, ExactOdds, differences, solving_pair
from mqcore.analysis.review.jobs import Crew, Job, crew_of
from mqcore.analysis.review.rollouts import mean_chance, shapes_the_turn, standard_error
from mqcore.analysis.review.suspects import LEAST_LOSS, Suspect, first_look
from mqcore.model.actions import StoredAction
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.views.state import view

Rounds = tuple[tuple[int, int], ...]
"""How many of a seat's doubtful choices go on to each further round, and how often each has then been tried.

Trials stop early only for a choice that is dropped. Stopping on a loss that looks sure would favour lucky
trials, so every loss that is told has had the last round's number.
"""

_LATER_ROUNDS: Final[Rounds] = ((16, 12), (6, 60))
_HABIT_ROUNDS: Final[Rounds] = ((10, 4), (5, 8), (3, 14), (2, 24), (2, 40))
_HABIT: Final = 5
"""A seat that spends its Move unlike the expert this often has a style of its own, and is told so once."""
_MISSED_WIN: Final = 0.2
"""Such a choice is still a mistake by itself if it plainly costs so much, which only missing a win can."""
_MOST_MISSED_WINS: Final = 3
_EFFORT: Final = 0.1
"""For the exact odds of each mistake in a fight."""
_WORTH_A_WORKER: Final = 40
"""So many choices take about as long to judge as a worker takes to start, where it cannot be forked."""
_AFTER_FIRST_LOOKS: Final = 0.4
_AFTER_TRIALS: Final = 0.95
"""How much of the work is usually done by then."""


class Mistake(Value, frozen=True):
    seq: int
    """Of the event that records the action."""
    turn: int
    seat: Seat
    played: StoredAction
    better: StoredAction
    loss: float
    """The chance of winning that it gave up."""
    played_chance: float
    better_chance: float
    """Of winning the game, after each of the two actions."""
    differences: tuple[Difference, ...]


class Habit(Value, frozen=True):
    """Of spending Move, or leaving it, less well than the expert."""

    seat: Seat
    turns: tuple[int, ...]
    """One for each time."""
    loss: float
    """On average, or 0 if the trials cannot tell it from that."""
    worst: Mistake | None = None
    """The costliest time, if any one of them is sure."""

    def loss_in(self, turn: int) -> float:
        usual = self.loss * self.turns.count(turn)
        return usual - self.loss + self.worst.loss if self.worst and self.worst.turn == turn else usual


class Faults(NamedTuple):
    mistakes: list[Mistake]
    habits: list[Habit]


def faults_in(
    choices: Sequence[tuple[State, StoredAction]], seats: Sequence[Seat], on_progress: Callable[[float], None]
) -> Faults:
    """Each seat's suspects are tried more often, and the mildest dropped, until those left are sure."""
    choices = [(state, action) for state, action in choices if action.seat in seats]
    with crew_of(len(choices) // _WORTH_A_WORKER, on_progress) as crew:
        # The longest jobs go first, so that no core waits for the last. Here they are those by the Boss.
        looks = crew.do([Job(first_look, *choice) for choice in choices[::-1]], _AFTER_FIRST_LOOKS)[::-1]
        suspects = [Suspect(*choice, look) for choice, look in zip(choices, looks, strict=True) if look]
        sieves = [_Sieve([each for each in suspects if each.played.seat == seat]) for seat in seats]
        _sift(sieves, crew)
        told = _as_mistakes([each for sieve in sieves for each in sieve.sure() + sieve.worst()], crew)
    on_progress(1)
    return Faults(
        [told[suspect] for sieve in sieves for suspect in sieve.sure()],
        [habit for sieve in sieves if (habit := sieve.habit(told))],
    )


class _Sieve:
    """One seat's suspects."""

    def __init__(self, suspects: Sequence[Suspect]) -> None:
        habitual = [suspect for suspect in suspects if shapes_the_turn(suspect.played)]
        self._habitual = habitual if len(habitual) >= _HABIT else []
        self._singles = [suspect for suspect in suspects if suspect not in self._habitual]
        self._times = self._habitual
        """Those of the habit that are still in question."""

    def next_round(self, number: int) -> list[tuple[Suspect, int]]:
        """Drops some, and gives the others, each with how often it is to have been tried."""
        due: list[tuple[Suspect, int]] = []
        if number < len(_LATER_ROUNDS):
            kept, count = _LATER_ROUNDS[number]
            self._singles = _costliest(self._singles, -1)[:kept]
            due += [(suspect, count) for suspect in self._singles]
        if number < len(_HABIT_ROUNDS):
            kept, count = _HABIT_ROUNDS[number]
            times = _costliest(self._times, -1)
            # The first looks are too few to give their own error.
            self._times = _contenders(times, kept) if number else times[:kept]
            due += [(suspect, count) for suspect in self._times]
        return [(suspect, count) for suspect, count in due if count > suspect.count]

    def sure(self) -> list[Suspect]:
        """The mistakes, once the rounds are over."""
        missed_wins = [suspect for suspect in _costliest(self._times, 2) if _is_missed_win(suspect)]
        return _costliest(self._singles, 2) + missed_wins

    def worst(self) -> list[Suspect]:
        """The habit's costliest time, if any is sure."""
        return [suspect for suspect in _costliest(self._times, 2) if not _is_missed_win(suspect)][:1]

    def habit(self, told: Mapping[Suspect, Mistake]) -> Habit | None:
        """It goes by the first looks, since only those that looked worst were tried again."""
        sure, worst = self.sure(), self.worst()
        suspects = [suspect for suspect in self._habitual if suspect not in sure]
        losses = [suspect.first_loss for suspect in suspects]
        is_sure = len(losses) >= _HABIT and fmean(losses) > max(2 * standard_error(losses), LEAST_LOSS)
        if not (is_sure or worst):
            return None
        turns = tuple([suspect.state.turn.number for suspect in suspects])
        loss = round(fmean(losses), 4) if is_sure else 0.0
        return Habit(suspects[0].played.seat, turns, loss, told[worst[0]] if worst else None)


def _costliest(suspects: Sequence[Suspect], errors: int) -> list[Suspect]:
    """Those that are sure with so many standard errors to spare, the costliest first."""
    return sorted([each for each in suspects if each.is_sure(errors)], key=lambda each: -each.loss.mean)


def _is_missed_win(suspect: Suspect, errors: int = 0) -> bool:
    return suspect.plain.mean - errors * suspect.plain.error >= _MISSED_WIN


def _contenders(times: Sequence[Suspect], kept: int) -> list[Suspect]:
    """Of a habit, only missed wins and the costliest time are told. These may yet turn out to be either."""
    times = [each for each in times if each.could_be_sure(_HABIT_ROUNDS[-1][1])]
    wins = [each for each in times if _is_missed_win(each, -1)][:_MOST_MISSED_WINS]
    others = [each for each in times if each not in wins]
    to_beat = max([each.loss.mean for each in others if each.is_sure(2)], default=0)
    rivals = [each for each in others if each.loss.mean + each.loss.error >= to_beat]
    return wins + rivals[: max(1, kept - len(wins))]


def _sift(sieves: Sequence[_Sieve], crew: Crew) -> None:
    """All seats go through a round together, so that there is work for every core."""
    rounds = max(len(_LATER_ROUNDS), len(_HABIT_ROUNDS))
    for number in range(rounds):
        due = [each for sieve in sieves for each in sieve.next_round(number)]
        due.sort(key=lambda each: each[0].count - each[1])  # The longest first.
        until = _AFTER_FIRST_LOOKS + (_AFTER_TRIALS - _AFTER_FIRST_LOOKS) * (number + 1) / rounds
        looks = crew.do([suspect.further_look(count) for suspect, count in due], until)
        for (suspect, _), look in zip(due, looks, strict=True):
            suspect.weigh(look)


def _as_mistakes(suspects: Sequence[Suspect], crew: Crew) -> dict[Suspect, Mistake]:
    seen = {each: view(each.state, each.played.seat) for each in suspects}
    jobs = {job: each for each in seen for job in solving_pair(seen[each], each.played, each.better, _EFFORT)}
    odds: dict[Suspect, ExactOdds] = {each: {} for each in suspects}
    for each, found in zip(jobs.values(), crew.do(list(jobs), 1), strict=True):
        odds[each] |= found
    return {each: _as_mistake(each, seen[each], odds[each]) for each in suspects}


def _as_mistake(suspect: Suspect, seen: State, odds: ExactOdds) -> Mistake:
    state, played, better, trials = suspect.state, suspect.played, suspect.better, suspect.trials
    lower, higher = mean_chance(trials[played]), mean_chance(trials[better])
    why = differences(seen, played, better, trials, odds)
    loss = round(higher - lower, 4)
    return Mistake(state.seq + 1, state.turn.number, played.seat, played, better, loss, lower, higher, why)
