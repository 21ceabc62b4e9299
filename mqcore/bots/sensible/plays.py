"""Cards, powers and uses alike: what playing one would do, what it uses up, and how it tilts a fight."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Final, NamedTuple, get_args

from mqcore.bots.sensible.forecast import Blow, forecast, swing, worth_to, wounds
from mqcore.bots.sensible.worth import remembered, use_in_hand
from mqcore.model.actions import Action, PlayCard, UseCard, UsePower
from mqcore.model.cards import Item, Timing, When, timings
from mqcore.model.effects import Double, Effect, Help, within
from mqcore.model.pack import Pack
from mqcore.model.state import Fight, Player, State, Use
from mqcore.rules.effects.traits import traits
from mqcore.rules.paths import Roles
from mqcore.rules.powers import highest_working_roll, powered_classes

Aimed = PlayCard | UsePower | UseCard
Wanted = Callable[[Effect], bool]

_AIMED: Final = (PlayCard, UsePower, UseCard)


def aimed(legal: Iterable[Action]) -> list[Aimed]:
    return [action for action in legal if isinstance(action, _AIMED)]


def source_of(action: Aimed) -> tuple[str, str | None]:
    """The same for every aim of one card, power or use."""
    return action.verb, action.use if isinstance(action, UseCard) else action.card


def plays_with(view: State, me: Player, legal: Iterable[Action], wanted: Wanted) -> list[Aimed]:
    """Those that have such an effect printed on them. A power that cannot work is not worth the try."""
    cards, powers, uses = having(view.pack, wanted)
    has_power = not powers.isdisjoint(me.table) and highest_working_roll(view, me) > 0
    return [
        action
        for action in legal
        if (type(action) is PlayCard and action.card in cards)
        or (type(action) is UsePower and has_power and (action.card is None or action.card in powers))
        or (type(action) is UseCard and action.use in uses)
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
    played = view.pack.card[action.card] if isinstance(action, PlayCard) else view.pack.use[action.use][1]
    return next((when for when in timings(played) if when in get_args(Timing)), "any")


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


class Trick(NamedTuple):
    action: Aimed
    swing: int
    price: int


def tricks(view: State, me: Player, fight: Fight, legal: Sequence[Action], *, helping: bool) -> list[Trick]:
    """The best aim of each play that would help the munchkins, or else the monsters."""
    found = []
    for action in plays_with(view, me, legal, _changes_sums):
        is_near = action.target is None or action.target in view.seats or action.target in fight.monsters
        if is_near and action.to in (None, 1, 6):  # A die is best turned all the way.
            blows = blows_of(view, me, action)
            tilt = swing(view, blows, action.to) * (1 if helping else -1)
            if tilt > 0 and wounds(me, blows) < me.health:
                found.append(Trick(action, tilt, price_of(view, action) - worth_to(me.seat, blows)))
    return best_aims(view, me, fight, found)


def _changes_sums(effect: Effect) -> bool:
    kind = traits(effect)
    return kind.turns_die or (kind.signed and kind.suits != "munchkins") or type(effect) in (Double, Help)


def best_aims(view: State, me: Player, fight: Fight, found: Sequence[Trick]) -> list[Trick]:
    """The farthest swing of each card, power or use, once for each time that it can be played."""
    best: dict[object, Trick] = {}
    for trick in found:
        source = source_of(trick.action)
        if source not in best or trick.swing > best[source].swing:
            best[source] = trick
    return [trick for trick in best.values() for _ in range(max(1, _times(view, me, fight, trick.action)))]


def _times(view: State, me: Player, fight: Fight, action: Aimed) -> int:
    if isinstance(action, UseCard):
        card, use = view.pack.use[action.use]
        return use.times - fight.used.count(Use(me.seat, card, use.id))
    return (me.hand + me.belt).count(action.card) if isinstance(action, PlayCard) else 1


def towards(needed: int, available: Sequence[Trick]) -> Action | None:
    """The next trick to play, if all of them together can swing that far."""
    if sum([trick.swing for trick in available]) < needed:
        return None
    enough = [trick for trick in available if trick.swing >= needed or trick.price <= 0]
    if enough:
        return min(enough, key=lambda trick: trick.price).action
    return max(available, key=lambda trick: trick.swing).action
