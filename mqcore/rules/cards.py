"""Playing items and ability cards."""

from functools import lru_cache

from mqcore.model import events
from mqcore.model.actions import PlayCard
from mqcore.model.cards import Ability, Card, Item
from mqcore.model.effects import Attach, Enhance
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Place, Player, State
from mqcore.model.steps import Befall, Shed
from mqcore.model.words import IDENTITIES, Holding, Identity, Seat
from mqcore.rules import identity
from mqcore.rules.answers import is_answered
from mqcore.rules.applicable import may_use
from mqcore.rules.effects.chains import then_check_deaths
from mqcore.rules.effects.targets import Aim, aim_of, aimed_steps, check_target
from mqcore.rules.engine.play import Play
from mqcore.rules.paths import Roles
from mqcore.rules.sums import read_condition
from mqcore.rules.timing import (
    check_bans,
    check_range,
    check_whose,
    is_off_turn,
    is_reusable,
    is_time,
    ready_on_table,
)
from mqcore.rules.triggers import trigger_steps

NOT_NOW: dict[object, str] = {
    "own-turn": "refusal.only-own-turn",
    "fight": "refusal.only-in-fight",
    "no-fight": "refusal.only-outside-fight",
    "before-roll": "refusal.only-before-roll",
    "after-roll": "refusal.only-after-roll",
    "cursed": "refusal.only-when-cursed",
    "caught": "refusal.only-when-caught",
}


def check_play(state: State, player: Player, action: PlayCard) -> Refusal | None:
    if action.card not in state.pack.card:
        return lacking(Rule.CARDS_TIMING, "refusal.not-in-hand", seat=player.seat, card=action.card)
    card, target = state.pack.card[action.card], action.target or player.seat
    return (
        check_card(state, player, card)
        or check_target(state, player.seat, card_aim(card), target, action.to)
        or check_reach(state, player, card, target)
    )


def check_reach(state: State, player: Player, card: Card, target: str) -> Refusal | None:
    """Whether the card may be played on this target, which suits its effects."""
    if card.if_ and not read_condition(card.if_).holds(state, Roles(player.seat, target, card.id)):
        return refusal(Rule.CARDS_CONDITION, "refusal.only-if", card=card.id, condition=card.if_)
    return (
        check_whose(state, player.seat, card, target)
        or check_range(state, player, card.id, card_aim(card), target)
        or check_bans(state, player, card.id, target)
    )


def check_card(state: State, player: Player, card: Card) -> Refusal | None:
    """Whether the player may play this card now, on some target or other."""
    if type(card) is Item and card.slot:
        return refusal(Rule.CARDS_EQUIP, "refusal.equipment", card=card.id)
    if card.id not in player.hand and card.id not in player.belt:
        if card.id not in player.table or not is_reusable(card):
            return lacking(Rule.CARDS_TIMING, "refusal.not-in-hand", seat=player.seat, card=card.id)
        if not ready_on_table(state, player, card):
            return lacking(
                Rule.CARDS_REUSE,
                "refusal.used-in-fight" if state.fight else "refusal.used-in-turn",
                card=card.id,
            )
    if (card.only_if or (type(card) is Item and card.only)) and (
        objection := check_only(state, player, card)
    ):
        return objection
    if not is_time(state, player.seat, card):
        if card.whose == "self" and card.when in NOT_NOW:
            return refusal(Rule.CARDS_TIMING, NOT_NOW[card.when], card=card.id)
        return refusal(Rule.CARDS_TIMING, "refusal.not-its-time", card=card.id)
    if state.options.cards_timing == "own-turn" and is_off_turn(state, player.seat):
        return refusal(Rule.CARDS_TIMING, "refusal.off-turn", card=card.id)
    return None


def check_only(state: State, player: Player, card: Card) -> Refusal | None:
    if may_use(state, player, card):
        return None
    if (only := getattr(card, "only", None)) and only not in player.table:
        return refusal(Rule.CARDS_ONLY, "refusal.only", card=card.id, only=only)
    return refusal(Rule.CARDS_ONLY, "refusal.only-if", card=card.id, condition=card.only_if)


@lru_cache(maxsize=1024)
def card_aim(card: Card) -> Aim:
    return aim_of(card.effects, is_lasting(card), is_identity(card), card.id)


def is_identity(card: Card) -> bool:
    return identity_kind(card) is not None


def identity_kind(card: Card) -> Identity | None:
    return card.kind if type(card) is Ability and card.kind in IDENTITIES else None


@lru_cache(maxsize=1024)
def is_lasting(card: Card) -> bool:
    """Rule cards.lasting: a card that works there, or that attaches, stays on its target's table."""
    if type(card) is Item:
        return card.once and any(type(effect) is Attach for effect in card.effects)
    return not is_identity(card) and (card.works_on_table or Attach in map(type, card.effects))


def play_card(play: Play, action: PlayCard) -> None:
    state, seat, target = play.state, action.seat, action.target or action.seat
    card = state.pack.card[action.card]
    if (
        type(card) is Ability
        and card.kind == "curse"
        and target in state.seats
        and not card_aim(card).only_self
    ):
        triggers, victim = trigger_steps(state, "cursed", (target,), play.seq + 1), state.player(target).seat
        if triggers or is_answered(state, "cursed", victim):
            played = play.emit(
                events.CardPlayed, Rule.CARDS_ANSWER, seat, card.id, target, "hand", Place("shown")
            )
            with play.because(played, card.id):
                befall = Befall(Rule.CARDS_ANSWER, play.cause, "cursed", victim, card.id, seat, action.to)
                then_check_deaths(play, [*triggers, befall])
            return
    lay_down(play, seat, card, target, action.to)


def lay_down(
    play: Play, seat: Seat, card: Card, target: str, to: int | None = None, answers: Befall | None = None
) -> None:
    """Of two copies, the one that lies face up is played, which tells nothing of the hand."""
    state, player = play.state, play.state.player(seat)
    reusable = is_reusable(card)
    origin: Holding = "belt" if card.id in player.belt else "hand"
    if reusable and ready_on_table(state, player, card):
        origin = "table"
    kind = identity_kind(card)
    may_shed = kind and identity.make_room(play, player, kind, card.id)
    rule, destination = resting_place(state, card, seat, target)
    with play.because(
        play.emit(events.CardPlayed, rule, seat, card.id, target, origin, destination), card.id
    ):
        if reusable:
            play.emit(events.ItemUsed, Rule.CARDS_REUSE, seat, card.id, "fight" if state.fight else "turn")
        if card.effects:
            then_check_deaths(
                play, aimed_steps(play, card.effects, Rule.CARDS_TIMING, seat, target, to, answers)
            )
        if kind and may_shed:
            play.then(Shed(identity.LIMITS[kind], play.cause, seat, kind, card.id))


def resting_place(state: State, card: Card, seat: Seat, target: str) -> tuple[Rule, Place]:
    if is_identity(card):
        return Rule.CARDS_IDENTITY, Place("table", seat)
    if is_reusable(card):
        return Rule.CARDS_REUSE, Place("table", seat)
    if is_lasting(card):
        return Rule.CARDS_LASTING, Place("table", target)
    if target not in state.seats and any(isinstance(effect, Enhance) for effect in card.effects):
        return Rule.FIGHT_LASTING, Place("monster", target)
    return Rule.CARDS_TIMING, Place("discards")
