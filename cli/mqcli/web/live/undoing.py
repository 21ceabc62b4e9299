"""Taking an action back at a live table: what would go, and whether that needs the others' consent."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from mqcli.web.live.chronicle import Chronicle, Passage
from mqcli.web.live.tokens import Role
from mqcore.history.story import unfold
from mqcore.model import events as ev
from mqcore.model.errors import Refused, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import Seat
from mqcore.rules.engine.recorded_chance import from_seed

CONSENT_SECONDS: Final = 60


class Takeback(NamedTuple):
    going: list[Passage]
    """The person's own action first."""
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
    """The seat's last action and all after it. At a real table, where nothing is hidden, anyone's last."""
    going: list[Passage] = []
    for passage in _standing(chronicle, state.seq):
        going.insert(0, passage)
        head = passage.events[0]
        if state.real or (isinstance(head, ev.Acted) and head.action.seat == role):
            return Takeback(going, state.real or (len(going) == 1 and not _shows_anything(passage, role)))
    raise Refused(refusal(Rule.TABLE_UNDO, "refusal.nothing-to-undo"), state)


def _standing(chronicle: Chronicle, seq: int) -> Iterator[Passage]:
    """Actions and corrections that have not been taken back, the latest first."""
    while seq >= 0:
        passage = chronicle.passages[chronicle.index_of(seq)]
        head = passage.events[0]
        if isinstance(head, ev.Acted | ev.Overruled):
            yield passage
        seq = head.to if isinstance(head, ev.Undone) else head.seq - 1


def _shows_anything(passage: Passage, role: Role) -> bool:
    """Chance, or anything of another's hand: a card that enters or leaves it, or a choice from it."""
    assert passage.before
    hands = [player.hand for player in passage.before.players if player.seat != role]
    return from_seed(passage.events) or any(
        (isinstance(event, ev.ChoiceOffered) and event.secret and event.seat != role)
        or isinstance(event, ev.SharingOpened | ev.GameEnded)
        or [player.hand for player in state.players if player.seat != role] != hands
        for event, state in unfold(passage.before, passage.events)
    )
