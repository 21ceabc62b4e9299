"""Plays that act on munchkins: gifts for itself, and curses for the leader."""

from collections.abc import Mapping, Sequence

from mqcore.bots.sensible.equipment import is_overloaded
from mqcore.bots.sensible.forecast import Blow, is_remedy
from mqcore.bots.sensible.memo import remembered
from mqcore.bots.sensible.plays import Aimed, blows_of, price_of
from mqcore.bots.sensible.worth import ABILITY, boon
from mqcore.model import effects as fx
from mqcore.model.actions import Action, PlayCard, UseCard, UsePower
from mqcore.model.effects import Effects
from mqcore.model.pack import Pack
from mqcore.model.state import Player, State
from mqcore.model.value import Value
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.cards import is_identity, is_lasting
from mqcore.rules.effects.traits import traits
from mqcore.rules.modifiers import full_health
from mqcore.rules.powers import highest_working_roll


class _Leanings(Value, frozen=True):
    """Which cards, and which classes' powers, could be of use. The rest need no thought."""

    gifts: frozenset[str]
    gifts_to_the_hale: frozenset[str]
    """Those that do more than heal."""
    curses: frozenset[str]
    spoils: frozenset[str]
    """Those that may bring their player something, whomever they are aimed at."""
    useful: frozenset[str]
    """All of them."""

    def on(self, target: str | None, stakes: Mapping[str, int], is_hale: bool) -> frozenset[str]:
        if target is None:
            return self.gifts_to_the_hale if is_hale else self.gifts
        return self.curses if stakes.get(target) else self.spoils


def scheme(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """The play that gains most over keeping its card, if any does."""
    is_crowded = me.seat == view.turn.active and is_overloaded(view, me)
    stakes = _stakes(view, me, is_crowded)
    best, most = None, 0
    for action in _promising(view, me, legal, stakes):
        blows, worth = blows_of(view, me, action), _lasting(view, action, stakes)
        for blow in blows:
            worth += stakes.get(blow.who, 0) * blow.worth
        if (profit := worth // 4) > most and not is_crowded:
            profit -= _patience(view, action, blows)
        if profit > most:
            best, most = action, profit
    return best


def _stakes(view: State, me: Player, is_crowded: bool) -> dict[str, int]:
    """How much of each player's gain counts as its own, in quarters. Curses are saved for a real threat."""
    leading = max([each.level for each in view.players if each is not me]) if is_crowded else None
    stakes: dict[str, int] = {}
    for each in view.players:
        stakes[each.seat] = -4 if each.level + 1 >= TOP_LEVEL else -1 if each.level == leading else 0
    stakes[me.seat] = 4
    return stakes


def _promising(view: State, me: Player, legal: Sequence[Action], stakes: Mapping[str, int]) -> list[Aimed]:
    cards, powers = _leanings(view.pack)
    is_hale = me.health >= full_health(view, me)
    found: list[Aimed] = []
    for each in legal:
        if type(each) is PlayCard:
            if each.card in cards.useful and each.card in cards.on(each.target, stakes, is_hale):
                found.append(each)
        elif type(each) is UsePower:
            if not powers.on(each.target, stakes, is_hale).isdisjoint(me.table):
                found += [each] if highest_working_roll(view, me) else ()
        elif type(each) is UseCard:
            found.append(each)
    return found


@remembered
def _leanings(pack: Pack) -> tuple[_Leanings, _Leanings]:
    """Of the cards, and of the powers."""
    cards = [card for card in pack.playable.values() if not is_identity(card)]
    return (
        _sort({card.id: card.effects for card in cards}, [card.id for card in cards if is_lasting(card)]),
        _sort({card.id: card.power for card in pack.abilities}, []),
    )


def _sort(sources: Mapping[str, Effects], lasting: Sequence[str]) -> _Leanings:
    spoils = frozenset([name for name, effects in sources.items() if _has_spoils(effects)])
    either = spoils.union(lasting)
    gifts = [name for name, effects in sources.items() if _may(effects, "helps")]
    curses = [name for name, effects in sources.items() if _may(effects, "harms")]
    return _Leanings(
        gifts=either.union(gifts),
        gifts_to_the_hale=either.union([name for name in gifts if not all(map(is_remedy, sources[name]))]),
        curses=either.union(curses),
        spoils=spoils,
        useful=either.union(gifts, curses),
    )


def _may(effects: Effects, favour: str) -> bool:
    kinds = map(traits, effects)
    return any(
        kind.suits == "munchkins" and not kind.needs_fight and kind.favour in (favour, "neither")
        for kind in kinds
    )


def _has_spoils(effects: Effects) -> bool:
    return any(
        each.who != "target"
        or each.else_
        or fx.rows_of(each)
        or type(each) is fx.Steal
        or getattr(each, "loot", False)
        for each in effects
    )


def _lasting(view: State, action: Aimed, stakes: Mapping[str, int]) -> int:
    target = action.target or action.seat
    if type(action) is PlayCard and target in stakes and is_lasting(view.pack.card[action.card]):
        return stakes[target] * boon(view, view.player(target), action.card)
    return 0


def _patience(view: State, action: Aimed, blows: Sequence[Blow]) -> int:
    """What a play must beat. What can save its life waits until needed, the rest for a decent use."""
    price = price_of(view, action)
    can_save = any(is_remedy(blow.effect) or traits(blow.effect).suits != "munchkins" for blow in blows)
    return price if can_save else min(ABILITY, price)
