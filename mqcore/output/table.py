"""The JSON of the live table's HTTP interface."""

from collections.abc import Mapping
from typing import Literal

from mqcore.languages import Lang
from mqcore.model.actions import Action
from mqcore.model.errors import MqError, Refused
from mqcore.model.words import Seat
from mqcore.notation.actions import format_action
from mqcore.output.state import Json
from mqcore.table.table import Pending
from mqcore.text.errors import explain


def ready_json(url: str, watch: str, host: str, seats: Mapping[Seat, tuple[str, str]]) -> Json:
    """What `mq serve --json` prints. Each seat has its link and its token."""
    links = {seat: {"url": link, "token": token} for seat, (link, token) in seats.items()}
    return {"url": url, "watch": watch, "host": host, "seats": links}


def asking_json(
    seq: int, asked: Literal["act", "say"] | None, pending: Pending | None, deadline: float | None
) -> Json:
    """Who else is still being asked is left out, since one who is slow to pass may hold a card."""
    waiting = pending and {"id": pending.id, "action": format_action(pending.action), "deadline": deadline}
    return {"seq": seq, "asked": asked, "pending": waiting}


def clock_json(deadline: float, is_held: bool) -> Json:
    return {"clock": {"deadline": deadline, "held": is_held}}


def fate_json(pending: int | None, action: Action, seq: int, why_not: MqError | None, lang: Lang) -> Json:
    return {
        "id": pending,
        "action": format_action(action),
        "seq": seq,
        "fate": "lapsed" if why_not else "taken",
        "why": why_not and explain(why_not, lang),
    }


def undo_json(request: int, seat: Seat, to: int, awaited: tuple[Seat, ...], deadline: float) -> Json:
    return {"undo": {"id": request, "seat": seat, "to": to, "awaited": awaited, "deadline": deadline}}


def error_json(error: MqError, lang: Lang) -> Json:
    return {"error": explain(error, lang)} | ({"rule": error.rule} if isinstance(error, Refused) else {})
