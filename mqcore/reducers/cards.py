"""Reducers for treasures, ability cards and powers."""

from collections import Counter

from msgspec.structs import astuple, replace

from mqcore.model import events
from mqcore.model.cards import Card
from mqcore.model.choices import Sharing
from mqcore.model.rule import Rule
from mqcore.model.state import Attachment, Die, Pile, Place, State, Use
from mqcore.model.words import AS_UNKNOWN, UNKNOWN, Seat
from mqcore.reducers.parts import (
    check_cards,
    check_defined,
    check_held,
    deck_of,
    discarded,
    drawn,
    fight_of,
    minus,
    moved,
    player_of,
    plus,
    put,
    reduces,
    taken,
    with_pile,
    with_player,
    without_card,
)


@reduces(events.CardDrawn)
def card_drawn(state: State, event: events.CardDrawn) -> State:
    player = player_of(state, event.seat)
    state = drawn(state, event.deck, event.card)
    if event.loot:
        fight = fight_of(state)
        state = replace(state, fight=replace(fight, loot=plus(fight.loot, event.card)))
    return with_player(state, replace(player, hand=plus(player.hand, event.card)))


@reduces(events.DeckReshuffled)
def deck_reshuffled(state: State, event: events.DeckReshuffled) -> State:
    pile = state.pile(event.deck)
    cards = tuple(sorted(pile.drawable + pile.discards))
    if state.real and event.deck in UNKNOWN:
        cards = (UNKNOWN[event.deck],) * len(cards)
    return with_pile(state, event.deck, Pile(cards, (), pile.reserve, pile.ticks))


@reduces(events.CardPlayed)
def card_played(state: State, event: events.CardPlayed) -> State:
    return put(without_card(state, event.seat, event.origin, event.card), event.card, event.destination)


@reduces(events.ItemUsed)
def item_used(state: State, event: events.ItemUsed) -> State:
    return _spent(state, Use(event.seat, event.card), event.during)


@reduces(events.CardUsed)
def card_used(state: State, event: events.CardUsed) -> State:
    return _spent(state, Use(event.seat, event.card, event.use, target=event.target), event.during)


def _spent(state: State, use: Use, during: str) -> State:
    if during == "turn":
        return replace(state, turn=replace(state.turn, used=(*state.turn.used, use)))
    fight = fight_of(state)
    return replace(state, fight=replace(fight, used=(*fight.used, use)))


@reduces(events.PowerRolled)
def power_rolled(state: State, event: events.PowerRolled) -> State:
    turn = replace(state.turn, used=(*state.turn.used, Use(event.seat, event.card)))
    return replace(state, turn=turn, ticks=replace(state.ticks, power=state.ticks.power + (not event.cast)))


@reduces(events.CardEquipped)
def card_equipped(state: State, event: events.CardEquipped) -> State:
    if event.origin != "hand":
        return moved(state, event.card, Place(event.origin, event.seat), Place("table", event.seat))
    check_cards(state, event.card)
    player = player_of(state, event.seat)
    hand, table = minus(player.hand, event.card), plus(player.table, event.card)
    return with_player(state, replace(player, hand=hand, table=table))


@reduces(events.CardUnequipped)
def card_unequipped(state: State, event: events.CardUnequipped) -> State:
    player = player_of(state, event.seat)
    hand, table = plus(player.hand, event.card), minus(player.table, event.card)
    return with_player(state, replace(player, hand=hand, table=table))


@reduces(events.CardsDiscarded)
def cards_discarded(state: State, event: events.CardsDiscarded) -> State:
    for card in event.cards:
        state = discarded(without_card(state, event.seat, event.origin, card), card)
    source = event.cause.source
    if source and event.origin == "table" and source in event.cards and source in state.pack.card:
        state = _with_its_uses(state, event.seat, state.pack.card[source])
    # A room's own effects name it as their source, and a sale has none.
    if event.rule is Rule.DEAL_ROOM and event.cause.source is None:
        return replace(state, turn=replace(state.turn, sales=state.turn.sales + 1))
    return state


