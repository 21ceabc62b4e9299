"""What effects would do just now: whom they would reach, and what that is worth to each."""

from collections.abc import Iterator, Sequence
from typing import Final, assert_never

from msgspec.structs import replace

from mqcore.bots.sensible.equipment import holding_worth
from mqcore.bots.sensible.worth import (
    ABILITY,
    BONUS,
    BOOST,
    HEALTH,
    LEVEL,
    MOVE,
    TREASURE,
    boon,
    death_cost,
    forfeit_cost,
    gold_worth,
    wound_cost,
)
from mqcore.model import effects as fx
from mqcore.model import limits
from mqcore.model.cards import Definition, On
from mqcore.model.effects import Effect, Effects
from mqcore.model.state import Player, State
from mqcore.model.value import Value
from mqcore.model.words import HIDDEN, TOP_LEVEL, Seat
from mqcore.rules.effects.chains import whom
from mqcore.rules.effects.numbers import amount, size
from mqcore.rules.effects.picking import qualifies, recoverable, takeable
from mqcore.rules.effects.traits import traits
from mqcore.rules.helping import check_helper
from mqcore.rules.modifiers import full_health, modifier_total, moves_left
from mqcore.rules.monsters import rewards
from mqcore.rules.paths import Roles
from mqcore.rules.strength import monster_strength, munchkin_strength
from mqcore.rules.sums import read_condition

_USUAL_DIE: Final = 3
_SURE: Final = 100


class Blow(Value, frozen=True):
    """One effect reaching one munchkin or monster."""

    effect: Effect
    who: str
    n: int
    worth: int
    """To the munchkin, apart from any fight, and already weighed by the chance."""
    chance: int = _SURE


def forecast(view: State, effects: Effects, roles: Roles) -> list[Blow]:
    """Each is judged on the position as it stands, as if none of the others had acted."""
    blows: list[Blow] = []
    for effect in effects:
        for who in (
            (roles.target,) if effect.who == "target" else whom(effect.who, view, roles)[: effect.targets]
        ):
            aimed = roles if who == roles.target else replace(roles, target=who)
            holds = effect.if_ is None or read_condition(effect.if_).holds(view, aimed)
            found = _blows(view, effect, aimed) if holds else []
            blows += found
            if effect.else_ and not any(
                blow.worth or traits(blow.effect).suits != "munchkins" for blow in found
            ):
                blows += forecast(view, effect.else_, aimed)
    return blows


def gain(view: State, player: Player, effects: Effects, card: str | None = None) -> int:
    """What a room's, deal's or monster's effects would do for the player whom they befall."""
    return worth_to(player.seat, forecast(view, effects, Roles(player.seat, player.seat, card)))


def triggered(view: State, seat: Seat, source: Definition, on: On) -> list[Blow]:
    """What the triggers of a room or monster would do if this moment came to the munchkin."""
    roles = Roles(seat, seat, source.id)
    firing = [trigger for trigger in source.triggers if trigger.on == on]
    holding = [
        trigger for trigger in firing if trigger.if_ is None or read_condition(trigger.if_).holds(view, roles)
    ]
    return [blow for trigger in holding for blow in forecast(view, trigger.effects, roles)]


def worth_to(seat: str, blows: Sequence[Blow]) -> int:
    return sum([blow.worth for blow in blows if blow.who == seat])


def appeal(view: State, seat: str, blows: Sequence[Blow]) -> int:
    """To a munchkin who may choose them, with what they do to that one's fight and to rivals."""
    is_fighting = view.fight is not None and seat in view.fight.munchkins
    to_rivals = sum([blow.worth for blow in blows if blow.who != seat])
    return worth_to(seat, blows) - to_rivals // 4 + BOOST * swing(view, blows) * is_fighting


def swing(view: State, blows: Sequence[Blow], to: int | None = None) -> int:
    """How far they would tilt the fight the munchkins' way. `to` is the face that a die is turned to."""
    fight, total = view.fight, 0
    for blow in blows:
        effect, who = blow.effect, blow.who
        if fight and type(effect) is fx.Help and who in view.seats:
            can_join = not check_helper(view, fight, view.player(who), may_refuse=False)
            total += blow.chance * (_strength(view, who) + _USUAL_DIE) * can_join
        if fight is None or not fight.includes(who):
            continue
        side = blow.chance if who in fight.munchkins else -blow.chance
        if type(effect) is fx.Boost or (type(effect) is fx.Enhance and side < 0):
            dice = effect.dice * _USUAL_DIE * (fight.throws is None)
            more = getattr(effect, "times", 1) - 1
            again = more and more * _strength(view, who)
            total += side * (blow.n + dice + again)
        elif type(effect) is fx.Double:
            total += side * (_strength(view, who) + _USUAL_DIE)
        elif type(effect) is fx.SetDie and (throw := view.throw_of(who)):
            total += side * (turned_to(effect, blow.n, throw.dice[0], 6, to) - throw.dice[0])
    return abs(total) // _SURE * (1 if total > 0 else -1)


