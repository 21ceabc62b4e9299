"""Playing items and ability cards."""

from functools import lru_cache

from mqcore.model import events
from mqcore.model.actions import PlayCard
from mqcore.model.cards import Ability, Card, Item, When
from mqcore.model.effects import Enhance
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Place, Player, State, Use
from mqcore.model.words import Holding, Seat
from mqcore.rules.effects.targets import Aim, aim_of, check_target
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import may_use
from mqcore.rules.presence import effect_steps, then_check_deaths

IDENTITIES = ("race", "class")
NOT_NOW: dict[When, str] = {
    "own-turn": "refusal.only-own-turn",
    "fight": "refusal.only-in-fight",
    "no-fight": "refusal.only-outside-fight",
    "before-roll": "refusal.only-before-roll",
    "after-roll": "refusal.only-after-roll",
}


def check_play(state: State, player: Player, action: PlayCard) -> Refusal | None:
    if action.card not in state.pack.card:
        return refusal(Rule.CARDS_TIMING, "refusal.not-in-hand", seat=player.seat, card=action.card)
    card, target = state.pack.card[action.card], action.target or player.seat
    return (
        check_card(state, player, card)
        or check_target(state, player.seat, card_aim(card), target, action.to)
        or check_range(state, player, card, target)
    )


def check_card(state: State, player: Player, card: Card) -> Refusal | None:
    """Whether the player may play this card now, on some target or other."""
    if card.id in state.pack.equipment:
        return refusal(Rule.CARDS_EQUIP, "refusal.equipment", card=card.id)
    if card.id not in player.hand:
        if card.id not in player.table or not is_reusable(card):
            return refusal(Rule.CARDS_TIMING, "refusal.not-in-hand", seat=player.seat, card=card.id)
        if not _ready_on_table(state, player, card):
            return refusal(
                Rule.CARDS_REUSE,
                "refusal.used-in-fight" if state.fight else "refusal.used-in-turn",
                card=card.id,
            )
    if not may_use(player, card):
        return refusal(Rule.CARDS_ONLY, "refusal.only", card=card.id, only=getattr(card, "only", None))
    if card.when != "any" and not _is_time(state, player.seat, card.when):
        return refusal(Rule.CARDS_TIMING, NOT_NOW[card.when], card=card.id)
    return None


def check_range(state: State, player: Player, card: Card, target: str) -> Refusal | None:
    """Option cards.range: an item played into a fight needs its player near. Ability cards do not."""
    fight = state.fight
    if state.options.cards_range == "anywhere" or not (fight and isinstance(card, Item)):
        return None
    into_fight = fight.includes(target) or card_aim(card).everyone
    if into_fight and not state.dungeon.within_reach(fight.room, player.at):
        return refusal(Rule.CARDS_RANGE, "refusal.too-far", seat=player.seat)
    return None


@lru_cache(maxsize=1024)
def card_aim(card: Card) -> Aim:
    return aim_of(card.effects, is_lasting(card), is_identity(card))


def is_reusable(card: Card) -> bool:
    return type(card) is Item and not card.once and not card.slot


def is_identity(card: Card) -> bool:
    return type(card) is Ability and card.kind in IDENTITIES


def is_lasting(card: Card) -> bool:
    """Rule cards.lasting: a curse or special card with modifiers stays on its target's table."""
    return type(card) is Ability and card.kind not in IDENTITIES and card.modifies


def _ready_on_table(state: State, player: Player, card: Card) -> bool:
    """Rule cards.reuse: each copy works once in each fight, and once in each turn outside fights."""
    used = (state.fight or state.turn).used
    return is_reusable(card) and player.table.count(card.id) > used.count(Use(player.seat, card.id))


def _is_time(state: State, seat: Seat, when: When) -> bool:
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
        case _:
            return fight is not None


def play_card(play: Play, action: PlayCard) -> None:
    state, seat, target = play.state, action.seat, action.target or action.seat
    player, card = state.player(seat), state.pack.card[action.card]
    origin: Holding = "table" if _ready_on_table(state, player, card) else "hand"
    if is_identity(card):
        _shed_identity(play, player, state.pack.ability[card.id])
    rule, destination = _resting_place(state, card, seat, target)
    with play.because(
        play.emit(events.CardPlayed, rule, seat, card.id, target, origin, destination), card.id
    ):
        if is_reusable(card):
            play.emit(events.ItemUsed, Rule.CARDS_REUSE, seat, card.id, "fight" if state.fight else "turn")
        if card.effects:
            then_check_deaths(
                play, effect_steps(play, card.effects, Rule.CARDS_TIMING, seat, target, action.to)
            )


def _shed_identity(play: Play, player: Player, new: Ability) -> None:
    """Rule cards.identity: a new race or class discards the old."""
    if old := play.state.identity(player, "race" if new.kind == "race" else "class"):
        play.emit(events.CardsDiscarded, Rule.CARDS_IDENTITY, player.seat, "table", (old,))


def _resting_place(state: State, card: Card, seat: Seat, target: str) -> tuple[Rule, Place]:
    if is_identity(card):
        return Rule.CARDS_IDENTITY, Place("table", seat)
    if is_reusable(card):
        return Rule.CARDS_REUSE, Place("table", seat)
    if is_lasting(card):
        return Rule.CARDS_LASTING, Place("table", target)
    if target not in state.seats and any(isinstance(effect, Enhance) for effect in card.effects):
        return Rule.FIGHT_LASTING, Place("monster", target)
    return Rule.CARDS_TIMING, Place("discards")
