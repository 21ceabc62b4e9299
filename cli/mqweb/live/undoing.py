"""Taking an action back at a live table: what would go, and whether that needs the others' consent."""

from itertools import islice
from typing import Final, NamedTuple

from mqcore.model import events as ev
from mqcore.model.errors import Refused, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.table.undo import shows_a_hand, undo_cost
from mqweb.live.chronicle import Chronicle, Passage
from mqweb.live.errors import Forbidden
from mqweb.live.tokens import Role

CONSENT_SECONDS: Final = 60


class Takeback(NamedTuple):
    going: list[Passage]
    """The oldest first."""
    is_free: bool

    @property
    def to(self) -> int:
        return self.going[0].first - 1


class UndoRequest(Value, frozen=True):
    id: int
    seat: Seat
    to: int
    awaited: tuple[Seat, ...]
    """Those who have yet to agree."""
    deadline: float


def takeback(chronicle: Chronicle, state: State, role: Role) -> Takeback:
    """The seat's last action and all after it. At a real table, where no die is mq's, whatever came last."""
    past = chronicle.past

    def going(to: int | None) -> list[Passage]:
        if not (actions := list(islice(past.standing(), 1) if to is None else past.standing(to))):
            raise Refused(refusal(Rule.TABLE_UNDO, "refusal.nothing-to-undo"))
        return [chronicle.passage_at(group.first) for group in reversed(actions)]

    if state.real and role != "watch":
        return Takeback(going(None), True)
    if role == "watch" or role == "host":
        raise Forbidden("serve.no-seat")
    cost = undo_cost(past, role)
    passages = going(cost.to)
    return Takeback(passages, not (cost.others or cost.rerolls) and _is_private(passages[0], role))


def _is_private(passage: Passage, seat: Seat) -> bool:
    """Whether it is the seat's own action, and showed them nothing of another's hand."""
    assert passage.before
    is_a_set = any(isinstance(event, ev.Overruled) for event in passage.events)
    return not is_a_set and not shows_a_hand(passage.before, passage.events, seat)
