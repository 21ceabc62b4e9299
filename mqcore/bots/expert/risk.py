"""What a fight is worth to one who will choose well, each round, between rolling, running and a card."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from mqcore.bots.sensible.fight_odds import HORIZON, Odds, Peril
from mqcore.bots.sensible.forecast import removes
from mqcore.bots.sensible.plays import having
from mqcore.bots.sensible.worth import LEVEL, gear
from mqcore.model.cards import MonsterCard
from mqcore.model.state import Player, State
from mqcore.rules.cards import card_aim

LEVEL_WON: Final = 700
TREASURE_WON: Final = 800
ESCAPE_CARD: Final = 400
_HEALTH: Final = 550
_CARD: Final = 100
_SPOILING: Final = ((3, 0), (3, 4), (2, 8), (2, 15))
"""In how many fights of ten the rivals add how much to the Boss, in tenths of a point for each card held."""


def victory(view: State) -> int:
    """It grows, so that a table of experts does not wait for ever."""
    return 14_000 + 100 * view.turn.number


def spoiled(view: State, me: Player, odds: Odds, aid: int = 0) -> list[tuple[int, int]]:
    """The chances of a round with the Boss once the rivals have had their say, each after its tenths."""
    cards = sum([len(each.hand) + len(each.belt) for each in view.players if each.seat != me.seat])
    return [(tenths, odds.chance(aid - cards * each // 10)) for tenths, each in _SPOILING]


def chance_once_spoiled(view: State, me: Player, odds: Odds, aid: int = 0) -> int:
    return sum([tenths * chance for tenths, chance in spoiled(view, me, odds, aid)]) // 10


class Prospects(NamedTuple):
    staying: int
    running: int


class Risk(Peril):
    def __init__(self, view: State, me: Player) -> None:
        super().__init__(view, me)
        # Gear takes far longer to replace than a level does.
        worn = gear(view.pack, me.level, me.table) * 17 // 10
        self.death = LEVEL * (me.level > 1) + worn + me.gold // 2 + _CARD * len(me.hand)
        cards = having(view.pack, removes)[0].intersection(me.hand + me.belt)
        self._has_way_out = any(card_aim(view.pack.card[card]).munchkins for card in cards)

    def meeting(self, chance: int, reward: int, monsters: Sequence[MonsterCard]) -> int:
        if chance == 100:
            return reward
        return max(
            *self.prospects(chance, reward, monsters), -ESCAPE_CARD if self._has_way_out else self._dying()
        )

    def prospects(self, chance: int, reward: int, monsters: Sequence[MonsterCard]) -> Prospects:
        """Worked out for 1 Health, then 2, and so on up to what it has."""
        health, (wound, lesser) = min(self.me.health, HORIZON), self.bad_stuff(monsters)
        # Only a lost round is followed by flight, where a fight has one round.
        is_single = self.view.options.fight_rounds == "one"
        best, found = [self._dying()], Prospects(0, 0)
        for left in range(1, health + 1):
            alive = -_HEALTH * (health - left + (left == 1 < health))
            caught = max(best[0], best[left - wound] - lesser) if left > wound else best[0]
            running = ((100 - self.caught) * alive + self.caught * caught) // 100
            beaten = best[max(0, left - self.loss)] if self.loss else running - 1
            found = Prospects((chance * (reward + alive) + (100 - chance) * beaten) // 100, running)
            worth = running if is_single else max(found)
            best.append(max(worth, alive - ESCAPE_CARD) if self._has_way_out else worth)
        return found

    def _dying(self) -> int:
        return -self.death - _HEALTH * min(self.me.health, HORIZON)
