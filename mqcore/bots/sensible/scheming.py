"""Plays outside its own fights: gifts for itself, curses for the leader, and meddling from afar."""

from collections.abc import Mapping, Sequence

from mqcore.bots.sensible.equipment import is_overloaded
from mqcore.bots.sensible.fight_odds import fight_odds
from mqcore.bots.sensible.forecast import Blow, destroys, drives_off, is_remedy, removes, summons
from mqcore.bots.sensible.plays import Aimed, blows_of, cheapest_with, plays_with, price_of, towards, tricks
from mqcore.bots.sensible.worth import ABILITY, boon, is_chief_rival, remembered
from mqcore.model import effects as fx
from mqcore.model.actions import Action, PlayCard, UseCard, UsePower
from mqcore.model.effects import Effect, Effects
from mqcore.model.pack import Pack
from mqcore.model.state import Fight, Player, State
from mqcore.model.value import Value
from mqcore.model.words import ENTRANCE, TOP_LEVEL
from mqcore.rules.applicable import option
from mqcore.rules.boss import winners
from mqcore.rules.cards import is_identity, is_lasting
from mqcore.rules.effects.traits import traits
from mqcore.rules.modifiers import full_health
from mqcore.rules.monsters import free_bases
from mqcore.rules.powers import highest_working_roll
from mqcore.rules.strength import monster_strength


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
    leading = max([player.level for player in view.players if player is not me]) if is_crowded else None
    stakes: dict[str, int] = {}
    for player in view.players:
        stakes[player.seat] = -4 if player.level + 1 >= TOP_LEVEL else -1 if player.level == leading else 0
    stakes[me.seat] = 4
    return stakes


def _promising(view: State, me: Player, legal: Sequence[Action], stakes: Mapping[str, int]) -> list[Aimed]:
    cards, powers = _leanings(view.pack)
    is_hale = me.health >= full_health(view, me)
    found: list[Aimed] = []
    for action in legal:
        if type(action) is PlayCard:
            if action.card in cards.useful and action.card in cards.on(action.target, stakes, is_hale):
                found.append(action)
        elif type(action) is UsePower:
            if not powers.on(action.target, stakes, is_hale).isdisjoint(me.table):
                found += [action] if highest_working_roll(view, me) else ()
        elif type(action) is UseCard:
            found.append(action)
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
        effect.who != "target"
        or effect.else_
        or fx.rows_of(effect)
        or type(effect) is fx.Steal
        or getattr(effect, "loot", False)
        for effect in effects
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


def meddle(view: State, me: Player, fight: Fight, legal: Sequence[Action]) -> Action | None:
    """It waits for the dice, so as to spend nothing on a round that is lost anyway."""
    if fight.throws is None:
        return None
    fighter = view.player(fight.fighter)
    levels = sum([view.pack.monster[monster].levels for monster in fight.monsters])
    threats = winners(view) or (
        (fighter.seat,) if fighter.level < TOP_LEVEL <= fighter.level + levels else ()
    )
    if not threats and not is_chief_rival(view, me, fighter):
        return None
    if not plays_with(view, me, legal, _tilts) or (lead := fight_odds(view).lead) <= 0:
        return None
    available = tricks(view, me, fight, legal, helping=False)
    if not threats:
        is_worth_a_card = fighter.level > TOP_LEVEL // 2 or len(me.hand) >= option(view, me, "turn_charity")
        return towards(lead, [trick for trick in available if is_worth_a_card or trick.price <= 0])
    if spoiler := towards(lead, available) or _break_up(view, me, fight, legal, threats):
        return spoiler
    # With the game at stake, it throws what it has and hopes that the others do too.
    return towards(1, available) if winners(view) else None


def cull(view: State, me: Player, legal: Sequence[Action]) -> Action | None:
    """Banishes the worst monster that bars the way: to the Boss, or to any fresh monster at all."""
    if me.level == TOP_LEVEL:
        in_the_way = view.monsters_in(ENTRANCE)
    else:
        in_the_way = [] if free_bases(view) else list(view.monsters)
    if not in_the_way or not plays_with(view, me, legal, _banishes):
        return None
    worst = max(in_the_way, key=lambda monster: monster_strength(view, monster).total)
    return cheapest_with(view, me, legal, _banishes, (worst.id,))


def _tilts(effect: Effect) -> bool:
    kind = traits(effect)
    return kind.removes or (kind.tilts_fight and kind.suits != "munchkins")


def _banishes(effect: Effect) -> bool:
    return destroys(effect) and drives_off(effect)


def _break_up(
    view: State, me: Player, fight: Fight, legal: Sequence[Action], threats: Sequence[str]
) -> Action | None:
    return (
        cheapest_with(view, me, legal, drives_off, fight.monsters)
        or cheapest_with(view, me, legal, removes, threats)
        or cheapest_with(view, me, legal, summons, fight.munchkins)
    )
