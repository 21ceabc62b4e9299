"""What the table wants of one page's person, and what they can do. `Table` in shapes.js is its shape."""

from typing import Final

from mqcore import State, format_action, legal_actions
from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.model.choices import Charity, Pick, Sharing
from mqcore.output.state import Json
from mqcore.output.table import fate_json
from mqcore.table.live_table import House
from mqcore.table.offers import Aimed, Offer
from mqcore.table.real.scorekeeper import Asked, left_to_the_table
from mqcore.table.roles import Role, viewer_of
from mqcore.table.status import Status, UndoRequest
from mqcore.table.timing import CONSENT_SECONDS
from mqcore.text.names import mentions, name_of
from mqcore.text.offers import button_label, button_note, death_warning
from mqcore.text.phrases import capital, phrase, prose
from mqcore.text.prompts import prompt, tip, undo_prompt
from mqcore.text.scorekeeping import option_labels, question_text
from mqcore.text.waiting import at_stake
from mqcore.views.events import seen_by
from mqcore.views.state import Viewer, view
from mqcore.whatif.outcomes import imagine

_NAMING_VERBS: Final[dict[type, tuple[str, ...]]] = {
    type(None): ("play", "equip", "sell"),
    Pick: ("choose",),
    Charity: ("give", "drop"),
    Sharing: ("give",),
}
"""By the open choice, the verbs with which a card that nobody has named yet might come out of a hand."""


def controls(status: Status, house: House, role: Role, lang: Lang) -> Json:
    viewer = viewer_of(role)
    status = status.shown_to(viewer)
    clock = status.clock
    seen, fate = view(status.state, viewer), status.fate(viewer)
    found = {
        "seq": seen.seq,
        "role": role,
        "seat": None if viewer == "public" else viewer,
        "asked": None if viewer in status.bots else status.asked(viewer),
        "prompt": prose(filter(None, [at_stake(seen, lang), prompt(status, seen, viewer, lang)]), lang),
        "tip": "",
        "warning": "",
        "offers": [],
        "naming": None,
        "pending": status.pending and status.pending.id,
        "deadline": status.deadline,
        "countdown": clock and clock.seconds,
        "held": bool(clock and clock.holders),
        "mayHold": bool(clock and status.asked(viewer) and viewer not in clock.holders),
        "undo": None,
        "fate": fate and fate_json(fate, lang),
        "bots": [seat for seat in seen.seats if seat in status.bots],
        "asking": None if viewer == "public" else status.asking[viewer],
        "hints": house.hints and not seen.real,
    }
    if status.undo:
        return found | _consenting(status.undo, seen, viewer, lang)
    if seen.real and role != "watch":
        return found | _keeping_score(status, seen, lang)
    return found | _playing(status, seen, viewer, lang)


def offer_json(offer: Offer, lang: Lang) -> Json:
    """It is found under its `card`, aimed at its `target`, and shown on the map at its `cell`.

    Trying every card on every target would hold up each update, so the page asks for those notes as it needs.
    """
    (action, state), card = offer, offer.card
    return {
        "action": format_action(action),
        "verb": action.verb,
        "label": button_label(offer, lang),
        "note": None if isinstance(action, Aimed | act.Ask) else button_note(offer, lang),
        "seat": action.seat,
        "card": card,
        "cardName": card and capital(name_of(card, state, lang)),
        "target": offer.target,
        "face": action.to if isinstance(action, Aimed) else None,
    } | _particulars(offer)


def question_json(asked: Asked, lang: Lang) -> Json:
    return {
        "text": question_text(asked, lang),
        "options": list(option_labels(asked, lang).items()),
        "isDie": asked.question.key.startswith("die-"),
        "isClosed": asked.question.is_closed,
        "default": asked.question.default,
    }


def _playing(status: Status, seen: State, viewer: Viewer, lang: Lang) -> Json:
    moves = status.moves(viewer)
    if not (moves and status.asked(viewer) == "act"):
        return {"offers": [offer_json(Offer(action, seen), lang) for action in moves]}
    imagined = imagine(seen, seat := moves[0].seat)
    return {
        "offers": [offer_json(Offer(action, imagined), lang) for action in moves],
        "tip": tip(moves, seen, lang),
        "warning": death_warning(imagined, seat, lang),
    }


def _consenting(request: UndoRequest, seen: State, viewer: Viewer, lang: Lang) -> Json:
    return {
        "asked": "consent" if viewer in request.awaited else None,
        "prompt": undo_prompt(request, seen, viewer, lang),
        "deadline": request.deadline,
        "countdown": CONSENT_SECONDS,
        "undo": {"id": request.id, "seat": request.seat},
    }


def _keeping_score(status: Status, seen: State, lang: Lang) -> Json:
    """The offers are those of whoever the game waits on. The warning is of effects to apply by hand."""
    moves = legal_actions(seen, seen.waiting) if seen.waiting else ()
    verbs = _NAMING_VERBS.get(type(seen.choice), ())
    if seen.options.deal_trade and not (seen.choice or seen.fight):
        verbs += ("give",)
    last = next(status.past.backwards())
    moments = (seen_by(moment, "public") for moment in last.moments())
    by_hand = [thing for event, state in moments for thing in left_to_the_table(event, state, last.events)]
    return {
        "offers": [offer_json(Offer(action, seen), lang) for action in moves],
        "naming": [(verb, phrase(lang, f"live.naming-{verb}")) for verb in verbs],
        "warning": phrase(lang, "live.by-hand", things=mentions(by_hand, seen, lang)) if by_hand else "",
    }


def _particulars(offer: Offer) -> Json:
    action, state = offer
    if isinstance(action, act.Go | act.Flee) and (way := offer.exit):
        return {"cell": way.cell, "side": action.direction, "cost": way.cost, "danger": way.danger}
    if isinstance(action, act.Choose) and action.answer in state.dungeon.room:
        return {"cell": state.dungeon.room[str(action.answer)].at}
    if isinstance(action, act.Ask | act.Pay):
        return {"gold": action.gold, "plain": not (action.gold or getattr(action, "treasures", 0))}
    if isinstance(action, act.Give) and not state.choice:
        return {"trade": True}
    if isinstance(action, act.BuyLevel):
        items = state.pack.item
        treasures = [(card, items[card].value) for card in state.player(action.seat).cards if card in items]
        return {"cards": action.cards, "treasures": treasures}
    return {}
