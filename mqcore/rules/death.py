"""Dying, and coming back."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.rule import Rule
from mqcore.model.steps import Appear, Cause, CheckDeaths
from mqcore.model.words import ENTRANCE, Seat
from mqcore.rules.applicable import option_and_source
from mqcore.rules.engine.dice import known
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import full_health
from mqcore.rules.munchkins import change_gold, draw, lose_levels
from mqcore.rules.presence import leave_fight
from mqcore.rules.triggers import trigger_steps

CARDS_ON_RETURN = 2
WOUNDS = (events.HealthChanged, events.MunchkinDoomed)


def check_deaths(play: Play, step: CheckDeaths) -> None:
    """Rule death.all: deaths are simultaneous, and are counted before anyone returns."""
    dying = [player.seat for player in play.state.players if not (player.health or player.seat in step.dead)]
    if not dying and not step.dead:
        return
    deaths = dict.fromkeys(step.dead, step.cause.seq)
    for seat in dying:
        with play.because(_last_wound(play, seat)):
            deaths[seat] = play.emit(events.MunchkinDied, Rule.DEATH_HEALTH, seat)
    if len(deaths) == len(play.state.seats):
        with play.because(play.seq):
            play.emit(events.GameEnded, Rule.DEATH_ALL, ())
    elif triggers := trigger_steps(play.state, "death", dying, play.seq):
        play.then(*triggers, CheckDeaths(step.rule, Cause(play.seq), tuple(deaths)))
    else:
        for seat, death in deaths.items():
            with play.because(death):
                _come_back(play, seat)


def _last_wound(play: Play, seat: Seat) -> int:
    """What a death follows from. If a choice came between, that is the card, round or roll as a whole."""
    for event in reversed(play.events):
        if isinstance(event, WOUNDS) and event.seat == seat:
            return event.seq
    return play.cause.seq


def _come_back(play: Play, seat: Seat) -> None:
    """Rule death.return. Race and class stay; all else goes."""
    rule, state = Rule.DEATH_RETURN, play.state
    player = state.player(seat)
    gold, by = option_and_source(state, player, "death_gold")
    leave_fight(play, seat, rule)
    kept = state.identities(player, "race") + state.identities(player, "class")
    if lost := tuple(card for card in player.table if card not in kept):
        play.emit(events.CardsDiscarded, rule, seat, "table", lost)
    if player.spares:
        play.emit(events.CardsDiscarded, rule, seat, "spares", player.spares)
    if player.belt:
        play.emit(events.CardsDiscarded, rule, seat, "belt", player.belt)
    if known(player.hand):
        play.emit(events.CardsDiscarded, rule, seat, "hand", player.hand)
    change_gold(play, seat, -player.gold, rule)
    lose_levels(play, seat, 1, rule)
    returned = replace(play.state.player(seat), at=ENTRANCE)
    play.emit(events.MunchkinReturned, rule, seat, ENTRANCE, full_health(play.state, returned))
    with play.because(play.cause.seq, by):
        change_gold(play, seat, gold, Rule.DEATH_GOLD)
    draw(play, seat, "ability", rule, CARDS_ON_RETURN)
    draw(play, seat, "treasure", rule, CARDS_ON_RETURN)
    if seat == state.turn.active and not state.turn.ended:
        # An explorer whom the room killed meets no monster there.
        play.agenda[:] = [step for step in play.agenda if not isinstance(step, Appear)]
        play.emit(events.TurnEnded, rule, seat)
