"""An action as one short sentence, and what the sentences of actions and events share."""

from typing import assert_never, cast

from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.events import Event
from mqcore.model.state import Place, State
from mqcore.model.steps import Promise
from mqcore.model.words import HIDDEN, NONE
from mqcore.text.names import answer_name, deal_name, mention, mentions, place_name, tag_name, use_name
from mqcore.text.phrases import count, listing, phrase, placeholders, word


class Telling:
    """Words one event or action. A placeholder left open names what is in its field of the same name."""

    def __init__(self, subject: Event | Action, state: State, lang: Lang) -> None:
        self.subject = subject
        self.state = state
        self.lang = lang

    def say(self, key: str, /, **details: object) -> str:
        for field in placeholders(self.lang, key):
            if field not in details:
                details[field] = mention(getattr(self.subject, field), self.state, self.lang)
        return phrase(self.lang, key, **details)

    def name(self, thing: str) -> str:
        return mention(thing, self.state, self.lang)

    def names(self, things: tuple[str, ...]) -> str:
        return mentions(things, self.state, self.lang)

    def tags(self, tags: tuple[str, ...]) -> str:
        return listing((tag_name(tag, self.state.pack, self.lang) for tag in tags), self.lang)

    def place(self, place: Place) -> str:
        return place_name(place, self.state, self.lang)

    def word(self, name: str) -> str:
        return word(name, self.lang)

    def gold(self, n: int) -> str:
        return count(self.lang, "phrase.gold", n)


def promised(promise: Promise, lang: Lang) -> str:
    """Such as `1 treasure and 100 gold`. Empty for a promise of nothing."""
    parts = (("phrase.treasures", promise.treasures), ("phrase.gold", promise.gold))
    amounts = [count(lang, key, n) for key, n in parts if n]
    return listing(amounts, lang) if amounts else ""


def action_sentence(action: act.StoredAction | act.RollAndResolve, state: State, lang: Lang = "en") -> str:
    """What the player does, whether or not they have done it yet."""
    return _ActionTelling(action, state, lang).action(action)


def deed(action: act.Action, state: State, lang: Lang) -> str:
    """The action as it follows `may` or `may not`, such as `ask Blue for help`."""
    return _DeedTelling(action, state, lang).action(cast("act.StoredAction", action))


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


class _DeedTelling(_ActionTelling):
    def say(self, key: str, /, **details: object) -> str:
        return super().say(f"deed.{key.partition('.')[2]}", **details)
