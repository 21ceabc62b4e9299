"""Rule turn.waiting: when each verb may be used, and which check and which rule it leads to."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from mqcore.model import actions
from mqcore.model.actions import Action
from mqcore.model.choices import BaseChoice, Charity, Choice, Pick, Plea, Sharing
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.rules import (
    cards,
    equipment,
    fighting,
    fleeing,
    helping,
    moving,
    powers,
    searching,
    sharing,
    spending,
    trading,
    turns,
    uses,
)
from mqcore.rules.effects.costs import costs_from_hand
from mqcore.rules.engine import settling
from mqcore.rules.engine.play import Play

# A check is given the state, what the verb's table is about (the player, fight or choice), and the action.
Check = Callable[[State, Any, Any], Refusal | None]
Verbs = Mapping[type[Action], tuple[Check, Callable[..., None]]]


def _always(state: State, about: object, action: Action) -> None:
    return None


IN_THE_ROOM: Final[Verbs] = {
    actions.Search: (searching.check_search, searching.search),
    actions.Provoke: (fighting.check_provoke, fighting.provoke),
    actions.Take: (searching.check_take, searching.take),
    actions.MakeDeal: (spending.check_deal, spending.make_deal),
    actions.Sell: (spending.check_sell, spending.sell),
}
OWN_TURN: Final[Verbs] = {
    **IN_THE_ROOM,
    actions.Go: (moving.check_go, moving.go),
    actions.BuyLevel: (spending.check_buy_level, spending.buy_level),
    actions.End: (_always, turns.end),
}
FREE: Final[Verbs] = {
    actions.PlayCard: (cards.check_play, cards.play_card),
    actions.UsePower: (powers.check_power, powers.use_power),
    actions.UseCard: (uses.check_use, uses.use_card),
    actions.Equip: (equipment.check_equip, equipment.equip),
    actions.Unequip: (equipment.check_unequip, equipment.unequip),
    actions.Stow: (equipment.check_stow, equipment.stow),
    actions.Unstow: (equipment.check_unstow, equipment.unstow),
}
TRADES: Final[Verbs] = {
    actions.Give: (trading.check_give, trading.give),
    actions.Pay: (trading.check_pay, trading.pay),
}
IN_A_FIGHT: Final[Verbs] = {
    actions.Roll: (fighting.check_roll, fighting.roll),
    actions.Resolve: (fighting.check_resolve, fighting.resolve),
    actions.Flee: (fleeing.check_flee, fleeing.flee),
    actions.Ask: (helping.check_ask, helping.ask),
}
ANSWERS: Final[Mapping[type[BaseChoice], Verbs]] = {
    Pick: {actions.Choose: (settling.check_choose, settling.choose)},
    Plea: {actions.Accept: (_always, helping.accept), actions.Decline: (_always, helping.decline)},
    Charity: {actions.Give: (turns.check_give, turns.give), actions.Drop: (turns.check_drop, turns.drop)},
    Sharing: {
        actions.Give: (sharing.check_give, sharing.give),
        actions.Pay: (sharing.check_pay, sharing.pay),
        actions.Done: (sharing.check_done, sharing.done),
    },
}
_UNPROMPTED: Final[Verbs] = {**OWN_TURN, **FREE, **IN_A_FIGHT}

_NAMING_CARDS: Final = (
    actions.PlayCard,
    actions.Equip,
    actions.Stow,
    actions.Sell,
    actions.Give,
    actions.Drop,
    actions.BuyLevel,
)

_OUT_OF_PLACE: Final[Mapping[type[Action], Refusal]] = {
    actions.Roll: refusal(Rule.FIGHT_ROUNDS, "refusal.no-fight"),
    actions.Resolve: refusal(Rule.FIGHT_ROUNDS, "refusal.no-fight"),
    actions.Flee: refusal(Rule.FLEE_ROLL, "refusal.no-fight"),
    actions.Ask: refusal(Rule.HELP_ASK, "refusal.no-fight"),
    actions.Choose: refusal(Rule.TURN_WAITING, "refusal.no-choice"),
    actions.Accept: refusal(Rule.HELP_ASK, "refusal.no-choice"),
    actions.Decline: refusal(Rule.HELP_ASK, "refusal.no-choice"),
    actions.Drop: refusal(Rule.TURN_CHARITY, "refusal.no-charity"),
    actions.Give: refusal(Rule.DEAL_NO_TRADE, "refusal.no-trade"),
    actions.Pay: refusal(Rule.DEAL_NO_TRADE, "refusal.no-trade"),
    actions.Done: refusal(Rule.HELP_SHARE, "refusal.no-choice"),
}


def check_game_on(state: State) -> Refusal | None:
    """After the end nothing is legal, under the rule that ended it."""
    if state.winners is None:
        return None
    return refusal(Rule.BOSS_WIN if state.winners else Rule.DEATH_ALL, "refusal.game-over")


def check_action(state: State, action: Action) -> Refusal | None:
    """Why the action is illegal, if it is."""
    kind = type(action)
    if state.winners is not None:
        return check_game_on(state)
    if action.seat not in state.seats:
        return refusal(Rule.SETUP_PLAYERS, "refusal.not-playing", seat=action.seat)
    if state.choice:
        return _check_answer(state, state.choice, action)
    if kind in FREE:
        return FREE[kind][0](state, state.player(action.seat), action)
    if kind in OWN_TURN:
        if state.fight:
            return refusal(Rule.FIGHT_LOCKED, "refusal.fight-on")
        if action.seat != state.turn.active:
            return refusal(Rule.TURN_WAITING, "refusal.not-your-turn", seat=state.turn.active)
        return OWN_TURN[kind][0](state, state.player(action.seat), action)
    if kind in TRADES and state.options.deal_trade:
        return TRADES[kind][0](state, state.player(action.seat), action)
    if kind in IN_A_FIGHT and state.fight and state.fight.munchkins:
        return IN_A_FIGHT[kind][0](state, state.fight, action)
    return _OUT_OF_PLACE[kind]


def _check_answer(state: State, choice: Choice, action: Action) -> Refusal | None:
    """Only its answers are legal while a choice is open, and a wrong one cites the rule that opened it."""
    answers = ANSWERS[type(choice)]
    if action.seat != choice.seat or type(action) in _UNPROMPTED:
        return refusal(Rule.TURN_WAITING, "refusal.choice-open", seat=choice.seat)
    if type(action) not in answers:
        return refusal(
            choice.rule, "refusal.wrong-answer", verbs=tuple(kind.__struct_config__.tag for kind in answers)
        )
    return answers[type(action)][0](state, choice, action)


def hangs_on_hand(state: State, action: Action) -> bool:
    """Whether the action names a card in its seat's hand, or may be legal or not by what that holds."""
    if type(action) is actions.Choose:
        return type(state.choice) is Pick and state.choice.secret
    if type(action) is actions.UseCard:
        return action.use in state.pack.use and costs_from_hand(state.pack.use[action.use][1])
    return isinstance(action, _NAMING_CARDS)


def perform(play: Play, action: Action) -> None:
    """Do what a legal action does at once, and leave the rest on the agenda."""
    if choice := play.state.choice:
        ANSWERS[type(choice)][type(action)][1](play, choice, action)
    else:
        (_UNPROMPTED.get(type(action)) or TRADES[type(action)])[1](play, action)
