"""Lists the legal actions, in a fixed order, by putting candidates to the checks that `decide` uses."""

from collections.abc import Iterator
from typing import assert_never

from mqcore.model import actions
from mqcore.model.actions import Action
from mqcore.model.choices import Charity, Choice, Pick, Plea, Sharing
from mqcore.model.errors import Refusal
from mqcore.model.state import Fight, Player, State
from mqcore.model.words import DIRECTIONS, Seat
from mqcore.rules.cards import card_aim, check_aim, check_card, is_reusable
from mqcore.rules.powers import ready_power
from mqcore.rules.targets import Aim, aim_of, check_target
from mqcore.rules.verbs import ANSWERS, FREE, IN_A_FIGHT, OWN_TURN

SAMPLE_GOLD = 100


def legal_actions(state: State, seat: Seat | None = None) -> tuple[Action, ...]:
    """One seat's legal actions, or every seat's, starting with the one that the game waits on.

    The shorthand `fight` is left out. Where an amount or a set of cards is free, the list holds samples.
    """
    waiting = state.waiting
    if waiting is None or (seat is not None and seat not in state.seats):
        return ()
    if seat is None:
        return tuple(action for each in state.seats_from(waiting) for action in legal_actions(state, each))
    player, fight, choice = state.player(seat), state.fight, state.choice
    if choice:
        verbs = ANSWERS[type(choice)]
        answers = _answers(state, player, choice) if seat == choice.seat else ()
        return tuple([each for each in answers if not verbs[type(each)][0](state, choice, each)])
    legal: list[Action] = []
    if fight and seat in fight.munchkins:
        legal = [
            each
            for each in _in_fight(state, player, fight)
            if not IN_A_FIGHT[type(each)][0](state, fight, each)
        ]
    elif not fight and seat == state.turn.active:
        legal = [
            each for each in _own_turn(state, player) if not OWN_TURN[type(each)][0](state, player, each)
        ]
    legal += _plays(state, player)
    legal += [each for each in _outfits(state, player) if not FREE[type(each)][0](state, player, each)]
    return tuple(legal)


def _own_turn(state: State, player: Player) -> Iterator[Action]:
    seat, room = player.seat, state.pack.room[player.at]
    for direction in DIRECTIONS:
        yield actions.Go(seat, direction)
    yield actions.Search(seat)
    yield actions.Provoke(seat)
    yield actions.Take(seat)
    for deal in room.deals:
        yield actions.MakeDeal(seat, deal.id)
    if room.buys_items:
        for card in dict.fromkeys(player.hand + player.table):
            yield actions.Sell(seat, card)
    for cards in _level_payments(state, player):
        yield actions.BuyLevel(seat, cards)
    yield actions.End(seat)


def _level_payments(state: State, player: Player) -> Iterator[tuple[str, ...]]:
    """All gold; or as few treasures as make up what gold lacks, from the hand before the table."""
    lacking, items = state.options.level_buy - player.gold, state.pack.item
    if lacking <= 0:
        yield ()
        return
    payment = []
    for holding in (player.hand, player.table):
        for value, card in sorted(
            [(items[card].value, card) for card in holding if card in items], reverse=True
        ):
            if value:
                payment.append(card)
                lacking -= value
            if lacking <= 0:
                yield tuple(payment)
                return


def _in_fight(state: State, player: Player, fight: Fight) -> Iterator[Action]:
    seat = player.seat
    yield actions.Roll(seat)
    yield actions.Resolve(seat)
    for direction in state.dungeon.adjacent(fight.room):
        yield actions.Flee(seat, direction)
    for helper in state.seats:
        if not IN_A_FIGHT[actions.Ask][0](state, fight, plain := actions.Ask(seat, helper)):
            yield plain
            yield actions.Ask(seat, helper, treasures=1)
            if player.gold >= SAMPLE_GOLD:
                yield actions.Ask(seat, helper, gold=SAMPLE_GOLD)


def _outfits(state: State, player: Player) -> list[Action]:
    equipment = state.pack.equipment
    on: list[Action] = [
        actions.Equip(player.seat, card) for card in dict.fromkeys(player.hand) if card in equipment
    ]
    return on + [
        actions.Unequip(player.seat, card) for card in dict.fromkeys(player.table) if card in equipment
    ]


def _plays(state: State, player: Player) -> Iterator[Action]:
    """The check of a card is made once, and that of its aim once for each target."""
    seat, cards = player.seat, state.pack.card
    for card_id in dict.fromkeys(
        [*player.hand, *[card for card in player.table if is_reusable(cards[card])]]
    ):
        card = cards[card_id]
        if not check_card(state, player, card):
            for target, to in _aims(state, card_aim(card)):
                if not check_aim(state, player, card, target, to):
                    yield actions.PlayCard(seat, card_id, None if target == seat else target, to)
    power = ready_power(state, player)
    if not isinstance(power, Refusal):
        aim = aim_of(power.power)
        for target, to in _aims(state, aim):
            if not check_target(state, seat, aim, target, to):
                yield actions.UsePower(seat, None if target == seat else target, to)


def _aims(state: State, aim: Aim) -> list[tuple[str, int | None]]:
    targets: list[str] = [*state.seats] if aim.munchkins else []
    if aim.monsters:
        targets += [monster.id for monster in state.monsters]
    return [(target, to) for target in targets for to in (range(1, 7) if aim.turns_die else (None,))]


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
