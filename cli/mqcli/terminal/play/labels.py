"""What a menu's entry is called, and what a player would want to know before taking it."""

from fractions import Fraction

from msgspec.structs import replace

from mqcli.terminal.play.menu import Aimed, MenuEntry
from mqcore.languages import Lang
from mqcore.model import actions as act
from mqcore.model.actions import Action
from mqcore.model.choices import Pick
from mqcore.model.effects import rows_of
from mqcore.model.state import State
from mqcore.model.steps import Apply, Promise
from mqcore.model.words import HIDDEN, Direction
from mqcore.rules.moving import MOVE_COST
from mqcore.rules.odds import winning_chance
from mqcore.rules.powers import powered_classes
from mqcore.rules.strength import monster_strength
from mqcore.text.descriptions import describe, describe_effects, describe_use
from mqcore.text.names import answer_name, deal_name, mention, mentions, name_of, use_name
from mqcore.text.phrases import clauses, count, phrase, series, word
from mqcore.text.telling import promised
from mqcore.whatif.outcomes import backfires, chance_after, could_kill, imagine


def label(entry: MenuEntry, state: State, lang: Lang, *, aimed: bool = False) -> str:
    """In English it can be typed as it stands. `aimed` names the target even if it is the player."""
    first = entry.actions[0]
    if not entry.opens:
        return _whole(first, state, lang, aimed)
    if isinstance(first, Aimed):
        one_target = len({getattr(action, "target", None) for action in entry.actions}) == 1
        if isinstance(first, act.UsePower) and any(
            getattr(each, "card", None) != first.card for each in entry.actions
        ):
            first = replace(first, card=None)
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
    if isinstance(action, act.UsePower | act.UseCard):
        return clauses(
            filter(None, [_does(action, state, lang), "" if entry.opens else _outlook(action, state, lang)]),
            lang,
        )
    if entry.opens:
        return ""
    match action:
        case act.Flee() if action.seat in could_kill(state, action):
            way = _way(state, player.at, action.direction, lang, costs=False)
            return series([way, phrase(lang, "play.note-deadly")], lang)
        case act.Go() | act.Flee():
            return _way(state, player.at, action.direction, lang, costs=isinstance(action, act.Go))
        case act.RollAndResolve() | act.Roll():
            return phrase(lang, f"play.note-{action.verb}")
        case act.Take():
            return mentions(state.dungeon.room[player.at].floor, state, lang)
        case act.MakeDeal():
            deal = next(each for each in state.pack.room[player.at].deals if each.id == action.deal)
            price, effects = (
                count(lang, "phrase.gold", deal.price),
                describe_effects(deal.effects, lang, state.pack),
            )
            return phrase(lang, "play.note-deal", price=price, effects=effects)
        case act.Sell():
            return count(lang, "phrase.gold", state.pack.item[action.card].value)
        case act.Choose(answer=str(row)) if isinstance(state.choice, Pick) and state.choice.about == "row":
            return _row(state.choice, row, state, lang)
        case (
            act.Unequip(card=thing)
            | act.Stow(card=thing)
            | act.Unstow(card=thing)
            | act.Choose(answer=str(thing))
        ) if thing in state.pack.card:
            return describe(state.pack.card[thing], state.pack, lang)
        case act.Choose(answer=str(room)) if room in state.dungeon.room:
            return str(list(state.dungeon.room[room].at))
        case act.PlayCard() | act.Accept() | act.Ask():
            return _outlook(action, state, lang)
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
        case act.PlayCard() | act.UsePower() | act.UseCard():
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
        case act.Sell() | act.Equip() | act.Unequip() | act.Stow() | act.Unstow() | act.Drop():
            details = {"card": name(action.card)}
        case act.Ask():
            details = {"helper": name(action.helper)}
        case act.Choose(answer=str(room)) if room in state.dungeon.room:
            details = {"answer": name(room)}
        case act.Choose():
            details = {"answer": answer_name(action.answer, state, lang)}
        case act.Give():
            details = {"card": name(action.card), "to": name(action.to)}
        case act.Pay():
            details = {"gold": action.gold, "to": name(action.to)}
    return phrase(lang, f"play.do-{action.verb}", **details)


def _use(action: Aimed, state: State, lang: Lang, target: str | None) -> str:
    if isinstance(action, act.UseCard):
        text = phrase(lang, "play.do-use", use=use_name(action.use, state.pack, lang))
    elif action.card:
        key = "play.do-play" if isinstance(action, act.PlayCard) else "play.do-power-of"
        text = phrase(lang, key, card=mention(action.card, state, lang))
    else:
        text = phrase(lang, "play.do-power")
    return phrase(lang, "play.use-on", use=text, target=name_of(target, state, lang)) if target else text


def _does(action: act.UsePower | act.UseCard, state: State, lang: Lang) -> str:
    if isinstance(action, act.UsePower):
        card = action.card or powered_classes(state, state.player(action.seat))[0]
        return describe_effects(state.pack.ability[card].power, lang, state.pack)
    return describe_use(state.pack.use[action.use][1], state.pack, lang)


def _row(pick: Pick, row: str, state: State, lang: Lang) -> str:
    step = pick.steps[0]
    return describe_effects(rows_of(step.effect)[row], lang, state.pack) if isinstance(step, Apply) else ""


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


def _outlook(action: Action, state: State, lang: Lang) -> str:
    if isinstance(action, Aimed) and not action.target and backfires(state, action):
        return phrase(lang, "play.note-backfires")
    chance = chance_after(state, action) if state.fight else None
    if chance is None or chance == winning_chance(state):
        return ""
    if state.fight and state.fight.throws is not None and chance in (0, 1):
        return phrase(lang, "play.then-win" if chance else "play.then-lose")
    return phrase(lang, "play.then-chance", percent=percent(chance))
