"""Changes to a munchkin's numbers and hand, each kept within its range."""

from mqcore.model import events
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.words import TOP_LEVEL, HandDeck, Seat
from mqcore.rules.engine.dice import draw_from
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import full_health, moves_left
from mqcore.rules.triggers import happen, shows

_DEALT = (Rule.SETUP_START, Rule.DEATH_RETURN)
"""Draws at which no trigger fires."""


def change_gold(play: Play, seat: Seat, by: int, rule: Rule) -> None:
    """Gold stops at 0."""
    gold = play.state.player(seat).gold
    if by := max(by, -gold):
        play.emit(events.GoldChanged, rule, seat, by, gold + by)


def limit_health(play: Play, player: Player) -> int:
    """Rule health.limit: Health falls with its limit, before it can take any wound. Returns what is left."""
    full = full_health(play.state, player)
    if player.health <= full:
        return player.health
    play.emit(events.HealthChanged, Rule.HEALTH_LIMIT, player.seat, full - player.health, full)
    return full


def hurt(play: Play, seat: Seat, n: int, rule: Rule) -> None:
    """Health stops at 0. Death is the caller's to check, once it has done all that it does."""
    health = limit_health(play, play.state.player(seat))
    if n := min(n, health):
        happen(play, "hurt", (seat,), play.emit(events.HealthChanged, rule, seat, -n, health - n))


def heal(play: Play, seat: Seat, n: int, rule: Rule) -> None:
    player = play.state.player(seat)
    n = min(n, full_health(play.state, player) - player.health)
    if n > 0 and not player.doomed:
        happen(play, "heal", (seat,), play.emit(events.HealthChanged, rule, seat, n, player.health + n))


def lose_levels(play: Play, seat: Seat, n: int, rule: Rule) -> None:
    level = play.state.player(seat).level
    if lost := min(n, level - 1):
        play.emit(events.LevelChanged, rule, seat, -lost, level - lost)
    if lost < n:
        play.emit(events.NothingHappened, Rule.LEVEL_RANGE, "level_limit", seat)


def gain_levels(play: Play, seat: Seat, n: int, rule: Rule, *, by_kill: bool = False) -> None:
    """Only a kill gives level 10, and nothing gives more."""
    level = play.state.player(seat).level
    top = TOP_LEVEL if by_kill else max(level, TOP_LEVEL - 1)
    if gained := min(n, top - level):
        happen(play, "level-up", (seat,), play.emit(events.LevelChanged, rule, seat, gained, level + gained))
    if gained < n:
        play.emit(
            events.NothingHappened, Rule.LEVEL_RANGE if by_kill else Rule.LEVEL_TEN, "level_limit", seat
        )


def draw(play: Play, seat: Seat, deck: HandDeck, rule: Rule, n: int = 1, *, loot: bool = False) -> None:
    for _ in range(n):
        if not (drawn := draw_from(play, deck, rule, seat)):
            play.emit(events.NothingHappened, Rule.CARDS_RESHUFFLE, "no_card", seat)
            return
        card, given = drawn
        if not play.state.pack.triggered or rule in _DEALT or not shows(play, seat, deck, card, given):
            play.emit(events.CardDrawn, rule, seat, deck, card, given, loot)


def check_move_left(state: State, player: Player, cost: int = 1) -> Refusal | None:
    """Rule turn.moves."""
    if (left := moves_left(state, player)) >= cost:
        return None
    if left:
        return refusal(Rule.TURN_MOVES, "refusal.costs-more-move", cost=cost, left=left)
    return refusal(Rule.TURN_MOVES, "refusal.no-move")


def spend_move(play: Play, rule: Rule, n: int = 1) -> None:
    play.emit(events.MoveSpent, rule, play.state.turn.active, n)
