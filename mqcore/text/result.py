"""A game's result in words."""

from typing import NamedTuple

from mqcore.history.result import Result
from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.text.names import mentions
from mqcore.text.phrases import count, phrase
from mqcore.text.waiting import waiting


class ResultWords(NamedTuple):
    headline: str
    how: str
    """Empty unless the game was won."""


def result_words(result: Result, end: State, lang: Lang) -> ResultWords:
    headline = waiting(end, lang)
    if result.totals is None:
        return ResultWords(headline if end.over else phrase(lang, "page.unfinished", waiting=headline), "")
    how = count(
        lang,
        "page.boss-killed-with" if result.helpers else "page.boss-killed",
        len(result.winners),
        winners=mentions(result.winners, end, lang),
        helpers=mentions(result.helpers, end, lang),
        ours=result.totals[0],
        theirs=result.totals[1],
    )
    return ResultWords(headline, how)