def _with_its_uses(state: State, seat: Seat, card: Card) -> State:
    """A copy that discards itself takes what was spent of it along, so that another copy is still fresh."""
    spent = Counter({Use(seat, card.id, use.id): use.times for use in card.uses})
    spent.update({Use(seat, card.id, trigger=at): each.times or 0 for at, each in enumerate(card.triggers)})

    def fresh(used: tuple[Use, ...]) -> tuple[Use, ...]:
        return tuple((Counter(used) - spent).elements()) if spent else used

    fight = state.fight and replace(state.fight, used=fresh(state.fight.used))
    return replace(state, fight=fight, turn=replace(state.turn, used=fresh(state.turn.used)))


@reduces(events.CardDropped)
def card_dropped(state: State, event: events.CardDropped) -> State:
    return moved(state, event.card, Place("hand", event.seat), Place("floor", event.room))


@reduces(events.CardGiven)
def card_given(state: State, event: events.CardGiven) -> State:
    return moved(state, event.card, Place("hand", event.seat), Place("hand", event.to))


@reduces(events.FloorTaken)
def floor_taken(state: State, event: events.FloorTaken) -> State:
    for card in event.cards:
        state = moved(state, card, Place("floor", event.room), Place("hand", event.seat))
    return state


@reduces(events.CardPlaced)
def card_placed(state: State, event: events.CardPlaced) -> State:
    return moved(state, event.card, event.origin, event.destination)


@reduces(events.CardsStolen)
def cards_stolen(state: State, event: events.CardsStolen) -> State:
    for card in event.cards:
        state = moved(state, card, Place(event.origin, event.seat), Place("hand", event.to))
    return state


@reduces(events.CardShown)
def card_shown(state: State, event: events.CardShown) -> State:
    return put(drawn(state, event.deck, event.card), event.card, Place("shown"))


@reduces(events.TriggerFired)
def trigger_fired(state: State, event: events.TriggerFired) -> State:
    check_defined(state, event.card)
    state = replace(state, fired=(*state.fired, event.card))
    if event.counted is None:
        return state
    return _spent(state, Use(event.seat, event.card, trigger=event.counted), "turn")


@reduces(events.DieRolled, events.CardPicked)
def card_chance_used(state: State, event: events.Event) -> State:
    return replace(state, ticks=replace(state.ticks, card=state.ticks.card + 1))


@reduces(events.DieCast)
def die_cast(state: State, event: events.DieCast) -> State:
    stream = event.on.removesuffix("-roll")
    ticks = replace(state.ticks, **{stream: getattr(state.ticks, stream) + 1})
    return replace(
        state, ticks=ticks, die=Die(player_of(state, event.seat).seat, event.on, event.die, event.sides)
    )


@reduces(events.DieKept)
def die_kept(state: State, event: events.DieKept) -> State:
    return replace(state, die=None)


@reduces(events.CardAttached)
def card_attached(state: State, event: events.CardAttached) -> State:
    check_cards(state, event.card, event.host)
    player = player_of(state, event.seat)
    attached = sorted((*player.attached, Attachment(event.card, event.host)), key=astuple)
    return with_player(state, replace(player, attached=tuple(attached)))


@reduces(events.CardDetached)
def card_detached(state: State, event: events.CardDetached) -> State:
    player = player_of(state, event.seat)
    left = Counter(player.attached) - Counter([Attachment(event.card, event.host)])
    return with_player(state, replace(player, attached=tuple(left.elements())))


@reduces(events.CardIdentified)
def card_identified(state: State, event: events.CardIdentified) -> State:
    card, was, choice = event.card, event.was, state.choice
    (check_held if event.place.kind in ("hand", "floor", "discards") else check_cards)(state, card)
    order = state.pile(deck_of(state, was)).order if event.place.kind == "discards" else ()
    state = put(taken(state, was, event.place), card, event.place)
    if was in order and (deck := deck_of(state, card)) == deck_of(state, was):  # It keeps its place.
        at = len(order) - 1 - order[::-1].index(was)
        state = with_pile(state, deck, replace(state.pile(deck), order=(*order[:at], card, *order[at + 1 :])))
    if type(choice) is Sharing and was in choice.loot:
        state = replace(state, choice=replace(choice, loot=plus(minus(choice.loot, was), card)))
    # In a scenario, the card must have come from somewhere.
    pile = state.pile(deck_of(state, card))
    if was in AS_UNKNOWN and card in pile.left and card not in pile.reserve:
        state = with_pile(state, deck_of(state, card), replace(pile, unseen=max(0, pile.unseen - 1)))
    if not state.real and card in pile.reserve + pile.left:
        return taken(state, card, Place("reserve" if card in pile.reserve else "deck"))
    return state
