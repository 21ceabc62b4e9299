"""The sentences of what cards do by themselves. Each names the card, and its moment or condition."""

from typing import assert_never

from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.cards import On
from mqcore.model.state import Place, State
from mqcore.model.words import HIDDEN
from mqcore.text.actions import Telling
from mqcore.text.conditions import Voice, condition_words, story_voice
from mqcore.text.names import mention, use_name
from mqcore.text.phrases import phrase

CardEvent = (
    ev.CardsStolen | ev.CardShown | ev.CardUsed | ev.TriggerFired | ev.ConditionChecked | ev.DieRolled
    | ev.CardPicked | ev.TagsChanged | ev.Cancelled | ev.LoopEnded | ev.FleeDecided | ev.MonsterEluded
    | ev.DieCast | ev.DieKept | ev.CardAttached | ev.CardDetached | ev.MonsterDoubled
)  # fmt: skip


def card_sentence(event: CardEvent, telling: Telling) -> str:
    state, lang = telling.state, telling.lang
    source = telling.name(event.cause.source or HIDDEN)
    match event:
        case ev.CardsStolen():
            place = telling.place(Place(event.origin, event.seat))
            return telling.say("event.cards-stolen", cards=telling.names(event.cards), place=place)
        case ev.CardShown():
            return telling.say("event.trap-shown" if event.deck == "monster" else "event.card-shown")
        case ev.CardUsed():
            return telling.say("event.card-used", use=use_name(event.use, state.pack, lang))
        case ev.TriggerFired():
            voice = story_voice(state, lang, event.seat, event.target, event.card)
            return telling.say(
                "event.trigger-fired-if" if event.condition else "event.trigger-fired",
                moment=moment_words(event.on, event.target or event.seat, state, lang),
                condition=condition_words(event.condition, voice) if event.condition else "",
            )
        case ev.ConditionChecked():
            condition = condition_words(event.condition, checking_voice(event, state, lang))
            if event.on:
                moment = moment_words(event.on, event.who, state, lang)
                return telling.say("event.trigger-idle", moment=moment, condition=condition)
            return telling.say(
                "event.condition-holds" if event.holds else "event.condition-fails", condition=condition
            )
        case ev.DieRolled():
            return telling.say("event.die-rolled", die=event.die, card=source)
        case ev.CardPicked():
            return telling.say("event.secret-picked" if event.card == HIDDEN else "event.card-picked")
        case ev.TagsChanged():
            return telling.say(
                "event.tags-changed" if event.tags else "event.tags-gone", tags=telling.tags(event.tags)
            )
        case ev.Cancelled():
            return telling.say(
                "event.turned-back" if event.back else f"event.cancelled-{event.on}", card=source
            )
        case ev.LoopEnded():
            return telling.say("event.loop-ended", cards=telling.names(event.cards))
        case ev.FleeDecided():
            return telling.say("event.always-escapes" if event.escaped else "event.never-escapes")
        case ev.MonsterEluded(total=None):
            return telling.say("event.not-chased")
        case ev.MonsterEluded():
            return telling.say("event.outrun", total=event.total, needs=event.needs)
        case ev.DieCast():
            return telling.say(f"event.cast-{event.on}", die=event.die, card=source)
        case ev.DieKept():
            return telling.say("event.die-kept", die=event.die)
        case ev.CardAttached():
            return telling.say("event.card-attached")
        case ev.CardDetached():
            return telling.say("event.card-detached")
        case ev.MonsterDoubled():
            return telling.say("event.monster-doubled")
        case _:
            assert_never(event)


def moment_words(on: On, seat: str, state: State, lang: Lang) -> str:
    """Such as `Ann wins a fight`."""
    return phrase(lang, f"event.on-{on}", seat=mention(seat, state, lang))


def checking_voice(event: ev.ConditionChecked, state: State, lang: Lang) -> Voice:
    return story_voice(state, lang, event.by or event.who, event.who, event.card)
