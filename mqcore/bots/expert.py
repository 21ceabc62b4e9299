"""The strong bot. It builds on `sensible`'s valuations, and like it reckons in whole numbers.

Levels come easily in this game, and everyone waits at 9 or 10. What decides it is strength against the Boss,
the cards that rivals still hold when the dice are down, and who else is in that fight. So the expert uses all
its Move to win treasure, guards its gear, and saves what it can for the round that would end the game.
"""

from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

from msgspec.structs import replace

from mqcore.bots.sensible.answering import answer
from mqcore.bots.sensible.equipment import (
    best_outfit,
    buy_level,
    dress,
    is_overloaded,
    keeping_worth,
    pack_away,
)
from mqcore.bots.sensible.fight_odds import HORIZON, Odds, Peril, fight_odds, prize, reserve
from mqcore.bots.sensible.fighting import GOOD_CHANCE, POOR_CHANCE, battle, helpers_in_reach, run, way_out
from mqcore.bots.sensible.forecast import demotes, removes, slays, swing
from mqcore.bots.sensible.plays import (
    Aimed,
    Trick,
    aimed,
    best_aims,
    blows_of,
    cheapest_with,
    having,
    plays_with,
    price_of,
    timing_of,
    towards,
    tricks,
)
from mqcore.bots.sensible.scheming import cull, scheme
from mqcore.bots.sensible.wandering import RESTLESSNESS, Scout, best_plan, has_fought_enough
from mqcore.bots.sensible.worth import LEVEL, TREASURE, boon, gear, spite, use_in_hand
from mqcore.model.actions import Action, Ask, Drop, End, Go, PlayCard, Provoke, Roll, UsePower
from mqcore.model.cards import MonsterCard
from mqcore.model.choices import Charity
from mqcore.model.dungeon import Room
from mqcore.model.effects import Effect
from mqcore.model.errors import MqError
from mqcore.model.state import Fight, Player, State
from mqcore.model.words import ENTRANCE, TOP_LEVEL, Seat
from mqcore.rules.applicable import option
from mqcore.rules.boss import the_boss, winners
from mqcore.rules.cards import card_aim
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.modifiers import moves_left
from mqcore.rules.powers import highest_working_roll
from mqcore.rules.strength import dice_due
from mqcore.views.sample import sample

_LATE: Final = 7
"""From this level on, the Boss is not far off."""
_SPOILER: Final = 90
"""What each point that a card can add to the Boss is then worth."""

LEVEL_WON: Final = 700
TREASURE_WON: Final = 800
ESCAPE_CARD: Final = 400
_HEALTH: Final = 550
_CARD: Final = 100
_SPOILING: Final = ((3, 0), (3, 4), (2, 8), (2, 15))
"""In how many fights of ten the rivals add how much to the Boss, in tenths of a point for each card held."""

_SAFE_CHANCE: Final = 80
_SURE_CHANCE: Final = 95
_ALONE_CHANCE: Final = 45
"""With less against the Boss, half a win is better than trying for a whole one."""
_FEE: Final = 100
_SPARE_LEAD: Final = 3

_MOST_TRIES: Final = 80
_MOST_ANSWERS: Final = 8
_REPRIEVE: Final = 300
"""A play that only breaks the fight up counts as this much dearer, since the rival can come straight back."""
_SAFE_LEAD: Final = 3


def expert(view: State, legal: Sequence[Action], rng: Random) -> Action | None:
    me, fight = view.player(legal[0].seat), view.fight
    if isinstance(view.choice, Charity):
        return _drop(view, me)
    if view.choice:
        return answer(view, me, view.choice, legal, rng)
    if fight:
        action = showdown(view, me, fight, legal, rng) or _scheme(view, me, legal)
        return action or (fight_on(view, me, fight, legal) if me.seat in fight.munchkins else None)
    if me.seat != view.waiting:
        return _scheme(view, me, legal)
    return (
        dress(view, me, legal)
        or pack_away(view, me, legal)
        or _scheme(view, me, legal)
        or buy_level(view, me, legal)
        or cull(view, me, legal)
        or plan(view, me, legal, rng)
    )


