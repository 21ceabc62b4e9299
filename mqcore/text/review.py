"""A review in words: whose choices it judged, and the notes that `--review` adds to a page."""

from typing import TYPE_CHECKING, TypedDict

from mqcore.languages import Lang
from mqcore.model.words import Seat
from mqcore.text.actions import action_sentence
from mqcore.text.names import mentions
from mqcore.text.phrases import phrase, prose

if TYPE_CHECKING:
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
