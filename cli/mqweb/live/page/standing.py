"""What the table wants of one page's person, and what they can do. `Table` in shapes.js is its shape."""

from mqcore.languages import Lang
from mqcore.model.state import State
from mqcore.output.state import Json
from mqcore.output.table import fate_json
from mqcore.rules.engine.legal import legal_actions
from mqcore.views.state import Viewer, view
from mqcore.whatif.outcomes import imagine
from mqweb.live.chronicle import Chronicle
from mqweb.live.page import prompts, scoring
from mqweb.live.page.offers import offer
from mqweb.live.reading import viewer_of
from mqweb.live.status import Status
from mqweb.live.table import House
from mqweb.live.tokens import Role
from mqweb.live.undoing import CONSENT_SECONDS, UndoRequest


def standing(status: Status, house: House, chronicle: Chronicle, role: Role, lang: Lang) -> Json:
    viewer = viewer_of(role)
    status = status.shown_to(viewer)
    clock = status.clock
    seen, fate = view(status.state, viewer), status.fate(viewer)
    found = {
        "seq": seen.seq,
        "role": role,
        "seat": None if viewer == "public" else viewer,
        "asked": None if viewer in status.bots else status.asked(viewer),
        "prompt": prompts.prompt(status, seen, viewer, lang),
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
        "fate": fate and fate_json(fate.id, fate.action, fate.seq, fate.why_not, lang),
        "bots": [seat for seat in seen.seats if seat in status.bots],
        "asking": None if viewer == "public" else status.asking[viewer],
        "hints": house.hints and not seen.real,
    }
    if status.undo:
        return found | _consenting(status.undo, chronicle, seen, viewer, lang)
    if seen.real and role != "watch":
        return found | _keeping_score(chronicle, seen, lang)
    return found | _playing(status, seen, viewer, lang)


def _playing(status: Status, seen: State, viewer: Viewer, lang: Lang) -> Json:
    moves = status.moves(viewer)
    if not (moves and status.asked(viewer) == "act"):
        return {"offers": [offer(action, seen, lang) for action in moves]}
    imagined = imagine(seen, moves[0].seat)
    return {
        "offers": [offer(action, imagined, lang) for action in moves],
        "tip": prompts.tip(moves, seen, lang),
        "warning": prompts.warning(moves, imagined, lang),
    }


def _consenting(request: UndoRequest, chronicle: Chronicle, seen: State, viewer: Viewer, lang: Lang) -> Json:
    return {
        "asked": "consent" if viewer in request.awaited else None,
        "prompt": prompts.undo_prompt(request, chronicle, seen, viewer, lang),
        "deadline": request.deadline,
        "countdown": CONSENT_SECONDS,
        "undo": {"id": request.id, "seat": request.seat},
    }


def _keeping_score(chronicle: Chronicle, seen: State, lang: Lang) -> Json:
    """The offers are those of whoever the game waits on."""
    moves = legal_actions(seen, seen.waiting) if seen.waiting else ()
    return {
        "offers": [offer(action, seen, lang) for action in moves],
        "naming": scoring.ways_to_name(seen, lang),
        "warning": scoring.reminder(chronicle.passage_at(seen.seq), lang),
    }
