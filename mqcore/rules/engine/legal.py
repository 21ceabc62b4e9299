"""Lists the legal actions, in a fixed order, by putting candidates to the checks that `decide` uses."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial
from itertools import filterfalse
from typing import Final, TypeVar, assert_never

from mqcore.model import actions
from mqcore.model.actions import Action
from mqcore.model.cards import Item
from mqcore.model.choices import Charity, Choice, Pick, Plea, Sharing
from mqcore.model.dungeon import Room
from mqcore.model.state import Player, State, those_of
from mqcore.model.words import DIRECTIONS, ENTRANCE, Direction, Seat
from mqcore.reducers.parts import fight_of
from mqcore.rules.applicable import offering, option
from mqcore.rules.boss import the_boss
from mqcore.rules.cards import card_aim, check_card, check_reach
from mqcore.rules.effects.targets import Aim, check_target
from mqcore.rules.engine.verbs import ANSWERS, IN_THE_ROOM
from mqcore.rules.equipment import check_may_equip, check_stow, check_unstow, check_wearing
from mqcore.rules.fighting import check_resolve, check_roll
from mqcore.rules.fleeing import check_flee
from mqcore.rules.helping import check_asker, check_helper
from mqcore.rules.modifiers import moves_left
from mqcore.rules.moving import can_explore, check_go, move_cost
from mqcore.rules.powers import has_tries, power_aim, powered_classes
from mqcore.rules.spending import check_new_level
from mqcore.rules.timing import check_bans, is_off_turn, is_time
from mqcore.rules.uses import check_use, use_aim

SAMPLE_GOLD: Final = 100
_FACES: Final = (1, 2, 3, 4, 5, 6)
_NO_FACE: Final = (None,)

Targets = tuple[str, ...]
Source = TypeVar("Source")
Aimed = TypeVar("Aimed", bound=Action)


def legal_actions(state: State, seat: Seat | None = None) -> tuple[Action, ...]:
    """One seat's legal actions, or every seat's, starting with the one that the game waits on.

    The shorthand `fight` is left out. Where an amount or a set of cards is free, the list holds samples.
    """
    if seat is None:
        return _everyone(state)
    if state.winners is not None or seat not in state.seats:
        return ()
    player, fight, choice, pack = state.player(seat), state.fight, state.choice, state.pack
    if choice:
        return _answers(state, player, choice) if seat == choice.seat else ()
    if is_fighting := fight and seat in fight.munchkins:
        legal = _in_fight(state, player)
    else:
        legal = _own_turn(state, player) if not fight and seat == state.turn.active else []
    legal += _plays(state, player)
    if classes := powered_classes(state, player):
        legal += _powers(state, player, classes)
    if pack.usable:
        legal += _uses(state, player)
    if not (is_fighting and check_may_equip(state, player)):
        legal += _outfits(state, player)
    if state.options.deal_trade and not fight:
        legal += _trades(state, player)
    if state.options.cards_spares or state.options.cards_belt or player.spares or player.belt:
        legal += _stowing(state, player)
    return tuple(legal)


def _everyone(state: State) -> tuple[Action, ...]:
    seats = state.seats_from(state.waiting or state.turn.active)
    return tuple([action for seat in seats for action in legal_actions(state, seat)])


def _own_turn(state: State, player: Player) -> list[Action]:
    seat, options = player.seat, state.options
    legal: list[Action] = []
    if left := moves_left(state, player):
        room = state.dungeon.room[player.at]
        for way in state.dungeon.exits(player.at):
            if move_cost(state, player, way.link) <= left:
                go = actions.Go(seat, way.side)
                if way.to or can_explore(state, room, go):
                    legal.append(go)
        if option(state, player, "move_wall"):
            legal += _through_walls(state, player, room)
    if left or "search_cost" in state.pack.changing or not (options.search_cost and options.fight_provoke):
        for action in _ways_to_spend_move(state, player):
            if not IN_THE_ROOM[type(action)][0](state, player, action):
                legal.append(action)
    if (payment := _level_payment(state, player)) is not None and not check_new_level(state, player):
        legal.append(actions.BuyLevel(seat, payment))
    legal.append(actions.End(seat))
    return legal


def _through_walls(state: State, player: Player, room: Room) -> list[Action]:
    walls = [actions.Go(player.seat, side) for side in DIRECTIONS if room.link(side) == "wall"]
    return [go for go in walls if not check_go(state, player, go)]


def _ways_to_spend_move(state: State, player: Player) -> list[Action]:
    seat, room, printed = player.seat, state.dungeon.room[player.at], state.pack.room[player.at]
    candidates: list[Action] = []
    if room.id != ENTRANCE and (not room.looted or state.options.search_looted == "again"):
        candidates.append(actions.Search(seat))
    if room.id != ENTRANCE or state.monsters_in(ENTRANCE):
        candidates.append(actions.Provoke(seat))
    if room.floor:
        candidates.append(actions.Take(seat))
    for deal in printed.deals:
        if deal.price <= player.gold:
            candidates.append(actions.MakeDeal(seat, deal.id))
    if printed.buys_items:
        for card in dict.fromkeys(player.cards):
            if card in state.pack.item:
                candidates.append(actions.Sell(seat, card))
    return candidates


def _level_payment(state: State, player: Player) -> tuple[str, ...] | None:
    """All gold; or as few treasures as make up what gold lacks, from the hand before the table."""
    lacking, items = option(state, player, "level_buy") - player.gold, state.pack.item
    if lacking <= 0:
        return ()
    worth = 0
    for card in player.cards:
        if card in items:
            worth += items[card].value
    return _treasures_worth(player, items, lacking) if worth >= lacking else None


def _treasures_worth(player: Player, items: Mapping[str, Item], lacking: int) -> tuple[str, ...] | None:
    payment = []
    for holding in (player.hand + player.spares + player.belt, player.table):
        treasures = sorted([(items[card].value, card) for card in holding if card in items], reverse=True)
        for value, card in treasures:
            if value:
                payment.append(card)
                lacking -= value
            if lacking <= 0:
                return tuple(payment)
    return None


def _in_fight(state: State, player: Player) -> list[Action]:
    seat, fight = player.seat, fight_of(state)
    if fight.throws is not None:
        resolve = actions.Resolve(seat)
        return [] if check_resolve(state, fight, resolve) else [resolve]
    roll = actions.Roll(seat)
    legal: list[Action] = [] if check_roll(state, fight, roll) else [roll]
    # Every adjacent room is as good as another.
    adjacent = state.dungeon.adjacent(fight.room)
    flights = _flights(seat, *adjacent)
    if flights and not check_flee(state, fight, flights[0]):
        legal += flights
    if not check_asker(state, fight, player):
        near, may_promise = (fight.room, *adjacent.values()), state.options.help_share
        is_usual = state.options.help_range == 1 and "help_range" not in state.pack.changing
        for helper in state.players:
            if helper is player or (is_usual and helper.at not in near) or check_helper(state, fight, helper):
                continue
            legal.append(actions.Ask(seat, helper.seat))
            if may_promise:
                legal.append(actions.Ask(seat, helper.seat, 1))
                if player.gold >= SAMPLE_GOLD:
                    legal.append(actions.Ask(seat, helper.seat, 0, SAMPLE_GOLD))
    return legal


@cache
def _flights(seat: Seat, *sides: Direction) -> tuple[actions.Flee, ...]:
    return tuple([actions.Flee(seat, side) for side in sides])


def _outfits(state: State, player: Player) -> list[Action]:
    seat, equipment = player.seat, state.pack.equipment
    legal: list[Action] = []
    for card in sorted(equipment.intersection(player.hand + player.spares)):
        if not check_wearing(state, player, state.pack.item[card]):
            legal.append(actions.Equip(seat, card))
    for card in sorted(equipment.intersection(player.table)):
        legal.append(actions.Unequip(seat, card))
    return legal


def _trades(state: State, player: Player) -> Iterator[Action]:
    for other in state.seats_from(player.seat)[1:]:
        yield from (actions.Give(player.seat, card, other) for card in dict.fromkeys(player.hand))
        if player.gold:
            yield actions.Pay(player.seat, min(player.gold, SAMPLE_GOLD), other)


def _stowing(state: State, player: Player) -> list[Action]:
    stows = [actions.Stow(player.seat, card) for card in sorted({*player.hand, *player.table})]
    unstows = [actions.Unstow(player.seat, card) for card in sorted({*player.spares, *player.belt})]
    return [
        *(stow for stow in stows if not check_stow(state, player, stow)),
        *(unstow for unstow in unstows if not check_unstow(state, player, unstow)),
    ]


def _plays(state: State, player: Player) -> list[Action]:
    seat, pack = player.seat, state.pack
    at_hand: Sequence[str] = player.hand
    if face_up := those_of(player.table, pack.reusable) + player.belt:
        at_hand = sorted(player.hand + face_up)
    legal: list[Action] = []
    if state.options.cards_timing == "own-turn" and is_off_turn(state, seat):
        return legal
    playable, restricted, banning = pack.playable, pack.restricted, pack.banning
    has_range = state.fight and state.options.cards_range != "anywhere"
    for card_id in dict.fromkeys(at_hand):
        if card_id not in playable:
            continue
        aim = card_aim(card := playable[card_id])
        if (aim.needs_fight and not state.fight) or (card.when != "any" and not is_time(state, seat, card)):
            continue
        if (card_id in restricted or card_id not in player.hand) and check_card(state, player, card):
            continue
        targets = _targets(state, seat, aim)
        if (has_range and card_id in pack.item) or banning or card.if_ or "rolled" in card.when:
            targets = tuple(filterfalse(partial(check_reach, state, player, card), targets))
        legal += _aims(actions.PlayCard, seat, card_id, targets, aim.needs_to)
    return legal


def _powers(state: State, player: Player, classes: Sequence[str]) -> list[Action]:
    legal: list[Action] = []
    for card in classes:
        aim = power_aim(power := state.pack.ability[card])
        if (state.fight or not aim.needs_fight) and has_tries(state, player, power):
            targets = _targets(state, player.seat, aim)
            if state.pack.banning:
                targets = tuple(filterfalse(partial(check_bans, state, player, card), targets))
            legal += _aims(_power, player.seat, card if len(classes) > 1 else None, targets, aim.needs_to)
    return legal


def _uses(state: State, player: Player) -> list[Action]:
    seat = player.seat
    legal: list[Action] = []
    for card in dict.fromkeys(offering(state, player, state.pack.usable)):
        for use in state.pack.definition[card].uses:
            if is_time(state, seat, use):
                targets = _targets(state, seat, aim := use_aim(use), card)
                for action in _aims(actions.UseCard, seat, use.id, targets, aim.needs_to):
                    if not check_use(state, player, action):
                        legal.append(action)
    return legal


@lru_cache(maxsize=4096)
def _aims(
    make: Callable[[Seat, Source, str | None, int | None], Aimed],
    seat: Seat,
    source: Source,
    targets: Targets,
    needs_to: bool,
) -> tuple[Aimed, ...]:
    """A card, power or use, on each target. Most come up again and again."""
    faces = _FACES if needs_to else _NO_FACE
    return tuple([make(seat, source, None if each == seat else each, to) for each in targets for to in faces])


def _power(seat: Seat, card: str | None, target: str | None, to: int | None) -> Action:
    return actions.UsePower(seat, target, to, card)


def _targets(state: State, seat: Seat, aim: Aim, card: str | None = None) -> Targets:
    """Each target that the aim allows."""
    fight = state.fight
    targets: Targets
    if (aim.needs_fight and not fight) or (aim.turns_die and not (fight and fight.throws)):
        return ()
    if aim.only_self:
        targets = (seat,)
    elif fight and aim.in_fight:
        targets = (fight.munchkins if aim.munchkins else ()) + (fight.monsters if aim.monsters else ())
    else:
        targets = state.seats if aim.munchkins else ()
        if aim.monsters:
            targets += tuple([monster.id for monster in state.monsters])
    is_choosy = aim.is_choosy or (aim.removes and the_boss(state))
    return _chosen(state, seat, aim, targets, card) if is_choosy else targets


def _chosen(state: State, seat: Seat, aim: Aim, targets: Targets, card: str | None) -> Targets:
    face = _FACES[0] if aim.needs_to else None
    return tuple([target for target in targets if not check_target(state, seat, aim, target, face, card)])


def _answers(state: State, player: Player, choice: Choice) -> tuple[Action, ...]:
    if isinstance(choice, Pick):
        return tuple([actions.Choose(player.seat, answer) for answer in choice.answers])
    verbs = ANSWERS[type(choice)]
    candidates = _possible_answers(state, player, choice)
    return tuple([each for each in candidates if not verbs[type(each)][0](state, choice, each)])


def _possible_answers(state: State, player: Player, choice: Plea | Charity | Sharing) -> Iterator[Action]:
    seat = player.seat
    match choice:
        case Plea():
            yield from (actions.Accept(seat), actions.Decline(seat))
        case Charity():
            lowest = min([each.level for each in state.players])
            needy = [each.seat for each in state.players if each.level == lowest and each is not player]
            for card in dict.fromkeys(player.hand):
                yield from [actions.Give(seat, card, to) for to in needy]
                yield actions.Drop(seat, card)
        case Sharing():
            yield actions.Done(seat)
            for debt in choice.debts:
                yield from (actions.Give(seat, card, debt.seat) for card in dict.fromkeys(choice.loot))
                yield actions.Pay(seat, debt.gold or SAMPLE_GOLD, debt.seat)
        case _:
            assert_never(choice)
