"""What `--review` adds to the page: the chances turn by turn, and the mistakes in words."""

from typing import TYPE_CHECKING, TypedDict

from mqcore.languages import Lang
from mqcore.model.words import Seat
from mqcore.text.actions import action_sentence
from mqcore.text.phrases import phrase

if TYPE_CHECKING:
    from mqcore.analysis.review.review import Review


class MistakeNote(TypedDict):
    seq: int
    seat: Seat
    cost: str
    played: str
    better: str


class ReviewNotes(TypedDict):
    chances: list[tuple[int, dict[Seat, float]]]
    mistakes: list[MistakeNote]
    """The costliest first."""
    scope: str
    """Whose choices were judged."""


def review_notes(review: "Review", lang: Lang) -> ReviewNotes:
    from mqcore.text.review import scope

    state, worsts = review.state, [habit.worst for habit in review.habits if habit.worst]
    return {
        "chances": [(outlook.seq, dict(outlook.chances)) for outlook in review.chances],
        "scope": scope(review, lang),
        "mistakes": [
            {
                "seq": mistake.seq,
                "seat": mistake.seat,
                "cost": phrase(lang, "page.mistake", turn=mistake.turn, points=f"{100 * mistake.loss:.1f}"),
                "played": action_sentence(mistake.played, state, lang),
                "better": phrase(lang, "page.better", action=action_sentence(mistake.better, state, lang)),
            }
            for mistake in sorted([*review.mistakes, *worsts], key=lambda mistake: -mistake.loss)
        ],
    }
