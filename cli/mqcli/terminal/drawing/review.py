"""A game's review, and a moment's actions in order of merit."""

from collections.abc import Iterator
from typing import Final

from mqcli.terminal.console import Line, Styled, clip, is_utf8, pad, width, wrap
from mqcli.terminal.drawing.pieces import COLOURS, hanging, heading, paragraph
from mqcore.analysis.review.mistakes import Habit, Mistake
from mqcore.analysis.review.review import Ranking, Review
from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.notation.actions import format_action
from mqcore.notation.quoting import one_line, shell_word
from mqcore.text.actions import action_sentence
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase, prose
from mqcore.text.review import scope
from mqcore.text.waiting import waiting

_MOST_ROWS: Final = 15
_BAR: Final = 10
_COLUMN: Final = _BAR + 7
_MISTAKES_EACH: Final = 3

Lines = Iterator[Line | str]


def draw_review(review: Review, log: str, lang: Lang) -> Lines:
    yield heading(phrase(lang, "review.chances"))
    yield from _chances(review, lang)
    yield from paragraph(phrase(lang, "review.joint"), dim=True)
    if review.turning_points:
        yield from ("", heading(phrase(lang, "review.turning-points")))
    for point in review.turning_points:
        parts = {name: _points(getattr(point, name), sign="+") for name in ("change", "luck", "choice")}
        told = phrase(lang, "review.swing", seat=name_of(point.seat, review.state, lang), **parts)
        yield from hanging((pad(phrase(lang, "review.turn", number=point.turn), 12),), told)
    for seat in review.seats:
        yield from ("", heading(phrase(lang, "review.costliest", seat=name_of(seat, review.state, lang))))
        own = [mistake for mistake in review.mistakes if mistake.seat == seat]
        for mistake in own[:_MISTAKES_EACH]:
            yield from _mistake(mistake, review.state, log, lang)
        habit = next((habit for habit in review.habits if habit.seat == seat), None)
        if habit:
            yield from _habit(habit, review.state, log, lang)
        if not own and not (habit and habit.worst):
            yield from paragraph(phrase(lang, "review.no-mistakes"))
    if review.unjudged:
        yield from ("", heading(phrase(lang, "review.whose")))
        yield from paragraph(scope(review, lang))


def _chances(review: Review, lang: Lang) -> Lines:
    """A long game shows some of its turns, evenly spread, and always the last."""
    state, stride = review.state, -(-len(review.chances) // _MOST_ROWS)
    names = [pad(clip(name_of(seat, state, lang), _COLUMN - 2), _COLUMN) for seat in state.seats]
    title = phrase(lang, "review.turns")
    yield (
        f"{title}  ",
        *[Styled(name, COLOURS[seat], bold=True) for seat, name in zip(state.seats, names, strict=True)],
    )
    for outlook in review.chances[::-stride][::-1]:
        line: list[str | Styled] = [pad(str(outlook.turn), width(title), right=True) + "  "]
        for seat, chance in outlook.chances.items():
            bar = ("█" if is_utf8() else "#") * round(chance * _BAR)
            line += f"{chance:4.0%} ", Styled(bar, COLOURS[seat]), " " * (_COLUMN - 5 - len(bar))
        yield tuple(line)


def _mistake(mistake: Mistake, state: State, log: str, lang: Lang) -> Lines:
    cost = phrase(lang, "review.cost", seq=mistake.seq, turn=mistake.turn, loss=_points(mistake.loss))
    yield from paragraph(cost, bold=True)
    for key, action in (("review.played", mistake.played), ("review.better", mistake.better)):
        yield from hanging((pad(f"  {phrase(lang, key)}", 10),), action_sentence(action, state, lang))
    # On one line however long, so that it can be pasted.
    source = "LOG" if log == "-" else shell_word(f"./{log}" if log.startswith("-") else log)
    better = format_action(mistake.better)
    command = f'mq branch {source} --at {mistake.seq - 1} -o try-{mistake.seq}.jsonl --do "{better}"'
    yield ("  ", Styled(one_line(command), dim=True))


def _habit(habit: Habit, state: State, log: str, lang: Lang) -> Lines:
    told = [phrase(lang, "review.habit", n=len(habit.turns))]
    if habit.loss:
        told.append(phrase(lang, "review.habit-cost", loss=_points(habit.loss)))
    if habit.worst:
        told.append(phrase(lang, "review.habit-worst"))
    yield from paragraph(prose(told, lang))
    if habit.worst:
        yield from _mistake(habit.worst, state, log, lang)


def draw_ranking(ranking: Ranking, lang: Lang) -> Lines:
    state = ranking.state
    if ranking.seat is None or not ranking.actions:
        yield from wrap(waiting(state, lang))
        return
    yield heading(phrase(lang, "review.ranking", seat=name_of(ranking.seat, state, lang), seq=state.seq))
    for ranked in ranking.actions:
        loss = _points(-ranked.loss) if ranked.loss > max(ranked.margin, 0.0005) else "="
        action = format_action(ranked.action)
        told = phrase(lang, "review.hinted", action=action) if ranked.action == ranking.hint else action
        yield from hanging((Styled(f"{ranked.chance:6.1%}", bold=True), f"{loss:>7}  "), told)
    yield from paragraph(phrase(lang, "review.ranking-key"), dim=True)
    if ranking.hint is None:
        yield from paragraph(phrase(lang, "review.would-pass"))


def _points(chance: float, sign: str = "") -> str:
    return f"{100 * chance:{sign}.1f}" if round(chance, 3) else "0"
