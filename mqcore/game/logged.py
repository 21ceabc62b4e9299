"""Adding to a log."""

from collections.abc import Sequence

from mqcore.bots.lookup import DEFAULT_BOT
from mqcore.game import acting, autoplay
from mqcore.model.actions import Action
from mqcore.model.events import Event
from mqcore.model.state import State
from mqcore.notation.actions import format_action
from mqcore.notation.seats import parse_seat_list
from mqcore.storage.files.reading import Source


def do(
    log: Source, *actions: str | Action, if_seq: int | None = None, strict: bool = False
) -> tuple[Event, ...]:
    """Append the actions and their consequences, and return those events. If any fails, none is appended."""
    typed = [action if isinstance(action, str) else format_action(action) for action in actions]
    return acting.do(log, typed, if_seq=if_seq, strict=strict).events


def auto(
    log: Source, *, bot: str = DEFAULT_BOT, turns: int | None = None, seats: str | Sequence[str] | None = None
) -> State:
    """Let bots play on, and return the state where they stop. If they gave up, it is not `over`."""
    listed = None if seats is None else parse_seat_list(seats if isinstance(seats, str) else ",".join(seats))
    return autoplay.auto(log, bot=bot, turns=turns, seats=listed).state
