"""The chance of a plan that is followed to the letter."""

from fractions import Fraction

from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.rules.engine.decide import advance
from mqcore.rules.strength import lead, ties_win
from mqcore.whatif.solve.plan import Short
from tests.solve.plain import bare, ways

PURPOSES = {ev.PowerRolled: "power", ev.DieRolled: "card", ev.FleeRolled: "flee", ev.RoomSearched: "search"}


class Follower:
    """Where the plan says no more, the plain search plays on."""

    def __init__(self, search, plan):
        self.search, self.rounds = search, [stage.line for stage in plan for _ in stage.healths]

    def round(self, position, number):
        best = self.search.value(position)
        if not best or number == len(self.rounds) or self.careless(position) == best:
            return best
        return self.line(position, self.rounds[number], number)

    def careless(self, position):
        """The plan is over, and any choice that is left is made as badly as can be."""
        state = position[0]
        if (result := self.search.result(*position)) is not None or not state.choice:
            return result or Fraction(0)
        return min(
            sum(
                chance * self.careless(self.search.after(position, way))
                for chance, way in ways(state, action)
            )
            for action in self.search.offers(position, state.waiting)
        )

    def with_base(self, position, line):
        """A plan leaves out the choice of a new monster's base, where it makes no difference."""
        state, past = position
        is_told = isinstance(line.steps[0].action, act.Choose) and line.steps[0].action.answer in state.seats
        if getattr(state.choice, "about", None) != "base" or is_told:
            return position
        return bare(advance(state, act.Choose(state.waiting, state.choice.answers[-1])).state), past

    def line(self, position, line, number):
        if (result := self.search.result(*position)) is not None:
            return result
        if not line.steps:
            return self.search.value(position) if line.is_cut else Fraction(0)
        (state, past), (step, *rest), total = self.with_base(position, line), line.steps, Fraction(0)
        for chance, decision in ways(state, aimed(state, step)):
            after, events = decision.state, decision.events
            reached = self.search.after((state, past), decision)
            if rest or line.is_cut:
                total += chance * self.line(reached, line._replace(steps=tuple(rest)), number)
            elif line.forks:
                then = next(then for cue, then in line.forks if fits(cue, after, events))
                total += chance * self.line(reached, then, number)
            elif isinstance(step.action, act.Resolve | act.Flee):
                total += chance * self.round(reached, number + 1)
            else:
                total += chance * self.careless(reached)
        return total


def best_turning(state, whose=None):
    """What it gains, whose die it is, and the face."""
    return max(
        (6 - throw.dice[0], throw.who, 6) if throw.who in state.seats else (throw.dice[0] - 1, throw.who, 1)
        for throw in state.fight.throws
        if throw.dice and whose in (None, throw.who)
    )


def aimed(state, step):
    if not step.turns_best:
        return step.action
    _, who, face = best_turning(state)
    return replace(step.action, target=who, to=face)


def rolled_for(purpose, events):
    """The faces as they fell, before any card changed them."""
    for event in events:
        if isinstance(event, ev.DiceRolled) and purpose == "fight":
            yield from (die for throw in event.munchkins + event.monsters for die in throw.dice)
        elif isinstance(event, ev.DieCast):
            yield from [event.die] if event.on == f"{purpose}-roll" else ()
        elif PURPOSES.get(type(event)) == purpose and not getattr(event, "cast", False):
            yield event.die


def fits(cue, state, events):
    if not isinstance(cue, Short):
        return cue is None or any(die in cue.faces for die in rolled_for(cue.purpose, events))
    short = 1 - ties_win(state)[0] - lead(state)
    turned = short if cue.turned == (None, None) else short - best_turning(state, cue.whose)[0]
    return all(
        (least is None or least <= n) and (most is None or n <= most)
        for n, (least, most) in ((short, cue.now), (turned, cue.turned))
    )