def _scheme(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """A rival soon wins a level back, unless it is lost in the round that would win the game."""
    saved = having(view.pack, demotes)[0]
    if not saved.isdisjoint(me.hand):
        legal = [
            action
            for action in legal
            if not (type(action) is PlayCard and action.target and action.card in saved)
        ]
    return scheme(view, me, legal)


def _drop(view: State, me: Player) -> Action:
    """It gives a rival nothing."""
    outfit, is_late = best_outfit(view, me), any(player.level >= _LATE for player in view.players)

    def worth(card: str) -> int:
        return max(keeping_worth(view, me, card, outfit), _SPOILER * spite(view.pack.card[card]) * is_late)

    return Drop(me.seat, min(me.hand, key=worth))


def victory(view: State) -> int:
    """It grows, so that a table of experts does not wait for ever."""
    return 14_000 + 100 * view.turn.number


def spoiled(view: State, me: Player, odds: Odds, aid: int = 0) -> list[tuple[int, int]]:
    """The chances of a round with the Boss once the rivals have had their say, each after its tenths."""
    cards = sum([len(player.hand) + len(player.belt) for player in view.players if player.seat != me.seat])
    return [(tenths, odds.chance(aid - cards * added // 10)) for tenths, added in _SPOILING]


def chance_once_spoiled(view: State, me: Player, odds: Odds, aid: int = 0) -> int:
    return sum([tenths * chance for tenths, chance in spoiled(view, me, odds, aid)]) // 10


class Prospects(NamedTuple):
    staying: int
    running: int


class Risk(Peril):
    """What a fight is worth to one who will choose well, each round, between rolling, running and a card."""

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
            after = best[max(0, left - wound)] if wound else alive
            caught = max(best[0], after - lesser) if left > wound else best[0]
            running = ((100 - self.caught) * alive + self.caught * caught) // 100
            beaten = best[max(0, left - self.loss)] if self.loss else running - 1
            found = Prospects((chance * (reward + alive) + (100 - chance) * beaten) // 100, running)
            worth = running if is_single else max(found)
            best.append(max(worth, alive - ESCAPE_CARD) if self._has_way_out else worth)
        return found

    def _dying(self) -> int:
        return -self.death - _HEALTH * min(self.me.health, HORIZON)


def fight_on(view: State, me: Player, fight: Fight, legal: Sequence[Action]) -> Action | None:
    """In a fight: whom to ask, whether to stay, and how to get the most out of a win."""
    if fight.must_flee:
        return battle(view, me, fight, legal)
    if fight.throws is not None:
        return _fatten(view, me, fight, legal) or battle(view, me, fight, legal)
    odds, aid = fight_odds(view), reserve(view, me)
    action = _ask(view, me, fight, legal, odds, aid) or _before_the_dice(view, me, fight, legal, odds, aid)
    return action or (Roll(me.seat) if me.seat == view.waiting else None)


def _ask(
    view: State, me: Player, fight: Fight, legal: Sequence[Action], odds: Odds, aid: int
) -> Action | None:
    helpers = helpers_in_reach(view, legal)
    if not helpers:
        return None
    if me.seat in winners(view):
        alone = chance_once_spoiled(view, me, odds, aid)
        # A partner who loses a level after the dice has helped, and does not win.
        can_betray = not having(view.pack, demotes)[0].isdisjoint(me.hand)
        peers = [seat for seat in helpers if view.player(seat).level == TOP_LEVEL]
        return Ask(me.seat, peers[0]) if peers and (can_betray or alone < _ALONE_CHANCE) else None
    dice = sum([dice_due(view, seat) for seat in helpers])
    if odds.chance(aid // 2) >= _SAFE_CHANCE or odds.chance(sum(helpers.values()) + aid, dice) < POOR_CHANCE:
        return None
    helper = max(helpers, key=helpers.__getitem__)
    if not view.options.help_share:
        return Ask(me.seat, helper)
    return Ask(me.seat, helper, gold=_FEE) if me.gold >= _FEE else Ask(me.seat, helper, treasures=1)


def _before_the_dice(
    view: State, me: Player, fight: Fight, legal: Sequence[Action], odds: Odds, aid: int
) -> Action | None:
    for trick in tricks(view, me, fight, legal, helping=True) if odds.chance() < GOOD_CHANCE else ():
        if timing_of(view, trick.action) == "before-roll" and odds.chance(aid):
            return trick.action
    chance = odds.chance(aid)
    if chance >= (GOOD_CHANCE if me.health > 1 else _SURE_CHANCE):
        return None
    if slaying := cheapest_with(view, me, legal, slays, fight.monsters):
        return slaying
    monsters = [view.pack.monster[monster] for monster in fight.monsters]
    if me.seat in winners(view):
        reward = victory(view) // len(winners(view))
    else:
        reward = prize(me, monsters, LEVEL_WON, TREASURE_WON) if me.seat == fight.fighter else TREASURE
    staying, running = Risk(view, me).prospects(chance, reward, monsters)
    if max(staying, running) < -ESCAPE_CARD and (leaving := way_out(view, me, fight, legal)):
        return leaving
    return run(view, me, legal) if running >= staying or not chance else None


def _fatten(view: State, me: Player, fight: Fight, legal: Sequence[Action]) -> Action | None:
    """Enhances a monster that is beaten anyway, for its treasure, unless the card is needed for a rival."""
    is_threatened = any(player.level + 2 >= TOP_LEVEL for player in view.players if player is not me)
    if me.seat != fight.fighter or the_boss(view) or (is_threatened and not is_overloaded(view, me)):
        return None
    for action in plays_with(view, me, legal, _adds_treasure):
        if action.target in fight.monsters:
            blows = blows_of(view, me, action)
            is_gain = any(_adds_treasure(blow.effect) for blow in blows) and all(
                blow.worth >= 0 for blow in blows
            )
            if is_gain and fight_odds(view).lead + swing(view, blows) >= _SPARE_LEAD:
                return action
    return None


def _adds_treasure(effect: Effect) -> bool:
    return getattr(effect, "treasures", 0) > 0


class _Outcome(NamedTuple):
    """Who would win, and by how much."""

    winners: tuple[Seat, ...]
    lead: int


def showdown(view: State, me: Player, fight: Fight, legal: Sequence[Action], rng: Random) -> Action | None:
    """The round that would win the game, with the dice down. Each play is tried out by the rules themselves.

    It stops a win that it has no part in, and makes its own of one that it would have to share.
    """
    if fight.throws is None or not winners(view):
        return None
    now = _outcome(view)
    if now.lead <= 0 or now.winners == (me.seat,):
        return None
    # What is aimed outside the fight is tried last, and only if there is time.
    plays = [play for play in aimed(legal) if type(play) is not UsePower or highest_working_roll(view, me)]
    plays.sort(key=lambda play: not fight.includes(play.target or me.seat))
    world = sample(view, rng)
    tried = [(play, after) for play in plays[:_MOST_TRIES] if (after := _after(world, play, rng))]
    if me.seat in now.winners:
        fewer = [
            (len(after.winners), price_of(view, play), n)
            for n, (play, after) in enumerate(tried)
            if me.seat in after.winners and len(after.winners) < len(now.winners) and after.lead > 0
        ]
        return tried[min(fewer)[2]][0] if fewer else None
    found = [
        Trick(play, now.lead - after.lead, price_of(view, play))
        if after.winners
        else Trick(play, now.lead, price_of(view, play) + _REPRIEVE)
        for play, after in tried
    ]
    spoilers = best_aims(view, me, fight, [trick for trick in found if trick.swing > 0])
    # If its own cards fall short, it throws them in and hopes that the others do too.
    return towards(now.lead, spoilers) or towards(1, spoilers)


def _outcome(state: State) -> _Outcome:
    lead, ours, theirs = fight_odds(state)
    if ours or theirs:
        lead += (ours - theirs) * 7 // 2 - _SAFE_LEAD
    return _Outcome(winners(state), lead)


def _after(world: State, action: Aimed, rng: Random) -> _Outcome | None:
    """Supposing that a power works, and that every choice on the way is answered sensibly."""
    try:
        state = advance(world, replace(action, given=(1,)) if type(action) is UsePower else action).state
        for _ in range(_MOST_ANSWERS):
            if choice := state.choice:
                chosen = answer(
                    state, state.player(choice.seat), choice, legal_actions(state, choice.seat), rng
                )
                state = advance(state, chosen).state
    except MqError:  # A chain of effects with no end.
        return None
    return None if state.over else _outcome(state)


def plan(view: State, me: Player, legal: Sequence[Action], rng: Random) -> Action:
    """Its own turn, outside a fight. Unlike `sensible`, it will fight with every Move that it has."""
    end = End(me.seat)
    if not moves_left(view, me):
        return end
    hunter = _Hunter(view, me)
    plans = [plan for plan in hunter.chores() if plan[1] in legal]
    plans += [(worth, Go(me.seat, side)) for worth, side in hunter.walks()]
    if (provoke := Provoke(me.seat)) in legal and not has_fought_enough(view, me):
        plans.append((hunter.stranger, provoke))
    worth, action = best_plan(plans, end)
    if action not in legal:
        # The best way takes more Move than is left, so it walks off only for something nearly as good.
        nearby = [plan for plan in plans if type(plan[1]) is not Go or 3 * plan[0] > 2 * worth]
        worth, action = best_plan([plan for plan in nearby if plan[1] in legal], end)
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
        cards = [view.pack.monster[monster.id] for monster in self.lairs.get(ENTRANCE, ())]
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
