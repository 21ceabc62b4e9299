"""When, and from where, a card may be played or used."""

from mqcore.model.cards import Card, CardUse, Item, When, is_whose, timings
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State, Use
from mqcore.model.words import Seat, one_or_more
from mqcore.rules.applicable import banned_by, immune_by
from mqcore.rules.effects.targets import Aim


def is_time(state: State, seat: Seat, played: Card | CardUse) -> bool:
    """As a free action."""
    if isinstance(played.when, str) and played.when != "rolled":
        return _is_now(state, seat, played.when)
    return any(_is_now(state, seat, when) for when in timings(played))


def _is_now(state: State, seat: Seat, when: When) -> bool:
    fight = state.fight
    match when:
        case "own-turn":
            return seat == state.turn.active and not state.turn.ended
        case "no-fight":
            return fight is None
        case "before-roll":
            return fight is not None and fight.throws is None and not fight.must_flee
        case "after-roll":
            return fight is not None and fight.throws is not None
        case "fight":
            return fight is not None
    return when == "any"


def is_off_turn(state: State, seat: Seat) -> bool:
    """For the option cards.timing, which lets a helper play too."""
    return seat != state.turn.active and not (state.fight and seat in state.fight.munchkins)


def check_whose(state: State, seat: Seat, played: Card | CardUse, target: str) -> Refusal | None:
    """What is played on a round's dice only as it would be on any die is bound by its `whose`."""
    if "rolled" not in played.when or is_whose(played.whose, seat, target):
        return None
    if any(_is_now(state, seat, when) for when in one_or_more(played.when)):
        return None
    return refusal(
        Rule.CARDS_TARGET, "refusal.only-on-self" if played.whose == "self" else "refusal.not-on-self"
    )


def check_range(state: State, player: Player, card: str, aim: Aim, target: str) -> Refusal | None:
    """Option cards.range: an item that is played or used into a fight needs its player near."""
    fight = state.fight
    if state.options.cards_range == "anywhere" or not fight or card not in state.pack.item:
        return None
    if (fight.includes(target) or aim.everyone) and not state.dungeon.within_reach(fight.room, player.at):
        return refusal(Rule.CARDS_RANGE, "refusal.too-far", seat=player.seat)
    return None


def check_bans(state: State, player: Player, card: str, target: str) -> Refusal | None:
    """Rule cards.bans."""
    if not state.pack.banning:
        return None
    if by := banned_by(state, player, "play", card):
        return refusal(Rule.CARDS_BANS, "refusal.banned", card=card, other=by)
    by = immune_by(state, player, card, target)
    return refusal(Rule.CARDS_BANS, "refusal.immune", card=card, who=target, other=by) if by else None


def is_reusable(card: Card) -> bool:
    return type(card) is Item and not card.once and not card.slot


def ready_on_table(state: State, player: Player, card: Card) -> bool:
    """Rule cards.reuse: each copy works once in each fight, and once in each turn outside fights."""
    used = (state.fight or state.turn).used
    times = player.table.count(card.id) * state.options.cards_reuse
    return is_reusable(card) and times > used.count(Use(player.seat, card.id))
