"""The best play in words, said to the seat whose goal it is."""

from collections.abc import Iterator

from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.text.actions import deed
from mqcore.text.names import mention
from mqcore.text.phrases import capital, clauses, listing, phrase
from mqcore.whatif.solve.moves import Rolled
from mqcore.whatif.solve.plan import Fork, Line, Short, Step
from mqcore.whatif.solve.positions import Position
from mqcore.whatif.solve.solving import Solution


def plan_lines(solution: Solution, lang: Lang) -> Iterator[tuple[str, list[str]]]:
    """Each stage: how it starts, and a sentence for each way that its dice can fall."""
    words = _Words(solution, lang)
    for number, (start, line) in enumerate(solution.plan, 1):
        told = words.line(line._replace(forks=())) if not line.forks else words.steps(line)
        if number > 1:
            told = phrase(
                lang, "plan.with-health", n=start.state.player(solution.question.seat).health, then=told
            )
        told = phrase(lang, "plan.sentence", words=capital(told))
        forks = [phrase(lang, "plan.sentence", words=capital(words.fork(fork))) for fork in line.forks]
        yield phrase(lang, "plan.stage", n=number, words=told) if len(solution.plan) > 1 else told, forks


class _Words:
    def __init__(self, solution: Solution, lang: Lang) -> None:
        self._state, self._question, self._lang = solution.state, solution.question, lang
        self._numbers: dict[Position, int] = {stage.start: n for n, stage in enumerate(solution.plan, 1)}

    def line(self, line: Line) -> str:
        lang, told = self._lang, self.steps(line)
        if line.forks:
            return phrase(lang, "plan.forks", steps=told, forks=clauses(map(self.fork, line.forks), lang))
        if line.end is False:
            return phrase(lang, "plan.in-vain", steps=told) if told else phrase(lang, "plan.hopeless")
        if line.end is True:
            return told or phrase(lang, "plan.done")
        number = self._numbers.get(line.end) if line.end else None
        then = phrase(lang, "plan.go-on", n=number) if number else phrase(lang, "plan.ask-again")
        return phrase(lang, "plan.then", first=told, then=then) if told else then

    def steps(self, line: Line) -> str:
        told = ""
        for step in map(self._step, line.steps):
            told = phrase(self._lang, "plan.then", first=told, then=step) if told else step
        return told

    def fork(self, fork: Fork) -> str:
        lang, cue, then = self._lang, fork.cue, self.line(fork.line)
        if cue is None:
            return phrase(lang, "plan.otherwise", then=then)
        return phrase(
            lang, "plan.if", cue=self._rolled(cue) if isinstance(cue, Rolled) else self._short(cue), then=then
        )

    def _step(self, step: Step) -> str:
        (action, turns_best), state, lang = step, self._state, self._lang
        if type(action) is act.UsePower:
            key = "power-to" if action.to else "power-on" if action.target else "power"
            target = mention(action.target or action.seat, state, lang)
            told = phrase(lang, f"plan.{key}", target=target, to=action.to)
        else:
            told = deed(action, state, lang)
        told = phrase(lang, "plan.turns-best", deed=told) if turns_best else told
        if action.seat == self._question.seat:
            return told
        key = "plan.ally" if self._question.is_for(action.seat) else "plan.other"
        return phrase(lang, key, seat=mention(action.seat, state, lang), deed=told)

    def _rolled(self, cue: Rolled) -> str:
        if cue.purpose in ("power", "flee"):
            return phrase(self._lang, f"plan.{cue.purpose}-{'low' if 1 in cue.faces else 'high'}")
        return phrase(
            self._lang, "plan.die", faces=listing(map(str, sorted(cue.faces)), self._lang, either=True)
        )

    def _short(self, cue: Short) -> str:
        lang, fight = self._lang, self._state.fight
        who = "you" if not fight or self._question.seat in fight.munchkins else "they"
        told = phrase(lang, f"plan.{who}-are", how=self._how(cue.least, cue.most))
        if cue.turned == (None, None):
            return told
        return phrase(lang, "plan.once-turned", now=told, how=self._how(*cue.turned))

    def _how(self, least: int | None, most: int | None) -> str:
        lang = self._lang
        if most is not None and most <= 0:
            if (least, most) == (None, 0):
                return phrase(lang, "plan.winning")
            return phrase(
                lang, "plan.to-spare", amount=self._amount(-most, None if least is None else -least)
            )
        if least is None or least <= 0:
            key = "plan.nearly" if least is None else "plan.about-level"
            return phrase(lang, key, short=most or 99, spare=-(least or 0))
        return phrase(lang, "plan.short", amount=self._amount(least, most))

    def _amount(self, least: int, most: int | None) -> str:
        key = "plan.or-more" if most is None else "plan.from-to"
        return str(least) if least == most else phrase(self._lang, key, least=least, most=most)
