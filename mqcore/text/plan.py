"""The best play in words, said to the seat whose goal it is."""

from collections.abc import Iterator

from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.text.actions import deed
from mqcore.text.names import answer_name, mention
from mqcore.text.phrases import capital, clauses, listing, phrase
from mqcore.whatif.solve.moves import Rolled
from mqcore.whatif.solve.plan import Line, Short, Step
from mqcore.whatif.solve.solving import Solution


def plan_lines(solution: Solution, lang: Lang) -> Iterator[tuple[str, list[str]]]:
    """Each stage: how it starts, and a sentence for each way that its dice can fall."""
    words, stages = _Words(solution, lang), solution.plan
    for at, (healths, line) in enumerate(stages):
        told = words.line(line._replace(forks=()))
        if at or len(healths) > 1:
            later = (
                "caught" if _ends_in_flight(stages[at - 1].line) else "later" if at == 1 else "later-still"
            )
            key = later if at else "each-round" if len(stages) == 1 else "at-first"
            told = phrase(
                lang,
                f"plan.{key}",
                health=listing(map(str, dict.fromkeys(healths)), lang, either=True),
                then=told,
            )
        start, *forks = (
            phrase(lang, "plan.sentence", words=capital(each)) for each in (told, *words.forks(line))
        )
        yield start, forks


def _ends_in_flight(line: Line) -> bool:
    return not line.forks and any(type(step.action) is act.Flee for step in line.steps[-1:])


class _Words:
    def __init__(self, solution: Solution, lang: Lang) -> None:
        self._state, self._question, self._lang = solution.state, solution.question, lang

    def line(self, line: Line) -> str:
        lang, told = self._lang, ""
        steps = [step for at, step in enumerate(line.steps) if not (at and type(step.action) is act.Accept)]
        for step in (*map(self._step, steps), *[phrase(lang, "plan.ask-again")] * line.is_cut):
            told = phrase(lang, "plan.then", first=told, then=step) if told else step
        if line.forks:
            return phrase(lang, "plan.forks", steps=told, forks=clauses(self.forks(line), lang))
        return told or phrase(lang, "plan.lost" if line.is_lost else "plan.reached")

    def forks(self, line: Line) -> Iterator[str]:
        for cue, then in line.forks:
            if cue is None:
                yield phrase(self._lang, "plan.otherwise", then=self.line(then))
            else:
                words = self._rolled(cue) if isinstance(cue, Rolled) else self._short(cue)
                yield phrase(self._lang, "plan.if", cue=words, then=self.line(then))

    def _step(self, step: Step) -> str:
        (action, turns_best, about), state, lang = step, self._state, self._lang
        if type(action) is act.UsePower:
            key = "power-to" if action.to else "power-on" if action.target else "power"
            target = mention(action.target or action.seat, state, lang)
            told = phrase(lang, f"plan.{key}", target=target, to=action.to)
        elif type(action) is act.Choose and about:
            answer, what = answer_name(action.answer, state, lang), phrase(lang, f"waiting.about-{about}")
            told = phrase(lang, "plan.choose", what=what, answer=answer)
        else:
            told = deed(action, state, lang)
        told = phrase(lang, "plan.turns-best", deed=told) if turns_best else told
        if action.seat == self._question.seat:
            return told
        key = "plan.ally" if self._question.is_for(action.seat) else "plan.other"
        return phrase(lang, key, seat=mention(action.seat, state, lang), deed=told)

    def _rolled(self, cue: Rolled) -> str:
        lang = self._lang
        if cue.purpose == "power" and not cue.may_change:
            return phrase(lang, "plan.works" if 1 in cue.faces else "plan.fails")
        faces = listing(map(str, sorted(cue.faces)), lang, either=True)
        told = phrase(lang, f"plan.{cue.purpose}-die", faces=faces)
        return phrase(lang, "plan.as-rolled", shows=told) if cue.may_change else told

    def _short(self, cue: Short) -> str:
        lang, fight = self._lang, self._state.fight
        is_ours = not fight or self._question.seat in fight.munchkins
        told = phrase(lang, "plan.you-are" if is_ours else "plan.they-are", how=self._how(*cue.now))
        if cue.turned == (None, None):
            return told
        whose = cue.whose and mention(cue.whose, self._state, lang)
        die = phrase(lang, "plan.die-of", who=whose) if whose else phrase(lang, "plan.one-die")
        if cue.turned == (None, 0):
            return phrase(lang, "plan.turning-wins", now=told, die=die)
        return phrase(lang, "plan.turning-leaves", now=told, die=die, how=self._how(*cue.turned))

    def _how(self, least: int | None, most: int | None) -> str:
        lang = self._lang
        if least is None:
            return phrase(lang, "plan.at-most-short" if most else "plan.winning", most=most)
        if least > 0:
            key = "plan.losing" if (least, most) == (1, None) else "plan.short"
            return phrase(lang, key, amount=self._amount(least, most))
        if most is not None and most <= 0:
            return phrase(lang, "plan.to-spare", amount=self._amount(-most, -least))
        short = self._how(1, most)
        return phrase(lang, "plan.spare-or-short", amount=self._amount(0, -least), short=short)

    def _amount(self, least: int, most: int | None) -> str:
        key = "plan.or-more" if most is None else "plan.from-to"
        return str(least) if least == most else phrase(self._lang, key, least=least, most=most)
