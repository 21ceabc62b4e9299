"""What a menu's entry is called, and what a player would want to know before taking it."""

from fractions import Fraction

from mqcli.terminal.play.menu import MenuEntry
from mqcore.game.foresight import backfires, chance_after, could_kill, imagine
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.state import State
from mqcore.model.steps import Promise
from mqcore.model.words import HIDDEN, Direction
from mqcore.rules.moving import MOVE_COST
from mqcore.rules.odds import winning_chance
from mqcore.rules.strength import monster_strength
from mqcore.text.catalogue import Lang
from mqcore.text.descriptions import describe, describe_effects
from mqcore.text.names import deal_name, mention, mentions, name_of
from mqcore.text.narrator import promised
from mqcore.text.phrases import count, phrase, series, word


def label(entry: MenuEntry, state: State, lang: Lang, *, aimed: bool = False) -> str:
    """In English it can be typed as it stands. `aimed` names the target even if it is the player."""
    first = entry.actions[0]
    if not entry.opens:
        return _whole(first, state, lang, aimed)
    if isinstance(first, act.PlayCard | act.UsePower):
        one_target = len({getattr(action, "target", None) for action in entry.actions}) == 1
        text = _use(first, state, lang, (first.target or first.seat) if one_target else None)
    elif entry.card:
        key = "play.do-part-with" if isinstance(entry.actions[-1], act.Drop) else "play.do-share"
        text = phrase(lang, key, card=mention(entry.card, state, lang))
    else:
        text = phrase(lang, f"play.some-{first.verb}")
    return phrase(lang, "play.opens", label=text)


def note(entry: MenuEntry, state: State, lang: Lang) -> str:
    """`state` is the seat's view, or as the seat imagines it, so that trying an action tells no secret."""
    action = entry.actions[0]
    if state.seed == HIDDEN:
        state = imagine(state, action.seat)
    player = state.player(action.seat)
    if isinstance(action, act.UsePower):
        power = state.pack.ability[state.identity(player, "class") or ""].power
        return describe_effects(power, lang)
    if entry.opens:
        return ""
    match action:
        case act.Flee() if action.seat in could_kill(state, action):
            way = _way(state, player.at, action.direction, lang, costs=False)
            return series([way, phrase(lang, "play.note-deadly")], lang)
        case act.PlayCard() if not action.target and backfires(state, action):
            return phrase(lang, "play.note-backfires")
        case act.Go() | act.Flee():
            return _way(state, player.at, action.direction, lang, costs=isinstance(action, act.Go))
        case act.RollAndResolve() | act.Roll():
            return phrase(lang, f"play.note-{action.verb}")
        case act.Take():
            return mentions(state.dungeon.room[player.at].floor, state, lang)
        case act.MakeDeal():
            deal = next(each for each in state.pack.room[player.at].deals if each.id == action.deal)
            price, effects = count(lang, "phrase.gold", deal.price), describe_effects(deal.effects, lang)
            return phrase(lang, "play.note-deal", price=price, effects=effects)
        case act.Sell():
            return count(lang, "phrase.gold", state.pack.item[action.card].value)
        case act.Unequip(card=thing) | act.Choose(answer=str(thing)) if thing in state.pack.card:
            return describe(state.pack.card[thing], state.pack, lang)
        case act.Choose(answer=str(room)) if room in state.dungeon.room:
            return str(list(state.dungeon.room[room].at))
        case act.PlayCard() | act.Accept() | act.Ask():
            return _prospect(action, state, lang)
    return ""


def percent(chance: Fraction) -> str:
    """Never rounded to a certainty."""
    tenths = round(chance * 1000)
    if 0 < chance < 1 and tenths in (0, 1000):
        return ">99.9%" if tenths else "<0.1%"
    return f"{tenths / 10:g}%"


def _whole(action: Action, state: State, lang: Lang, aimed: bool) -> str:
    def name(thing: str) -> str:
        return mention(thing, state, lang) if thing in state.pack.card else name_of(thing, state, lang)

    details: dict[str, object] = {}
    match action:
        case act.PlayCard() | act.UsePower():
            text = _use(action, state, lang, action.target or (action.seat if aimed else None))
            return phrase(lang, "play.use-to", use=text, face=action.to) if action.to else text
        case act.Ask() if action.treasures or action.gold:
            offer = promised(Promise(action.helper, action.treasures, action.gold), lang)
            return phrase(lang, "play.do-ask-with", helper=name(action.helper), offer=offer)
        case act.BuyLevel() if action.cards:
            return phrase(lang, "play.do-buy-level-with", cards=series(map(name, action.cards), lang))
        case act.Go() | act.Flee():
            details = {"direction": word(action.direction, lang)}
        case act.MakeDeal():
            details = {"deal": deal_name(state.player(action.seat).at, action.deal, state, lang)}
        case act.Sell() | act.Equip() | act.Unequip() | act.Drop():
            details = {"card": name(action.card)}
        case act.Ask():
            details = {"helper": name(action.helper)}
        case act.Choose(answer=answer):
            details = {"answer": answer if isinstance(answer, int) else name(answer)}
        case act.Give():
            details = {"card": name(action.card), "to": name(action.to)}
        case act.Pay():
            details = {"gold": action.gold, "to": name(action.to)}
    return phrase(lang, f"play.do-{action.verb}", **details)


def _use(action: act.PlayCard | act.UsePower, state: State, lang: Lang, target: str | None) -> str:
    card = mention(action.card, state, lang) if isinstance(action, act.PlayCard) else ""
    text = phrase(lang, f"play.do-{action.verb}", card=card)
    return phrase(lang, "play.use-on", use=text, target=name_of(target, state, lang)) if target else text


def _way(state: State, here: str, side: Direction, lang: Lang, *, costs: bool) -> str:
    room = state.dungeon.room[here]
    beyond = state.dungeon.beyond(room, side)
    parts = [name_of(beyond.id, state, lang) if beyond else phrase(lang, "play.unexplored")]
    if costs and (cost := MOVE_COST[room.link(side)]) > 1:
        parts.append(phrase(lang, "play.note-cost", n=cost))
    if beyond and (monsters := state.monsters_in(beyond.id)):
        strength = sum(monster_strength(state, monster).total for monster in monsters)
        parts.append(count(lang, "play.note-monsters", len(monsters), strength=strength))
    return series(parts, lang)


def _prospect(action: Action, state: State, lang: Lang) -> str:
    chance = chance_after(state, action) if state.fight else None
    if chance is None or chance == winning_chance(state):
        return ""
    if state.fight and state.fight.throws is not None and chance in (0, 1):
        return phrase(lang, "play.then-win" if chance else "play.then-lose")
    return phrase(lang, "play.then-chance", percent=percent(chance))
