"""Whose choices a review judged, and why not the others', in words."""

from mqcore.analysis.review.review import Review
from mqcore.languages import Lang
from mqcore.text.names import mentions
from mqcore.text.phrases import phrase, prose


def scope(review: Review, lang: Lang) -> str:
    state, unjudged = review.state, review.unjudged
    is_faultless = not (review.mistakes or review.habits)
    key = "none-judged" if not review.seats else "judged-faultless" if is_faultless else "judged"
    told = [phrase(lang, f"review.{key}", seats=mentions(review.seats, state, lang))]
    for why in dict.fromkeys(unjudged.values()):
        seats = mentions((seat for seat in unjudged if unjudged[seat] == why), state, lang)
        told.append(phrase(lang, f"review.unjudged-{why}", seats=seats))
    return prose(told, lang)
