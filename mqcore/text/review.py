"""A review in words: whose choices it judged, why one was a mistake, and the notes for a page."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, TypedDict

from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.model.words import Direction, Seat
from mqcore.text.actions import action_sentence
from mqcore.text.chances import percent
from mqcore.text.names import mentions, name_of
from mqcore.text.phrases import phrase, prose

if TYPE_CHECKING:
    from mqcore.analysis.review.differences import Figure
    from mqcore.analysis.review.facts import What
    from mqcore.analysis.review.mistakes import Mistake
    from mqcore.analysis.review.review import Review


def scope(review: "Review", lang: Lang) -> str:
    state, unjudged = review.state, review.unjudged
    is_faultless = not (review.mistakes or review.habits)
    key = "none-judged" if not review.seats else "judged-faultless" if is_faultless else "judged"
    told = [phrase(lang, f"review.{key}", seats=mentions(review.seats, state, lang))]
    for why in dict.fromkeys(unjudged.values()):
        seats = mentions((seat for seat in unjudged if unjudged[seat] == why), state, lang)
        told.append(phrase(lang, f"review.unjudged-{why}", seats=seats))
    return prose(told, lang)


def figure_text(what: "What", figure: "Figure") -> str:
    """An estimate has a `~`, and no more digits than it is good for."""
    if figure.exact is not None:
        return percent(figure.exact)
    if what in ("game", "death", "fight"):
        return f"~{figure.value:.0%}"
    return f"~{round(figure.value, -1 if what == 'gold' else 1) + 0:g}"


def comparison(mistake: "Mistake", state: State, lang: Lang) -> list[tuple[str, str, str]]:
    """Rows of what is compared, its figure after the action played, and that after the better one."""
    label = phrase(lang, "review.fact-chance", seat=name_of(mistake.seat, state, lang))
    rows = [(label, f"~{mistake.played_chance:.1%}", f"~{mistake.better_chance:.1%}")]
    for fact in mistake.differences:
        label = phrase(lang, f"review.fact-{fact.what}", seat=name_of(fact.seat, state, lang))
        if fact.played.exact is not None:
            label = phrase(lang, "review.exact", fact=label)
        rows.append((label, figure_text(fact.what, fact.played), figure_text(fact.what, fact.better)))
    return rows


def is_unexplained(mistake: "Mistake") -> bool:
    return all(fact.played == fact.better for fact in mistake.differences)


def key_to(mistakes: Iterable["Mistake"], lang: Lang) -> str:
    """How to read their figures."""
    is_exact = any(fact.played.exact is not None for mistake in mistakes for fact in mistake.differences)
    return prose([phrase(lang, "review.key-estimates"), *[phrase(lang, "review.key-exact")] * is_exact], lang)


class Pointer(TypedDict):
    """What a page can mark of an action."""

    direction: Direction | None
    card: str | None
    target: str | None


class MistakeNote(TypedDict):
    seq: int
    seat: Seat
    cost: str
    played: str
    better: str
    rows: list[tuple[str, str, str]]
    key: str
    pointer: Pointer


class ReviewNotes(TypedDict):
    chances: list[tuple[int, dict[Seat, float]]]
    mistakes: list[MistakeNote]
    """The costliest first."""
    scope: str
    """Whose choices were judged."""


def review_notes(review: "Review", lang: Lang) -> ReviewNotes:
    state, worsts = review.state, [habit.worst for habit in review.habits if habit.worst]
    return {
        "chances": [(outlook.seq, dict(outlook.chances)) for outlook in review.chances],
        "scope": scope(review, lang),
        "mistakes": [
            _note(mistake, state, lang)
            for mistake in sorted([*review.mistakes, *worsts], key=lambda mistake: -mistake.loss)
        ],
    }


def _note(mistake: "Mistake", state: State, lang: Lang) -> MistakeNote:
    rows, better = comparison(mistake, state, lang), mistake.better
    played_chance, better_chance = (
        f"{chance:.1%}" for chance in (mistake.played_chance, mistake.better_chance)
    )
    unexplained = [phrase(lang, "review.no-difference")] if is_unexplained(mistake) else []
    return {
        "seq": mistake.seq,
        "seat": mistake.seat,
        "cost": phrase(lang, "page.mistake", turn=mistake.turn, played=played_chance, better=better_chance),
        "played": action_sentence(mistake.played, state, lang),
        "better": action_sentence(better, state, lang),
        "rows": rows,
        "key": prose([*unexplained, key_to([mistake], lang)], lang),
        "pointer": {
            "direction": getattr(better, "direction", None),
            "card": getattr(better, "card", None),
            "target": getattr(better, "target", None) or getattr(better, "helper", None),
        },
    }