def _strength(view: State, who: str) -> int:
    monster = view.monster(who)
    return (monster_strength(view, monster) if monster else munchkin_strength(view, who)).total


def turned_to(effect: fx.SetDie, n: int, face: int, sides: int, wanted: int | None) -> int:
    """What the die would probably show. `wanted` is the player's choice, if they have one."""
    if effect.asks_face:
        return wanted or face
    to = face + n if effect.to is None else effect.to if isinstance(effect.to, int) else (sides + 1) // 2
    return max(1, min(to, sides))


def wounds(player: Player, blows: Sequence[Blow]) -> int:
    """The Health that they would probably cost."""
    taken = [
        (player.health if type(blow.effect) is fx.Kill else blow.n) * blow.chance
        for blow in blows
        if blow.who == player.seat and is_wound(blow.effect)
    ]
    return (sum(taken) + _SURE // 2) // _SURE


def is_wound(effect: Effect) -> bool:
    return type(effect) in (fx.Hurt, fx.Forfeit, fx.Kill)


def is_remedy(effect: Effect) -> bool:
    return type(effect) is fx.Heal


def demotes(effect: Effect) -> bool:
    return type(effect) is fx.Levels and traits(effect).favour == "harms"


def removes(effect: Effect) -> bool:
    return traits(effect).removes


def slays(effect: Effect) -> bool:
    return type(effect) is fx.Slay


def drives_off(effect: Effect) -> bool:
    return removes(effect) and not slays(effect)


def destroys(effect: Effect) -> bool:
    """Whether it takes a monster off the map, dead or alive."""
    return removes(effect) and traits(effect).suits == "monsters"


def summons(effect: Effect) -> bool:
    return type(effect) is fx.Summon


def cancels(effect: Effect) -> bool:
    return type(effect) is fx.Cancel


def is_sure(blow: Blow) -> bool:
    return blow.chance == _SURE


def _blows(view: State, effect: Effect, roles: Roles) -> list[Blow]:
    who = roles.target
    if type(effect) is fx.RollTable:
        return list(_rolled(view, effect, roles))
    if who not in view.seats:
        return _on_monster(view, effect, roles)
    player = view.player(who)
    if type(effect) is fx.ChooseRow:
        rows = [forecast(view, effect.between[row], roles) for row in sorted(effect.between)]
        return max(rows, key=lambda blows: appeal(view, who, blows), default=[])
    n = getattr(effect, "n", 0) or 0
    if type(n) is not int or effect.per:
        is_gold = type(effect) is fx.Gold or getattr(effect, "what", None) == "gold"
        n = size(effect, view, roles, die=_USUAL_DIE, whole=player.gold if is_gold else limits.COUNT)
    if type(effect) is fx.Steal:
        return _theft(view, effect, player, n, roles)
    return [Blow(effect, who, n, _worth(view, player, effect, n, roles))]


def _rolled(view: State, effect: fx.RollTable, roles: Roles) -> Iterator[Blow]:
    for row, effects in effect.table.items():
        faces = len(fx.faces(row))
        for blow in forecast(view, effects, roles):
            yield replace(blow, worth=blow.worth * faces // 6, chance=blow.chance * faces // 6)


def _on_monster(view: State, effect: Effect, roles: Roles) -> list[Blow]:
    monster = view.monster(roles.target)
    if monster is None or (monster.boss and removes(effect)):
        return []
    blows = [Blow(effect, monster.id, size(effect, view, roles, die=_USUAL_DIE), 0)]
    if type(effect) is fx.Banish and effect.loot:
        treasures = rewards(view, monster)[1]
        blows.append(Blow(fx.Draw(deck="treasure"), roles.seat, treasures, TREASURE * treasures))
    return blows


def _theft(view: State, effect: fx.Steal, victim: Player, n: int, roles: Roles) -> list[Blow]:
    thieves = whom(effect.by, view, roles, victim.seat) if effect.by else (roles.seat,)
    blows: list[Blow] = []
    for thief in [view.player(seat) for seat in thieves if seat != victim.seat]:
        if effect.what == "gold":
            lost, won = gold_worth(victim, min(n, victim.gold)), gold_worth(thief, min(n, victim.gold))
        else:
            taken = _taken(view, victim, effect, n)
            lost, won = (
                sum([worth for worth, _ in taken]),
                sum([holding_worth(view, thief, card) for _, card in taken]),
            )
        blows += Blow(effect, victim.seat, n, -lost), Blow(effect, thief.seat, n, won)
    return blows


def _taken(view: State, victim: Player, effect: fx.Lose | fx.Steal, n: int) -> list[tuple[int, str]]:
    """The cards that would probably go, each after what it is worth to the victim."""
    if effect.from_ == "hand" and HIDDEN in victim.hand:
        return [(holding_worth(view, victim, HIDDEN), HIDDEN)] * min(n, len(victim.hand))
    if not (held := takeable(view, victim, effect)):
        return []
    n = max(n, (effect.total if isinstance(effect.total, int) else 0) // TREASURE)
    cards = sorted(
        [
            ((boon if holding == "table" else holding_worth)(view, victim, card), card)
            for holding, card in held
        ]
    )
    pick = effect.pick or ("self" if type(effect) is fx.Steal or effect.by else "victim")
    spare = max(0, len(cards) - n)
    first = 0 if pick == "victim" else spare // 2 if pick == "random" else spare
    return cards[first : first + n]


def _is_treasure_left(view: State) -> bool:
    """Once it all lies about the dungeon, a card that draws more would draw only itself, for ever."""
    if len(view.piles.treasure.discards) > 2 or view.is_scenario:
        return True
    about = sum(
        [len(room.floor) for room in view.dungeon.rooms] + [len(player.cards) for player in view.players]
    )
    return about < len(view.pack.decks["treasure"]) or not any(room.floor for room in view.dungeon.rooms)


def _attaching_worth(view: State, player: Player, effect: fx.Attach) -> int:
    """With nothing to attach it to, the card is thrown away."""
    cards = player.cards if effect.from_ == "any" else player.table
    hosts = [card for card in cards if card in view.pack.card and qualifies(view, card, effect)]
    unworn = [view.pack.card[card].bonus for card in hosts if card not in player.table]
    return BONUS * max([bool(effect.lifts), *unworn]) if hosts else -LEVEL


def _worth(view: State, player: Player, effect: Effect, n: int, roles: Roles) -> int:
    match effect:  # The commonest come first, since each case that fails is slow.
        case fx.Lose():
            return -sum([worth for worth, _ in _taken(view, player, effect, n)])
        case fx.Heal():
            healed = max(0, min(n, full_health(view, player) - player.health))
            return healed * HEALTH * (2 if player.health <= 2 else 1)
        case fx.Levels(to=to):
            n = n if to is None else amount(to, view, roles, die=_USUAL_DIE) - player.level
            return LEVEL * max(1 - player.level, min(n, max(0, TOP_LEVEL - 1 - player.level)))
        case fx.Hurt():
            return -wound_cost(view, player, max(0, n))
        case fx.Gold():
            return gold_worth(player, max(n, -player.gold))
        case fx.Boost() | fx.SetDie():
            return 0  # They matter only to a fight.
        case fx.Draw(deck=deck):
            return n * ABILITY if deck == "ability" else n * TREASURE * _is_treasure_left(view)
        case fx.Forfeit():
            splits = range(min(max(0, n) + 1, player.level))
            return -min([forfeit_cost(view, player, max(0, n), levels) for levels in splits])
        case fx.Kill():
            return -death_cost(view, player)
        case fx.Moves():
            # More Move is kept until the rest is spent, when it is known to be of use.
            left = moves_left(view, player)
            is_felt = player.seat == view.turn.active and not view.turn.ended and (n < 0 or not left)
            return MOVE * max(n, -left) * is_felt
        case fx.Recover():
            worths = [holding_worth(view, player, card) for card in recoverable(view, effect, roles)]
            return sum(sorted(worths, reverse=True)[: max(0, n)])
        case fx.DiscardThis():
            return -boon(view, player, roles.card) if roles.card and roles.card in player.table else 0
        case fx.Retag(add=add, remove=remove):
            tags = [tag for tag in (*player.tags, add) if tag and tag != remove]
            changed = replace(player, tags=tuple(tags))
            return BONUS * (modifier_total(view, changed, "bonus") - modifier_total(view, player, "bonus"))
        case fx.Attach():
            return _attaching_worth(view, player, effect)
        case fx.Double() | fx.Help() | fx.Relink():
            return 0
        case fx.Enhance() | fx.Summon() | fx.Banish() | fx.Slay() | fx.Escape():
            return 0  # So do these.
        case fx.Move() | fx.Cancel() | fx.Steal() | fx.RollTable() | fx.ChooseRow():
            return 0  # Their worth lies in what follows.
        case _:
            assert_never(effect)
