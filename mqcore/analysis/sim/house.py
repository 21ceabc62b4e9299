"""When a house rule acts, and which of its ways of acting cannot be counted."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Final

from msgspec.structs import replace

from mqcore.model import events as ev
from mqcore.model.cards import MODIFIERS, HouseRule
from mqcore.model.options import rule_id
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.reducers.evolve import fold
from mqcore.rules.applicable import option
from mqcore.rules.chasing import chases
from mqcore.rules.modifiers import modifier_total
from mqcore.rules.strength import dice_due, munchkin_strength, ties_win

REFILL: Final = Rule.ROAM_REFILL.value

_COUNTED: Final = frozenset((
    "bonus", "dice", "flee", "search", "fight.compare", "fight.loss", "fight.items", "fight.levels",
    "flee.roll", "flee.result", "deal.sale", "death.gold", "bans.bonus",
))  # fmt: skip
"""What `acts` sees. The rest set limits, and no event says what one stopped."""

_READING: Final = (ev.DiceRolled, ev.RoundResolved, ev.FleeRolled, ev.FleeDecided, ev.RoomSearched)


def ways_to_act(rule: HouseRule) -> tuple[bool, tuple[str, ...]]:
    """Whether any is counted; and the modifiers, options and bans that are not."""
    parts = (rule, *rule.conditional)
    ways = {name.replace("_", "-") for name in MODIFIERS if any(getattr(part, name) for part in parts)}
    ways |= {rule_id(name) for entry in rule.options for name in entry.changes()}
    ways |= {f"bans.{ban.on}" for ban in rule.bans}
    return bool(rule.triggers or rule.uses or ways & _COUNTED), tuple(sorted(ways - _COUNTED))


def acts(new: Sequence[ev.Event], before: State | None, after: State) -> Iterator[str]:
    """A house rule's ID for each time that it acted in these events."""
    house = after.pack.house_ids
    for place, event in enumerate(new):
        if type(event) is ev.MonsterAppeared and event.rule is Rule.ROAM_REFILL:
            yield REFILL
        elif not house:
            continue
        elif isinstance(event, ev.TriggerFired | ev.CardUsed) and event.card in house:
            yield event.card
        elif (
            isinstance(event, _READING)
            or _is_sale(event)
            or (type(event) is ev.MunchkinDied and not after.over)
        ):
            # An event may name a rule that only repeats what held anyway, and not one that made a tie lose.
            state = fold(new[:place], before)
            kept = next((each.die for each in reversed(new[:place]) if type(each) is ev.DieKept), 0)
            for rule, pack in _without_each(state.pack):
                if _reading(event, state, kept) != _reading(event, replace(state, pack=pack), kept):
                    yield rule


def _is_sale(event: ev.Event) -> bool:
    """What a deal's effects take has the room as its source."""
    return type(event) is ev.CardsDiscarded and event.rule is Rule.DEAL_ROOM and event.cause.source is None


@lru_cache(maxsize=4)
def _without_each(pack: Pack) -> list[tuple[str, Pack]]:
    return [
        (rule.id, replace(pack, house=tuple(other for other in pack.house if other is not rule)))
        for rule in pack.house
        if rule.modifies or rule.options or rule.bans
    ]


def _reading(event: ev.Event, state: State, kept: int) -> object:
    """All that a rule can make of the event, in the state just before it. `kept` is the last die to stand."""
    match event:
        case ev.DiceRolled():
            return [dice_due(state, throw.who) for throw in event.munchkins]
        case ev.RoundResolved():
            players = [state.player(each.who) for each in event.munchkins]
            return (
                [munchkin_strength(state, player.seat).total for player in players],
                event.munchkin_total == event.monster_total and ties_win(state)[0],
                event.won or [min(player.health, option(state, player, "fight_loss")) for player in players],
            )
        case ev.FleeDecided() | ev.FleeRolled():
            die = event.die if type(event) is ev.FleeRolled else kept
            each = chases(state, state.player(event.seat))
            return [(one.result, one.needs - one.least_die, one.catches(die)) for one in each]
        case ev.MunchkinDied():
            return option(state, state.player(event.seat), "death_gold")
        case ev.RoomSearched():
            return modifier_total(state, state.player(event.seat), "search")
    assert isinstance(event, ev.CardsDiscarded)
    return state.pack.item[event.cards[0]].value * option(state, state.player(event.seat), "deal_sale") // 100
