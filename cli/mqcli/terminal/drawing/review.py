"""A game's review, and a moment's actions in groups by their merit."""

from collections.abc import Iterator
from itertools import groupby
from typing import Final

from mqcli.terminal.console import Line, Styled, clip, is_utf8, pad, width, wrap
from mqcli.terminal.drawing.pieces import COLOURS, from_to, hanging, heading, paragraph
from mqcore.analysis.review.mistakes import Habit, Mistake
from mqcore.analysis.review.review import Ranking, Rated, Review
from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.notation.actions import format_action
from mqcore.notation.quoting import one_line, shell_word
from mqcore.text.actions import action_sentence
from mqcore.text.names import name_of
from mqcore.text.phrases import phrase, prose
from mqcore.text.result import result_words
from mqcore.text.review import comparison, figure_text, is_unexplained, key_to, scope
from mqcore.text.waiting import waiting

_MOST_ROWS: Final = 15
_BAR: Final = 10
_COLUMN: Final = _BAR + 7
_MISTAKES_EACH: Final = 3
_FIGURE: Final = 9

Lines = Iterator[Line | str]


def draw_review(review: Review, log: str, lang: Lang) -> Lines:
    yield from paragraph(
        prose(filter(None, result_words(review.result, review.state, lang)), lang), bold=True
    )
    yield from ("", heading(phrase(lang, "review.chances")))
    yield from _chances(review, lang)
    yield from paragraph(phrase(lang, "review.joint"), dim=True)
    if review.turning_points:
        yield from ("", heading(phrase(lang, "review.turning-points")))
        yield from _turning_points(review, lang)
    shown: list[Mistake] = []
    for seat in review.seats:
        yield from ("", heading(phrase(lang, "review.costliest", seat=name_of(seat, review.state, lang))))
        own = [mistake for mistake in review.mistakes if mistake.seat == seat][:_MISTAKES_EACH]
        for mistake in own:
            yield from _mistake(mistake, review.state, log, lang)
        habit = next((habit for habit in review.habits if habit.seat == seat), None)
        if habit:
            yield from _habit(habit, review.state, log, lang)
            own += filter(None, [habit.worst])
        if not own:
            yield from paragraph(phrase(lang, "review.no-mistakes"))
        shown += own
    if shown:
        yield ""
        yield from paragraph(key_to(shown, lang), dim=True)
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


def _turning_points(review: Review, lang: Lang) -> Lines:
    for point in review.turning_points:
        told = phrase(
            lang,
            "review.swing",
            seat=name_of(point.seat, review.state, lang),
            change=from_to(f"{abs(point.chance - point.change):.1%}", f"{point.chance:.1%}"),
            luck=_points(point.luck, sign="+"),
            choice=_points(point.choice, sign="+"),
        )
        yield from hanging((pad(phrase(lang, "review.turn", number=point.turn), 12),), told)
    yield from paragraph(phrase(lang, "review.swing-key"), dim=True)


def _columns(*figures: str) -> str:
    return "".join(pad(figure, _FIGURE, right=True) for figure in figures)


def _mistake(mistake: Mistake, state: State, log: str, lang: Lang) -> Lines:
    yield from paragraph(phrase(lang, "review.when", seq=mistake.seq, turn=mistake.turn), bold=True)
    labels = phrase(lang, "page.played"), phrase(lang, "page.better")
    for label, action in zip(labels, (mistake.played, mistake.better), strict=True):
        yield from hanging((pad(f"  {label}", 10),), action_sentence(action, state, lang))
    yield (Styled(_columns(*labels), dim=True),)
    for fact, *figures in comparison(mistake, state, lang):
        yield from hanging((_columns(*figures), "  "), fact)
    if is_unexplained(mistake):
        yield from paragraph(phrase(lang, "review.no-difference"), "  ")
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
    figures = [figure for rated in ranking.actions for figure in (rated.death, rated.fight) if figure]
    for number, members in groupby(ranking.actions, lambda rated: rated.group):
        group = list(members)
        yield from paragraph(_group_title(number, group, lang), bold=True)
        if figures:
            yield (Styled(_columns(phrase(lang, "review.death"), phrase(lang, "review.fight")), dim=True),)
        for rated in group:
            action, odds = format_action(rated.action), ""
            told = phrase(lang, "review.hinted", action=action) if rated.action == ranking.hint else action
            if rated.death and rated.fight:
                odds = _columns(figure_text("death", rated.death), figure_text("fight", rated.fight))
            yield from hanging((odds, "  "), told)
    keys = {
        "review.ranking-key": True,
        "review.ranking-groups": any(rated.group > 1 and not rated.riskier for rated in ranking.actions),
        "review.ranking-odds": bool(figures),
        "review.ranking-exact": any(figure.exact is not None for figure in figures),
        "review.ranking-estimated": any(figure.exact is None for figure in figures),
    }
    yield ""
    yield from paragraph(prose([phrase(lang, key) for key in keys if keys[key]], lang), dim=True)
    if ranking.hint is None:
        yield from paragraph(phrase(lang, "review.would-pass"))


def _group_title(number: int, group: list[Rated], lang: Lang) -> str:
    """It gives no action's own chance, which would be read as an order."""
    chances = [rated.chance for rated in group]
    low, high = f"{min(chances):.1%}", f"{max(chances):.1%}"
    chance = low if low == high else phrase(lang, "review.between", low=low, high=high)
    key = "review.riskier" if group[0].riskier else "review.worse" if number > 1 else "review.best"
    told = [phrase(lang, key, chance=chance)]
    if len(group) > 1:
        told.append(phrase(lang, "review.too-close", n=len(group)))
    return prose(told, lang)


def _points(chance: float, sign: str = "") -> str:
    return f"{100 * chance:{sign}.1f}" if round(chance, 3) else "0"
