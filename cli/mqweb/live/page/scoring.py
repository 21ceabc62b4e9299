"""The page as the scorekeeper of a real table: its questions, and the ways to name a card."""

from mqcore.languages import Lang
from mqcore.model.choices import Charity, Pick, Sharing
from mqcore.model.state import State
from mqcore.table.real.scorekeeper import Asked, left_to_the_table
from mqcore.text.names import mentions
from mqcore.text.phrases import phrase
from mqweb.live.chronicle import Passage


def question(asked: Asked, lang: Lang) -> object:
    wanted = asked.question
    return {
        "text": wanted.text(asked.state, lang),
        "options": list(wanted.labels(asked.state, lang).items()),
        "isDie": wanted.key.startswith("die-"),
        "isClosed": wanted.is_closed,
        "default": wanted.default,
    }


def reminder(passage: Passage, lang: Lang) -> str:
    """That the last action used a card or monster whose effect the table must apply for itself."""
    moments = passage.moments("public")
    things = [thing for moment in moments for thing in left_to_the_table(*moment)]
    return phrase(lang, "live.by-hand", things=mentions(things, moments[-1].state, lang)) if things else ""


def ways_to_name(state: State, lang: Lang) -> list[tuple[str, str]]:
    """The verbs with which a card that nobody has named yet might come out of a hand just now."""
    by_choice: dict[type, tuple[str, ...]] = {
        Pick: ("choose",),
        Charity: ("give", "drop"),
        Sharing: ("give",),
    }
    verbs = by_choice.get(type(state.choice), () if state.choice else ("play", "equip", "sell"))
    return [(verb, phrase(lang, f"live.naming-{verb}")) for verb in verbs]
