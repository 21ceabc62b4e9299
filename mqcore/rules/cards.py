"""Playing items and ability cards."""

from functools import lru_cache
from typing import assert_never

from mqcore.model import events
from mqcore.model.actions import PlayCard
from mqcore.model.cards import Ability, Card, Item, Misfortune, When
from mqcore.model.effects import Enhance
from mqcore.model.errors import Refusal, lacking, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Place, Player, State, Use
from mqcore.model.steps import Befall, Shed
from mqcore.model.words import IDENTITIES, NONE, STATED_UNKNOWNS, Holding, Seat
from mqcore.rules import identity
from mqcore.rules.applicable import may_use
from mqcore.rules.effects.chains import effect_steps, then_check_deaths
from mqcore.rules.effects.targets import Aim, aim_of, check_target
from mqcore.rules.engine.dice import known
from mqcore.rules.engine.play import Play
from mqcore.rules.triggers import trigger_steps

NOT_NOW: dict[When, str] = {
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
        or check_range(state, player, card, target)
    )


def check_card(state: State, player: Player, card: Card) -> Refusal | None:
    """Whether the player may play this card now, on some target or other."""
    if type(card) is Item and card.slot:
        return refusal(Rule.CARDS_EQUIP, "refusal.equipment", card=card.id)
    if card.id not in player.hand and card.id not in player.belt:
        if card.id not in player.table or not is_reusable(card):
            return lacking(Rule.CARDS_TIMING, "refusal.not-in-hand", seat=player.seat, card=card.id)
        if not _ready_on_table(state, player, card):
            return lacking(
                Rule.CARDS_REUSE,
                "refusal.used-in-fight" if state.fight else "refusal.used-in-turn",
                card=card.id,
            )
    if (card.only_if or (type(card) is Item and card.only)) and (
        objection := check_only(state, player, card)
    ):
        return objection
    if card.when != "any" and not is_time(state, player.seat, card.when):
        return refusal(Rule.CARDS_TIMING, NOT_NOW[card.when], card=card.id)
    if state.options.cards_timing == "own-turn" and is_off_turn(state, player.seat):
        return refusal(Rule.CARDS_TIMING, "refusal.only-own-turn", card=card.id)
    return None


def is_off_turn(state: State, seat: Seat) -> bool:
    """For the option cards.timing, which lets a helper play too."""
    return seat != state.turn.active and not (state.fight and seat in state.fight.munchkins)


def check_only(state: State, player: Player, card: Card) -> Refusal | None:
    if may_use(state, player, card):
        return None
    if (only := getattr(card, "only", None)) and only not in player.table:
        return refusal(Rule.CARDS_ONLY, "refusal.only", card=card.id, only=only)
    return refusal(Rule.CARDS_ONLY, "refusal.only-if", card=card.id, condition=card.only_if)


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


@lru_cache(maxsize=1024)
def is_lasting(card: Card) -> bool:
    """Rule cards.lasting: a curse or special card that works there stays on its target's table."""
    return type(card) is Ability and card.kind not in IDENTITIES and card.works_on_table


def _ready_on_table(state: State, player: Player, card: Card) -> bool:
    """Rule cards.reuse: each copy works once in each fight, and once in each turn outside fights."""
    used = (state.fight or state.turn).used
    times = player.table.count(card.id) * state.options.cards_reuse
    return is_reusable(card) and times > used.count(Use(player.seat, card.id))


def is_time(state: State, seat: Seat, when: When) -> bool:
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
        case "any":
            return True
        case "cursed" | "caught":
            return False
        case _:
            assert_never(when)


def answers_to(state: State, on: Misfortune, seat: str) -> list[str]:
    """Rule cards.answer: what the munchkin is offered, ending in `none`. Empty if they are not asked."""
    player, cards = state.player(seat), []
    if on in state.pack.answering:
        in_reach = {*known(player.hand), *player.belt}
        for card in map(state.pack.card.__getitem__, sorted(state.pack.answering[on])):
            if (card.id in in_reach or _ready_on_table(state, player, card)) and may_use(state, player, card):
                cards.append(card.id)
    may_hold = on in state.pack.answering and not STATED_UNKNOWNS.isdisjoint(player.hand)
    return (
        [*cards, NONE] if cards or may_hold or (state.options.cards_answer == "all" and player.hand) else []
    )


def play_card(play: Play, action: PlayCard) -> None:
    state, seat, target = play.state, action.seat, action.target or action.seat
    card = state.pack.card[action.card]
    if (
        type(card) is Ability
        and card.kind == "curse"
        and target in state.seats
        and not card_aim(card).only_self
    ):
        triggers = trigger_steps(state, "cursed", (target,), play.seq + 1)
        if triggers or answers_to(state, "cursed", target):
            played = play.emit(
                events.CardPlayed, Rule.CARDS_ANSWER, seat, card.id, target, "hand", Place("shown")
            )
            with play.because(played, card.id):
                victim = state.player(target).seat
                befall = Befall(Rule.CARDS_ANSWER, play.cause, "cursed", victim, card.id, seat, action.to)
                then_check_deaths(play, [*triggers, befall])
            return
    lay_down(play, seat, card, target, action.to)


def lay_down(play: Play, seat: Seat, card: Card, target: str, to: int | None = None) -> None:
    """Of two copies, the one that lies face up is played, which tells nothing of the hand."""
    state, player = play.state, play.state.player(seat)
    reusable = is_reusable(card)
    origin: Holding = "belt" if card.id in player.belt else "hand"
    if reusable and _ready_on_table(state, player, card):
        origin = "table"
    kind = card.kind if type(card) is Ability and card.kind in IDENTITIES else None
    may_shed = kind and identity.make_room(play, player, kind, card.id)
    rule, destination = resting_place(state, card, seat, target)
    with play.because(
        play.emit(events.CardPlayed, rule, seat, card.id, target, origin, destination), card.id
    ):
        if reusable:
            play.emit(events.ItemUsed, Rule.CARDS_REUSE, seat, card.id, "fight" if state.fight else "turn")
        if card.effects:
            then_check_deaths(play, effect_steps(play, card.effects, Rule.CARDS_TIMING, seat, target, to))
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
