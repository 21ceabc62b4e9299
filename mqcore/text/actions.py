"""An action as one short sentence."""

from typing import assert_never

from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.model.state import State
from mqcore.model.steps import Promise
from mqcore.model.words import HIDDEN, NONE
from mqcore.text.names import answer_name, deal_name, use_name
from mqcore.text.telling import Telling, promised


def action_sentence(action: act.StoredAction | act.RollAndResolve, state: State, lang: Lang = "en") -> str:
    """What the player does, whether or not they have done it yet."""
    return _ActionTelling(action, state, lang).action(action)


class _ActionTelling(Telling):
    def action(self, action: act.StoredAction | act.RollAndResolve) -> str:
        match action:
            case act.Go() | act.Flee():
                return self.say(f"action.{action.verb}", direction=self.word(action.direction))
            case act.MakeDeal():
                room = next((each.at for each in self.state.players if each.seat == action.seat), "")
                return self.say("action.deal", deal=deal_name(room, action.deal, self.state, self.lang))
            case act.BuyLevel(cards=cards) if cards:
                return self.say("action.buy-level-with", cards=self.names(cards))
            case act.UseCard():
                key = "use-to" if action.to else "use" if action.target in (None, action.seat) else "use-on"
                use, target = use_name(action.use, self.state.pack, self.lang), action.target or action.seat
                return self.say(f"action.{key}", use=use, target=self.name(target), to=action.to)
            case act.Choose() if action.answer == HIDDEN:
                return self.say("action.choose-secretly")
            case act.Choose() if action.answer == NONE:
                return self.say("action.choose-none")
            case act.PlayCard() | act.UsePower() if action.to:
                target = self.name(action.target or action.seat)
                return self.say(f"action.{action.verb}-to", target=target, to=action.to)
            case act.PlayCard() | act.UsePower() if action.target not in (None, action.seat):
                return self.say(f"action.{action.verb}-on")
            case act.Ask() if action.treasures or action.gold:
                offer = promised(Promise(action.helper, action.treasures, action.gold), self.lang)
                return self.say("action.ask-with", offer=offer)
            case act.Choose(answer=answer):
                return self.say("action.choose", answer=answer_name(answer, self.state, self.lang))
            case act.Pay():
                return self.say("action.pay", gold=self.gold(action.gold))
            case (
                act.Search() | act.Provoke() | act.Take() | act.Sell() | act.BuyLevel() | act.End()
                | act.PlayCard() | act.UsePower() | act.Equip() | act.Unequip() | act.Stow() | act.Unstow()
                | act.Roll() | act.Resolve() | act.RollAndResolve() | act.Ask() | act.Accept() | act.Decline()
                | act.Give() | act.Drop() | act.Done()
            ):  # fmt: skip
                return self.say(f"action.{action.verb}")
            case _:
                assert_never(action)
