"""Its own turn, outside a fight. Unlike `sensible`, it will fight with every Move that it has."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from mqcore.bots.expert.risk import LEVEL_WON, TREASURE_WON, Risk, chance_once_spoiled, spoiled, victory
from mqcore.bots.sensible.equipment import best_outfit
from mqcore.bots.sensible.scout import Scout
from mqcore.bots.sensible.wandering import RESTLESSNESS, best_plan
from mqcore.bots.sensible.worth import boon, use_in_hand
from mqcore.model.actions import Action, End, Go, Provoke
from mqcore.model.dungeon import Room
from mqcore.model.state import Player, State
from mqcore.model.words import ENTRANCE, TOP_LEVEL
from mqcore.rules.applicable import option
from mqcore.rules.modifiers import moves_left


def plan(view: State, me: Player, legal: Sequence[Action], rng: Random) -> Action:
    end = End(me.seat)
    if not moves_left(view, me):
        return end
    hunter = _Hunter(view, me)
    plans = [each for each in hunter.chores() if each[1] in legal]
    plans += [(worth, Go(me.seat, side)) for worth, side in hunter.walks()]
    if (provoke := Provoke(me.seat)) in legal:
        plans.append((hunter.stranger, provoke))
    worth, action = best_plan(plans, end)
    if action not in legal:
        # The best way takes more Move than is left, so it walks off only for something nearly as good.
        nearby = [each for each in plans if type(each[1]) is not Go or 3 * each[0] > 2 * worth]
        worth, action = best_plan([each for each in nearby if each[1] in legal], end)
    return action if worth > 0 or (not view.turn.spent and rng.random() < RESTLESSNESS) else end


class _Hunter(Scout):
    def __init__(self, view: State, me: Player) -> None:
        super().__init__(view, me, Risk(view, me))
        self.level, self.treasure = LEVEL_WON, TREASURE_WON
        if me.level + 1 >= TOP_LEVEL:
            # Treasure is for beating the Boss. The surer that is, the more all hangs on getting there.
            ready = chance_once_spoiled(view, me, self.boss_odds())
            self.level += 2 * LEVEL_WON * ready // 100
            self.treasure -= TREASURE_WON * ready // 100

    def boss_fight(self) -> int:
        view = self.view
        cards = [view.pack.monster[each.id] for each in self.lairs.get(ENTRANCE, ())]
        chances = spoiled(view, self.me, self.boss_odds())
        return (
            sum([tenths * self.peril.meeting(chance, victory(view), cards) for tenths, chance in chances])
            // 10
        )

    def floor(self, room: Room) -> int:
        """It looks at what lies there."""
        view, me = self.view, self.me
        better = self._outfit_worth(replace(me, hand=me.hand + room.floor)) - self._outfit_worth(me)
        space: int = max(1, option(view, me, "turn_charity") + 2 - len(me.hand))
        worths = sorted([use_in_hand(view.pack.card[card]) for card in room.floor], reverse=True)
        return better + sum(worths[:space]) * 3 // 4

    def _outfit_worth(self, player: Player) -> int:
        return sum([boon(self.view, player, card) * n for card, n in best_outfit(self.view, player).items()])
