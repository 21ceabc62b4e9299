"""Cards, powers and uses alike: what playing one would do, and what it would use up."""

from collections.abc import Callable, Collection, Iterable
from typing import Final

from mqcore.bots.sensible.forecast import Blow, forecast, worth_to, wounds
from mqcore.bots.sensible.memo import remembered
from mqcore.bots.sensible.worth import use_in_hand
from mqcore.model.actions import Action, PlayCard, UseCard, UsePower
from mqcore.model.cards import Item, When
from mqcore.model.effects import Effect, within
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.rules.paths import Roles
from mqcore.rules.powers import highest_working_roll, powered_classes

Aimed = PlayCard | UsePower | UseCard
Wanted = Callable[[Effect], bool]

_AIMED: Final = (PlayCard, UsePower, UseCard)


def aimed(legal: Iterable[Action]) -> list[Aimed]:
    return [each for each in legal if isinstance(each, _AIMED)]


def source_of(action: Aimed) -> tuple[str, str | None]:
    """The same for every aim of one card, power or use."""
    return action.verb, action.use if isinstance(action, UseCard) else action.card


def plays_with(view: State, me: Player, legal: Iterable[Action], wanted: Wanted) -> list[Aimed]:
    """Those that have such an effect printed on them. A power that cannot work is not worth the try."""
    cards, powers, uses = having(view.pack, wanted)
    has_power = not powers.isdisjoint(me.table) and highest_working_roll(view, me) > 0
    return [
        each
        for each in legal
        if (type(each) is PlayCard and each.card in cards)
        or (type(each) is UsePower and has_power and (each.card is None or each.card in powers))
        or (type(each) is UseCard and each.use in uses)
    ]


@remembered
def having(pack: Pack, wanted: Wanted) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """The cards, the classes' powers and the uses with such an effect, however deeply nested."""
    return (
        frozenset([card.id for card in pack.card.values() if any(map(wanted, within(card.effects)))]),
        frozenset([card.id for card in pack.abilities if any(map(wanted, within(card.power)))]),
        frozenset(
            [use.id for _, use in pack.use.values() if any(map(wanted, within(use.cost + use.effects)))]
        ),
    )


def blows_of(view: State, me: Player, action: Aimed) -> list[Blow]:
    """A use's cost is among them."""
    seat, target = me.seat, action.target or me.seat
    if isinstance(action, PlayCard):
        return forecast(view, view.pack.card[action.card].effects, Roles(seat, target, action.card))
    if isinstance(action, UsePower):
        card = action.card or powered_classes(view, me)[0]
        return forecast(view, view.pack.ability[card].power, Roles(seat, target, card))
    card, use = view.pack.use[action.use]
    return forecast(view, use.cost, Roles(seat, seat, card)) + forecast(
        view, use.effects, Roles(seat, target, card)
    )


def price_of(view: State, action: Aimed) -> int:
    """The card that playing it uses up, if any."""
    if not isinstance(action, PlayCard):
        return 0
    card = view.pack.card[action.card]
    return 0 if isinstance(card, Item) and not card.once else max(1, use_in_hand(card))


def timing_of(view: State, action: Aimed) -> When:
    if isinstance(action, UsePower):
        return "any"
    return (
        view.pack.card[action.card].when
        if isinstance(action, PlayCard)
        else view.pack.use[action.use][1].when
    )


def cheapest_with(
    view: State, me: Player, legal: Iterable[Action], wanted: Wanted, targets: Collection[str]
) -> Action | None:
    """The cheapest play that would have such an effect on one of these targets."""
    prices = {}
    for action in plays_with(view, me, legal, wanted):
        blows = blows_of(view, me, action)
        if (
            any(blow.who in targets and wanted(blow.effect) for blow in blows)
            and wounds(me, blows) < me.health
        ):
            prices[action] = price_of(view, action) - worth_to(me.seat, blows)
    return min(prices, key=prices.__getitem__, default=None)
