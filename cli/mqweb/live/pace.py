"""How long an action stays on a page before the next, so that it can be followed."""

from collections.abc import Sequence
from typing import Final

from mqcore.model import events as ev
from mqcore.model.rule import Rule

_TO_NOTICE: Final = 0.7
_TO_READ_A_LINE: Final = 0.4
_LONGEST: Final = 4
_BOOKKEEPING: Final = (
    ev.MoveSpent, ev.ChoiceOffered, ev.ChoiceClosed, ev.TurnEnded, ev.MunchkinMoved, ev.FightStarted,
    ev.FightEnded, ev.ItemUsed, ev.CardUsed,
    # These repeat what the action's own line says.
    ev.CardEquipped, ev.CardUnequipped, ev.CardPlayed, ev.CardDropped, ev.CardGiven, ev.HelpAsked,
    ev.LootShared, ev.GoldShared,
)  # fmt: skip
_WORTH_A_LOOK: Final = (ev.DiceRolled, ev.RoundResolved, ev.FleeRolled, ev.CardPlayed, ev.MunchkinDied)


def is_told(event: ev.Event) -> bool:
    """Whether the caption has room for it. The story has every line."""
    stays_put = isinstance(event, ev.MonsterRoamed) and not event.hops
    is_for_a_base = isinstance(event, ev.MonsterDieRolled) and event.rule == Rule.MONSTER_BASE
    is_idle = isinstance(event, ev.NothingHappened) and event.reason == "cannot_apply"
    return not (stays_put or is_idle or is_for_a_base or isinstance(event, _BOOKKEEPING))


def seconds_for(group: Sequence[ev.Event]) -> float:
    looks = sum(isinstance(event, _WORTH_A_LOOK) for event in group)
    return round(min(_TO_NOTICE * (1 + looks) + _TO_READ_A_LINE * sum(map(is_told, group[1:])), _LONGEST), 2)
