"""Lists the legal actions, in a fixed order, by putting candidates to the checks that `decide` uses."""

from collections.abc import Iterator
from typing import Final, assert_never

from mqcore.model import actions
from mqcore.model.actions import Action
from mqcore.model.choices import Charity, Choice, Pick, Plea, Sharing
from mqcore.model.errors import Refusal
from mqcore.model.state import Fight, Player, State
from mqcore.model.words import DIRECTIONS, SEATS, Seat
from mqcore.rules.cards import card_aim, check_card, check_range
from mqcore.rules.concern import concerning, option
from mqcore.rules.effects.targets import Aim, check_target
from mqcore.rules.engine.verbs import ANSWERS, OWN_TURN
from mqcore.rules.equipment import check_equip, check_stow, check_unequip, check_unstow
from mqcore.rules.fighting import check_resolve, check_roll
from mqcore.rules.fleeing import check_flee
from mqcore.rules.helping import check_ask
from mqcore.rules.modifiers import moves_left
from mqcore.rules.powers import power_aim, powered_classes, ready_power
from mqcore.rules.uses import check_use, use_aim

SAMPLE_GOLD: Final = 100
_FACES: Final = (1, 2, 3, 4, 5, 6)
_COSTING_MOVE: Final = {
    seat: (*(actions.Go(seat, side) for side in DIRECTIONS), actions.Search(seat), actions.Provoke(seat))
    for seat in SEATS
}


def legal_actions(state: State, seat: Seat | None = None) -> tuple[Action, ...]:
    """One seat's legal actions, or every seat's, starting with the one that the game waits on.

    The shorthand `fight` is left out. Where an amount or a set of cards is free, the list holds samples.
    """
    if seat is None:
        seats = state.seats_from(state.waiting or state.turn.active)
        return tuple([action for each in seats for action in legal_actions(state, each)])
    if state.winners is not None or seat not in state.seats:
        return ()
    player, fight, choice = state.player(seat), state.fight, state.choice
    if choice:
        verbs = ANSWERS[type(choice)]
        answers = _answers(state, player, choice) if seat == choice.seat else ()
        return tuple([each for each in answers if not verbs[type(each)][0](state, choice, each)])
    if fight and seat in fight.munchkins:
        legal = _in_fight(state, player, fight)
    else:
        legal = _own_turn(state, player) if not fight and seat == state.turn.active else []
    legal += _plays(state, player)
    if not state.pack.powered.isdisjoint(player.table):
        legal += _powers(state, player)
    if state.pack.use:
        legal += _uses(state, player)
    if not (fight and seat in fight.munchkins):
        legal += _outfits(state, player)
    if state.options.cards_spares or state.options.cards_belt or player.spares or player.belt:
        legal += _stowing(state, player)
    return tuple(legal)


def _own_turn(state: State, player: Player) -> list[Action]:
    candidates = _ways_to_spend_move(state, player) if moves_left(state, player) else []
    if (payment := _level_payment(state, player)) is not None:
        candidates.append(actions.BuyLevel(player.seat, payment))
    candidates.append(actions.End(player.seat))
    return [each for each in candidates if not OWN_TURN[type(each)][0](state, player, each)]


def _ways_to_spend_move(state: State, player: Player) -> list[Action]:
    seat, room = player.seat, state.pack.room[player.at]
    candidates: list[Action] = [*_COSTING_MOVE[seat]]
    if state.dungeon.room[player.at].floor:
        candidates.append(actions.Take(seat))
    for deal in room.deals:
        candidates.append(actions.MakeDeal(seat, deal.id))
    if room.buys_items:
        candidates += [actions.Sell(seat, card) for card in dict.fromkeys(player.cards)]
    return candidates


def _level_payment(state: State, player: Player) -> tuple[str, ...] | None:
    """All gold; or as few treasures as make up what gold lacks, from the hand before the table."""
    lacking, items = option(state, player, "level_buy") - player.gold, state.pack.item
    if lacking <= 0:
        return ()
    payment = []
    for holding in (player.hand + player.spares + player.belt, player.table):
        treasures = [(items[card].value, card) for card in holding if card in items]
        treasures.sort(reverse=True)
        for value, card in treasures:
            if value:
                payment.append(card)
                lacking -= value
            if lacking <= 0:
                return tuple(payment)
    return None


