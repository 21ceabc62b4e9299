"""A seat's legal actions as the page offers them.

`state` is the seat's view, or the game as it imagines it, so that trying an action tells no secret.
"""

from mqcli.terminal.play.labels import note
from mqcli.terminal.play.menu import MenuEntry
from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.choices import Pick
from mqcore.model.dungeon import cell_beyond
from mqcore.model.events import LevelBought
from mqcore.model.state import State
from mqcore.model.words import COLOURS, DIRECTIONS, HIDDEN, NONE, Seat
from mqcore.notation.actions import format_action
from mqcore.rules.cards import card_aim
from mqcore.rules.moving import MOVE_COST
from mqcore.rules.powers import power_aim, powered_classes
from mqcore.rules.strength import monster_strength
from mqcore.rules.uses import use_aim
from mqcore.text.names import deal_name, name_of, row_name, use_name
from mqcore.text.narrator import sentence
from mqcore.text.phrases import capital, phrase, word
from mqcore.whatif.outcomes import attempt

_Aimed = act.PlayCard | act.UsePower | act.UseCard
_WithANote = act.Go | act.Flee | act.Take | act.MakeDeal | act.Sell | act.Choose | act.Accept | act.Ask


def offer(action: Action, state: State, lang: Lang) -> dict[str, object]:
    """It is found under its `card`, aimed at its `target`, and shown on the map at its `cell`.

    Trying every card on every target would hold up each update, so the page asks for those notes as it needs.
    """
    card = _card(action, state)
    return {
        "action": format_action(action),
        "verb": action.verb,
        "label": _label(action, state, lang),
        "note": None if isinstance(action, _Aimed | act.Ask) else outlook(action, state, lang),
        "seat": action.seat,
        "card": card,
        "cardName": card and capital(name_of(card, state, lang)),
        "target": _target(action, state),
        "face": action.to if isinstance(action, _Aimed) else None,
    } | _particulars(action, state)


def natural_action(thing: str, seat: Seat, state: State) -> Action | None:
    """What a player who taps this card or room most likely means to do, so that they can be told why not."""
    player, pack = state.player(seat), state.pack
    if thing in player.hand + player.spares + player.belt and thing in pack.card:
        return act.Equip(seat, thing) if thing in pack.equipment else act.PlayCard(seat, thing)
    for side in DIRECTIONS if seat == state.waiting else ():
        if (beyond := state.dungeon.beyond(state.dungeon.room[player.at], side)) and beyond.id == thing:
            return act.Flee(seat, side) if state.fight else act.Go(seat, side)
    return None


def _particulars(action: Action, state: State) -> dict[str, object]:
    player, dungeon, items = state.player(action.seat), state.dungeon, state.pack.item
    if isinstance(action, act.Go | act.Flee):
        room = dungeon.room[player.at]
        beyond = dungeon.beyond(room, action.direction)
        monsters = state.monsters_in(beyond.id) if beyond else []
        return {
            "cell": cell_beyond(room.at, action.direction),
            "side": action.direction,
            "cost": MOVE_COST[room.link(action.direction)] if isinstance(action, act.Go) else 0,
            "danger": sum(monster_strength(state, monster).total for monster in monsters),
        }
    if isinstance(action, act.Choose) and action.answer in dungeon.room:
        return {"cell": dungeon.room[str(action.answer)].at}
    if isinstance(action, act.Ask | act.Pay):
        return {"gold": action.gold, "plain": not (action.gold or getattr(action, "treasures", 0))}
    if isinstance(action, act.BuyLevel):
        treasures = [(card, items[card].value) for card in player.cards if card in items]
        return {"cards": action.cards, "treasures": treasures}
    return {}


def _label(action: Action, state: State, lang: Lang) -> str:
    if isinstance(action, act.Choose):
        return _answer(action.answer, state, lang)
    if isinstance(action, act.MakeDeal):
        return deal_name(state.player(action.seat).at, action.deal, state, lang)
    target = _target(action, state)
    whom = phrase(lang, "live.yourself") if target == action.seat else name_of(target or "", state, lang)
    text = phrase(
        lang,
        f"live.do-{action.verb}",
        target=whom,
        direction=word(action.direction, lang) if isinstance(action, act.Go | act.Flee) else "",
        use=use_name(action.use, state.pack, lang) if isinstance(action, act.UseCard) else "",
    )
    return (
        phrase(lang, "live.aimed", deed=text, target=whom) if target and isinstance(action, _Aimed) else text
    )


def _answer(answer: int | str, state: State, lang: Lang) -> str:
    if isinstance(answer, int):
        return str(answer)
    if isinstance(state.choice, Pick) and state.choice.about == "row":
        return capital(row_name(answer, lang))
    if answer == NONE:
        return phrase(lang, "live.choose-none")
    return (
        word(answer, lang)
        if answer in COLOURS and answer not in state.seats
        else name_of(answer, state, lang)
    )


def outlook(action: Action, state: State, lang: Lang) -> str:
    """What a player would want to know before doing it."""
    if isinstance(action, act.BuyLevel) and (after := attempt(state, action)):
        return sentence(next(each for each in after.events if isinstance(each, LevelBought)), state, lang)
    has_note = isinstance(action, _WithANote | _Aimed)
    return capital(note(MenuEntry((action,)), state, lang)) if has_note else ""


def _card(action: Action, state: State) -> str | None:
    if isinstance(action, act.UsePower):
        return action.card or powered_classes(state, state.player(action.seat))[0]
    if isinstance(action, act.UseCard):
        return state.pack.use[action.use][0]
    thing = action.answer if isinstance(action, act.Choose) else getattr(action, "card", None)
    return (
        thing if isinstance(thing, str) and (thing in state.pack.card or thing.startswith(HIDDEN)) else None
    )


def _target(action: Action, state: State) -> str | None:
    """None also for what can be aimed only at its own player."""
    if isinstance(action, _Aimed):
        card, pack = _card(action, state) or "", state.pack
        if isinstance(action, act.UseCard):
            aim = use_aim(pack.use[action.use][1])
        else:
            aim = (
                power_aim(pack.ability[card])
                if isinstance(action, act.UsePower)
                else card_aim(pack.card[card])
            )
        return None if aim.only_self else action.target or action.seat
    whom = next(
        (getattr(action, field) for field in ("to", "helper", "answer") if hasattr(action, field)), None
    )
    return whom if whom in state.seats or (isinstance(whom, str) and state.monster(whom)) else None
