"""The JSON of the live table's HTTP interface."""

from collections.abc import Mapping

from mqcore.languages import Lang
from mqcore.model.errors import MqError, Refused
from mqcore.model.words import Seat
from mqcore.notation.actions import format_action
from mqcore.output.state import Json
from mqcore.table.status import Fate, Status
from mqcore.text.errors import explain
from mqcore.text.in_force import cite_refusal, text_by_cards
from mqcore.views.state import Viewer


def ready_json(url: str, watch: str, host: str, seats: Mapping[Seat, tuple[str, str]]) -> Json:
    """What `mq serve --json` prints. Each seat has its link and its token."""
    links = {seat: {"url": link, "token": token} for seat, (link, token) in seats.items()}
    return {"url": url, "watch": watch, "host": host, "seats": links}


def asking_json(status: Status, viewer: Viewer) -> Json:
    """Who else is still being asked is left out, since one who is slow to pass may hold a card."""
    status = status.shown_to(viewer)
    asking: Json = {"seq": status.state.seq, "asked": status.asked(viewer), "pending": None}
    if pending := status.pending:
        asking["pending"] = {
            "id": pending.id,
            "action": format_action(pending.action),
            "deadline": status.deadline,
        }
    if clock := status.clock:
        asking["clock"] = {"deadline": clock.deadline, "held": bool(clock.holders)}
    if request := status.undo:
        asking["undo"] = {
            "id": request.id,
            "seat": request.seat,
            "to": request.takeback.to,
            "awaited": request.awaited,
            "deadline": request.deadline,
        }
    return asking


def fate_json(fate: Fate, lang: Lang) -> Json:
    return {
        "id": fate.id,
        "action": format_action(fate.action),
        "seq": fate.seq,
        "fate": "lapsed" if fate.why_not else "taken",
        "why": fate.why_not and explain(fate.why_not, lang),
    }


def error_json(error: MqError, lang: Lang) -> Json:
    told: Json = {"error": explain(error, lang)}
    if isinstance(error, Refused):
        told["rule"] = error.rule
        # Cards that change a rule lie open and read nothing secret, so the state need not be a view.
        if error.state and (text := text_by_cards(cite_refusal(error, error.state), lang)):
            told["byCards"] = text
    return told
