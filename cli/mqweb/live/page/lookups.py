"""What a page asks on the side: why a line happened, what words find, whether an action would do."""

from contextlib import suppress
from random import Random
from typing import Final

from mqcore.bots.lookup import find_bot
from mqcore.history.why import Explanation
from mqcore.languages import Lang
from mqcore.model.actions import Action
from mqcore.model.state import State
from mqcore.scenario.examples import look_up
from mqcore.text.breakdown import working
from mqcore.text.lookup import NotFound, find_cards
from mqcore.text.names import translated
from mqcore.text.narrator import sentence
from mqcore.views.state import in_sight
from mqcore.whatif.outcomes import imagine
from mqweb.live.errors import Stale
from mqweb.live.page.offers import offer

_MOST_FOUND: Final = 12


def reasons(explanation: Explanation, lang: Lang) -> object:
    chain = [
        {"seq": event.seq, "text": sentence(event, state, lang), "working": working(event, state, lang)}
        for event, state in explanation.chain
    ]
    return {"chain": chain, "rules": explanation.rules, "cards": explanation.sources}


def findings(words: str, seen: State, lang: Lang) -> object:
    """Rules and cards go by their IDs, since the page has the book."""
    found: dict[str, object] = {"rules": (), "questions": (), "cards": ()}
    with suppress(NotFound):
        rulings = look_up(words)
        found["rules"] = rulings.rules[:_MOST_FOUND]
        found["questions"] = [
            {"question": translated(each.scenario.question, lang), "answers": each.answers(lang)}
            for each in rulings.questions[:_MOST_FOUND]
        ]
    with suppress(NotFound):
        found["cards"] = [thing.id for thing in find_cards(in_sight(seen).pack, words)[:_MOST_FOUND]]
    return found


def hint(moves: tuple[Action, ...], seen: State, lang: Lang) -> object:
    """What the bot would do, or None if it would pass. Its chance owes nothing to the game's seed."""
    if not moves:
        raise Stale("serve.dropped")
    action = find_bot("expert")(seen, moves, Random(seen.seq))
    return {"seq": seen.seq, "offer": action and offer(action, imagine(seen, action.seat), lang)}