def _in_fight(state: State, player: Player, fight: Fight) -> list[Action]:
    seat = player.seat
    if fight.throws is not None:
        resolve = actions.Resolve(seat)
        return [] if check_resolve(state, fight, resolve) else [resolve]
    roll = actions.Roll(seat)
    legal: list[Action] = [] if check_roll(state, fight, roll) else [roll]
    for direction in state.dungeon.adjacent(fight.room):
        if not check_flee(state, fight, flee := actions.Flee(seat, direction)):
            legal.append(flee)
    for helper in state.seats:
        if helper != seat and not check_ask(state, fight, ask := actions.Ask(seat, helper)):
            legal += ask, actions.Ask(seat, helper, 1)
            if player.gold >= SAMPLE_GOLD:
                legal.append(actions.Ask(seat, helper, 0, SAMPLE_GOLD))
    return legal


def _outfits(state: State, player: Player) -> list[Action]:
    legal: list[Action] = []
    equipment = state.pack.equipment
    for card in sorted(equipment.intersection(player.hand + player.spares)):
        if not check_equip(state, player, equip := actions.Equip(player.seat, card)):
            legal.append(equip)
    for card in sorted(equipment.intersection(player.table)):
        if not check_unequip(state, player, unequip := actions.Unequip(player.seat, card)):
            legal.append(unequip)
    return legal


def _stowing(state: State, player: Player) -> list[Action]:
    stows = [actions.Stow(player.seat, card) for card in sorted({*player.hand, *player.table})]
    unstows = [actions.Unstow(player.seat, card) for card in sorted({*player.spares, *player.belt})]
    return [
        *(stow for stow in stows if not check_stow(state, player, stow)),
        *(unstow for unstow in unstows if not check_unstow(state, player, unstow)),
    ]


def _plays(state: State, player: Player) -> list[Action]:
    seat, pack = player.seat, state.pack
    at_hand = player.hand
    if player.belt or not pack.reusable.isdisjoint(player.table):
        at_hand = tuple(sorted(pack.reusable.intersection(player.table).union(at_hand, player.belt)))
    legal: list[Action] = []
    playable, in_range, previous = pack.playable, state.options.cards_range == "anywhere", None
    for card_id in at_hand:
        if card_id != previous and card_id in playable:
            card, previous = playable[card_id], card_id
            for target, to in () if check_card(state, player, card) else _aims(state, seat, card_aim(card)):
                if in_range or not check_range(state, player, card, target):
                    legal.append(actions.PlayCard(seat, card_id, None if target == seat else target, to))
    return legal


def _powers(state: State, player: Player) -> list[Action]:
    seat, classes = player.seat, powered_classes(state, player)
    legal: list[Action] = []
    for card in classes if len(classes) > 1 else (None,):
        if not isinstance(power := ready_power(state, player, card), Refusal):
            for target, to in _aims(state, seat, power_aim(power)):
                legal.append(actions.UsePower(seat, None if target == seat else target, to, card))
    return legal


def _uses(state: State, player: Player) -> list[Action]:
    seat = player.seat
    candidates = [
        actions.UseCard(seat, use.id, None if target == seat else target, to)
        for card in dict.fromkeys(concerning(state, player, state.pack.usable))
        for use in state.pack.definition[card].uses
        for target, to in _aims(state, seat, use_aim(use))
    ]
    return [each for each in candidates if not check_use(state, player, each)]


def _aims(state: State, seat: Seat, aim: Aim) -> list[tuple[str, int | None]]:
    """Each target that the aim allows, with each face that its die could be turned to."""
    targets: tuple[str, ...]
    if aim.only_self:
        targets = (seat,)
    elif aim.in_fight:
        targets = state.fight.munchkins + state.fight.monsters if state.fight else ()
    else:
        targets = state.seats if aim.munchkins else ()
        if aim.monsters:
            targets += tuple([monster.id for monster in state.monsters])
    aims: list[tuple[str, int | None]] = []
    for target in targets:
        if not aim.needs_to:
            if not check_target(state, seat, aim, target, None):
                aims.append((target, None))
        elif not check_target(state, seat, aim, target, _FACES[0]):
            aims += [(target, to) for to in _FACES]
    return aims


def _answers(state: State, player: Player, choice: Choice) -> Iterator[Action]:
    seat = player.seat
    match choice:
        case Pick():
            yield from (actions.Choose(seat, answer) for answer in choice.answers)
        case Plea():
            yield from (actions.Accept(seat), actions.Decline(seat))
        case Charity():
            for card in dict.fromkeys(player.hand):
                yield from (actions.Give(seat, card, to) for to in state.seats)
                yield actions.Drop(seat, card)
        case Sharing():
            yield actions.Done(seat)
            for debt in choice.debts:
                yield from (actions.Give(seat, card, debt.seat) for card in dict.fromkeys(choice.loot))
                yield actions.Pay(seat, debt.gold or SAMPLE_GOLD, debt.seat)
        case _:
            assert_never(choice)
