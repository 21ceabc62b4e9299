"""What a bot is, and how one is asked for an action."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from random import Random
from typing import Any, Final, cast

import msgspec

from mqcore.model.actions import Action, StoredAction
from mqcore.model.errors import BadInput, Refused
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.notation.actions import format_action
from mqcore.rules.engine.decide import objection
from mqcore.rules.engine.legal import legal_actions
from mqcore.views.state import view

Bot = Callable[[State, Sequence[Action], Random], Action | None]
"""`(view, legal, rng)`. `legal` is never empty, and all of it is the bot's own seat's. None passes."""

_DECODER: Final[msgspec.json.Decoder[Action]] = msgspec.json.Decoder(StoredAction)
_BLANK_HASH: Final = blake2b(digest_size=16, person=b"mq bot")


class BotFailed(BadInput):
    """A bot raised, answered with something that it may not do, or is caught in a loop."""

    @property
    def seat(self) -> Seat:
        return cast(Seat, self.details["seat"])


def consult(bot: Bot, state: State, seat: Seat) -> Action | None:
    """The bot's legal action, or None if it passes. It is shown only what its seat may know."""
    legal = legal_actions(state, seat)
    if not legal:
        return None
    seen, rng = view(state, seat), rng_for(state, seat)
    try:
        answer = bot(seen, legal, rng)
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        failure = BotFailed("bot.raised", **_culprit(bot, state, seat), cause=cause)
        raise failure.at(*_raised_at(error)) from error
    if answer is None:
        if seat == state.waiting:
            raise BotFailed("bot.passed", **_culprit(bot, state, seat))
        return None
    return legal[legal.index(answer)] if answer in legal else _unlisted(answer, bot, state, seat)


class _LateRandom(Random):
    """It is seeded when it is first used. That is slow, and a bot makes most decisions without chance."""

    def __init__(self, seed: int = 0) -> None:
        self._unused_seed: int | None = seed
        self.gauss_next = None

    def random(self) -> float:
        self._start()
        return super().random()

    def getrandbits(self, k: int, /) -> int:
        self._start()
        return super().getrandbits(k)

    def getstate(self) -> tuple[Any, ...]:
        self._start()
        return super().getstate()

    def setstate(self, state: tuple[Any, ...]) -> None:
        self._unused_seed = None
        super().setstate(state)

    def seed(self, a: Any = None, version: int = 2) -> None:
        self._unused_seed = None
        super().seed(a, version)

    def _start(self) -> None:
        if self._unused_seed is not None:
            self.seed(self._unused_seed)


def rng_for(state: State, seat: Seat) -> Random:
    """The same for the same moment of the same game. It is seeded by a hash, so it cannot betray the dice."""
    moment = _BLANK_HASH.copy()
    moment.update(f"{seat} {state.seq} {state.seed}".encode("utf-8", "surrogatepass"))
    return _LateRandom(int.from_bytes(moment.digest()))


def _unlisted(answer: object, bot: Bot, state: State, seat: Seat) -> Action:
    """The list holds only samples of free amounts, so an action of the bot's own making may be legal too."""
    culprit = _culprit(bot, state, seat)
    action = well_formed(answer)
    if action is None:
        raise BotFailed("bot.not-an-action", **culprit, answer=repr(answer)[:80])
    if action.seat != seat or action.given:
        raise BotFailed("bot.cheated", **culprit, action=format_action(action))
    if refusal := objection(state, action):
        raise BotFailed("bot.illegal", **culprit, action=format_action(action), cause=Refused(refusal))
    return action


def well_formed(answer: object) -> Action | None:
    """Structs check nothing when they are made, and whatever is accepted here will be written to a log."""
    if not isinstance(answer, Action):
        return None
    try:
        return _DECODER.decode(msgspec.json.encode(answer))
    except (msgspec.MsgspecError, TypeError, ValueError):
        return None


def _culprit(bot: Bot, state: State, seat: Seat) -> dict[str, object]:
    name = getattr(bot, "__name__", type(bot).__name__)
    return {"bot": name, "seat": seat, "seq": state.seq}


def _raised_at(error: BaseException) -> tuple[str | None, int | None]:
    """The bot's author gets no traceback, so the error names the last line reached in the bot's own file."""
    from traceback import extract_tb

    frames = extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return (own[-1].filename, own[-1].lineno) if own else (None, None)
