"""When a person is worth asking before another's action. This spares them questions; it forbids nothing."""

from typing import Final

from mqcore.model import actions as act
from mqcore.model import effects as fx
from mqcore.model.actions import Action
from mqcore.model.cards import Ability, Card
from mqcore.model.state import Fight, State
from mqcore.model.words import SEATS, Seat
from mqcore.rules.cards import is_identity, is_lasting
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.powers import highest_working_roll
from mqcore.rules.strength import beats, side_total, sides

_DECISIVE: Final = (act.Roll, act.Resolve, act.RollAndResolve, act.Flee, act.End)
_BESIDE_THE_POINT: Final = (fx.Gold, fx.Draw, fx.Heal)
"""What changes neither a fight's sums nor who is in it."""
_ARITHMETIC: Final = (fx.Boost, fx.Enhance, fx.SetDie)


def invites_say(action: Action) -> bool:
    """Whether the other seats are offered their say before it."""
    return isinstance(action, _DECISIVE)


def could_matter(state: State, seat: Seat, intended: Action) -> bool:
    """Whether the seat could sway the fight, and this is the moment to."""
    fight = state.fight
    if fight is None:
        return False
    useful = [action for action in legal_actions(state, seat) if _sways(state, fight, action)]
    match intended:
        case act.Roll() | act.RollAndResolve():
            # Whatever is as good after the dice is offered then, so that a round brings one question.
            return any(_cannot_wait(state, action) for action in useful)
        case act.Flee():
            return any(_bears_on_flight(state, action, intended.seat) for action in useful)
    munchkins, monsters = sides(state)
    ours, theirs, reach = side_total(munchkins), side_total(monsters), _reach(state, seat, useful)
    return reach is None or beats(ours + reach, theirs) != beats(ours - reach, theirs)


def stakes(state: State, seat: Seat) -> object:
    """All that a person's mind was made up on. While it stays the same, so does their action."""
    return state.player(seat), state.monsters, state.choice, sides(state)


def which_fight(state: State) -> object:
    """A monster that joins makes it a new fight, and worth a new question."""
    return state.fight and (state.turn.number, state.fight.room, state.fight.monsters)


def _sways(state: State, fight: Fight, action: Action) -> bool:
    if not isinstance(action, act.PlayCard | act.UsePower):
        return isinstance(action, act.Flee)
    if isinstance(action, act.UsePower) and not highest_working_roll(state, state.player(action.seat)):
        return False
    card, target = _card(state, action), _target(action)
    if (is_lasting(card) or is_identity(card)) and isinstance(action, act.PlayCard):
        reaches = any(each.bonus or each.dice or each.flee for each in (card, *card.conditional))
        if reaches and fight.includes(target):
            return True
    for effect in _effects(card, action):
        whom = {"target": (target,), "self": (action.seat,), "all": state.seats}[effect.who]
        if any(_tells(state, fight, effect, action.seat, who) for who in whom):
            return True
    return False


def _tells(state: State, fight: Fight, effect: fx.Effect, seat: Seat, who: str) -> bool:
    match effect:
        case _ if not fight.includes(who):
            return False
        case fx.Heal() if who == seat:
            return state.player(seat).health == 1
        case fx.Lose() if who in state.seats:
            return effect.what != "curse" and bool(state.player(who).table)
    return not isinstance(effect, _BESIDE_THE_POINT)


def _cannot_wait(state: State, action: Action) -> bool:
    """Whether it is legal only before the dice, or could change how many are rolled."""
    if not isinstance(action, act.PlayCard | act.UsePower):
        return True
    card = _card(state, action)
    if isinstance(action, act.PlayCard) and (card.when == "before-roll" or _gives_dice(card)):
        return True
    target = _target(action)
    table = state.player(target).table if target in state.seats else ()
    takes_away = any(isinstance(effect, fx.Lose) for effect in _effects(card, action))
    return takes_away and any(_gives_dice(state.pack.card[each]) for each in table)


def _bears_on_flight(state: State, action: Action, fleeing: Seat) -> bool:
    if not isinstance(action, act.PlayCard | act.UsePower):
        return True
    card = _card(state, action)
    hinders = isinstance(action, act.PlayCard) and any(each.flee for each in (card, *card.conditional))
    does_more = any(not isinstance(effect, _ARITHMETIC) for effect in _effects(card, action))
    return _target(action) == fleeing and (hinders or does_more)


def _reach(state: State, seat: Seat, useful: list[Action]) -> int | None:
    """At most how far these could move a rolled round's sums. None if one does more than add."""
    player, swings = state.player(seat), {}
    for action in useful:
        if not isinstance(action, act.PlayCard | act.UsePower):
            return None
        card = _card(state, action)
        effects = [each for each in _effects(card, action) if not isinstance(each, fx.Gold | fx.Draw)]
        if not all(isinstance(effect, _ARITHMETIC) for effect in effects):
            return None
        # A die turns by at most 5, and an effect on everyone may count once for each.
        swing = sum(abs(getattr(each, "n", 5)) * (len(SEATS) if each.who == "all" else 1) for each in effects)
        if isinstance(action, act.UsePower):
            swing *= state.pack.ability[card.id].power_uses
        else:
            swing += sum(abs(each.bonus) for each in (card, *card.conditional))
            swing *= (player.hand + player.table).count(card.id)
        swings[action.verb, card.id] = swing
    return sum(swings.values())


def _gives_dice(card: Card) -> bool:
    return any(each.dice for each in (card, *card.conditional))


def _card(state: State, action: act.PlayCard | act.UsePower) -> Card:
    if isinstance(action, act.PlayCard):
        return state.pack.card[action.card]
    return state.pack.card[state.identity(state.player(action.seat), "class") or ""]


def _effects(card: Card, action: Action) -> tuple[fx.Effect, ...]:
    return card.power if isinstance(action, act.UsePower) and isinstance(card, Ability) else card.effects


def _target(action: Action) -> str:
    return getattr(action, "target", None) or action.seat
