"""A seat's legal actions as the page offers them. All of it is worked out from the seat's own view."""

from contextlib import suppress

from mqcli.terminal.play.labels import note
from mqcli.terminal.play.menu import MenuEntry
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.dungeon import cell_beyond
from mqcore.model.errors import MqError
from mqcore.model.events import LevelBought
from mqcore.model.state import State
from mqcore.model.words import COLOURS, DIRECTIONS, Seat
from mqcore.notation.actions import format_action
from mqcore.rules.engine.decide import advance
from mqcore.rules.moving import MOVE_COST
from mqcore.rules.strength import monster_strength
from mqcore.text.catalogue import Lang
from mqcore.text.names import deal_name, mention, name_of
from mqcore.text.narrator import sentence
from mqcore.text.phrases import capital, phrase, word


def offer(action: Action, seen: State, lang: Lang) -> dict[str, object]:
    """It is found under its `card`, aimed at its `target`, and shown on the map at its `cell`."""
    found: dict[str, object] = {
        "action": format_action(action),
        "verb": action.verb,
        "label": label(action, seen, lang),
        "note": outlook(action, seen, lang),
        "card": _card(action, seen),
        "target": _target(action, seen),
        "face": getattr(action, "to", None) if isinstance(action, act.PlayCard | act.UsePower) else None,
    }
    player = seen.player(action.seat)
    match action:
        case act.Go() | act.Flee():
            room = seen.dungeon.room[player.at]
            beyond = seen.dungeon.beyond(room, action.direction)
            monsters = seen.monsters_in(beyond.id) if beyond else []
            found["cell"] = cell_beyond(room.at, action.direction)
            found["side"] = action.direction
            found["cost"] = MOVE_COST[room.link(action.direction)] if isinstance(action, act.Go) else 0
            found["danger"] = sum(monster_strength(seen, monster).total for monster in monsters)
        case act.Choose(answer=str(answer)) if answer in seen.dungeon.room:
            found["cell"] = seen.dungeon.room[answer].at
        case act.Ask():
            found["plain"] = not (action.treasures or action.gold)
        case act.Pay():
            found["gold"] = action.gold
        case act.BuyLevel():
            items = seen.pack.item
            found["cards"] = action.cards
            found["treasures"] = [
                (card, items[card].value) for card in player.hand + player.table if card in items
            ]
    return found


def label(action: Action, seen: State, lang: Lang) -> str:
    def name(thing: str) -> str:
        return mention(thing, seen, lang) if thing in seen.pack.card else name_of(thing, seen, lang)

    match action:
        case act.Choose(answer=answer):
            if answer == "none":
                return phrase(lang, "live.choose-none")
            is_colour = answer in COLOURS and answer not in seen.seats
            return (
                str(answer) if isinstance(answer, int) else word(answer, lang) if is_colour else name(answer)
            )
        case act.MakeDeal():
            return deal_name(seen.player(action.seat).at, action.deal, seen, lang)
        case act.Go() | act.Flee():
            return phrase(lang, f"live.do-{action.verb}", direction=word(action.direction, lang))
    target = _target(action, seen)
    whom = phrase(lang, "live.yourself") if target == action.seat else name(target or "")
    return phrase(lang, f"live.do-{action.verb}", target=whom)


def outlook(action: Action, seen: State, lang: Lang) -> str:
    """What a player would want to know before doing it."""
    if isinstance(action, act.BuyLevel):
        with suppress(MqError):
            events = advance(seen, action).events
            return sentence(next(each for each in events if isinstance(each, LevelBought)), seen, lang)
    if isinstance(action, act.Roll | act.Unequip):
        return ""
    return capital(note(MenuEntry((action,)), seen, lang))


def natural_action(thing: str, seat: Seat, seen: State) -> Action | None:
    """What a player who taps this card or room most likely means to do, so that they can be told why not."""
    player, here = seen.player(seat), seen.dungeon.room[seen.player(seat).at]
    if thing in player.hand and thing in seen.pack.card:
        return act.Equip(seat, thing) if thing in seen.pack.equipment else act.PlayCard(seat, thing)
    for side in DIRECTIONS:
        if (beyond := seen.dungeon.beyond(here, side)) and beyond.id == thing and seat == seen.waiting:
            return act.Flee(seat, side) if seen.fight else act.Go(seat, side)
    return None


def _card(action: Action, seen: State) -> str | None:
    if isinstance(action, act.UsePower):
        return seen.identity(seen.player(action.seat), "class")
    thing = action.answer if isinstance(action, act.Choose) else getattr(action, "card", None)
    return thing if isinstance(thing, str) and thing in seen.pack.card else None


def _target(action: Action, seen: State) -> str | None:
    match action:
        case act.Give() | act.Pay():
            return action.to
        case act.Ask():
            return action.helper
        case act.Choose(answer=str(answer)) if answer in seen.seats or seen.monster(answer):
            return answer
    return getattr(action, "target", "") or action.seat if hasattr(action, "target") else None
