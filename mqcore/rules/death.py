"""Dying, and coming back."""

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.rule import Rule
from mqcore.model.steps import Appear, Befall, Cause, CheckDeaths
from mqcore.model.words import ENTRANCE, Seat
from mqcore.rules.applicable import option, option_and_source
from mqcore.rules.boss import is_due
from mqcore.rules.engine.dice import known
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import full_health
from mqcore.rules.munchkins import change_gold, draw, lose_levels
from mqcore.rules.presence import leave_fight
from mqcore.rules.triggers import trigger_steps

WOUNDS = (events.HealthChanged, events.MunchkinDoomed)


def check_deaths(play: Play, step: CheckDeaths) -> None:
    """Rule death.all: deaths are simultaneous, and are counted before anyone returns."""
    dying = [player.seat for player in play.state.players if not (player.health or player.seat in step.dead)]
    if not dying and not step.dead:
        return
    if "dying" in play.state.pack.awaited and (
        unwarned := [seat for seat in dying if seat not in step.warned]
    ):
        play.then(replace(step, warned=(*step.warned, *unwarned)))
        for seat in reversed(unwarned):
            cause = _last_wound(play, seat)
            befall = Befall(Rule.CARDS_ANSWER, Cause(cause), "dying", seat, "", seat)
            play.then(*trigger_steps(play.state, "dying", (seat,), cause), befall)
        return
    deaths = dict.fromkeys(step.dead, step.cause.seq)
    for seat in dying:
        with play.because(_last_wound(play, seat)):
            deaths[seat] = play.emit(events.MunchkinDied, Rule.DEATH_HEALTH, seat)
    if len(deaths) == len(play.state.seats) and play.options.death_all:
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
    """Rule death.return. Race and class always stay. Options are read before any card goes."""
    rule, state, options = Rule.DEATH_RETURN, play.state, play.options
    player = state.player(seat)
    gold, by = option_and_source(state, player, "death_gold")
    leave_fight(play, seat, rule)
    if option(state, player, "death_table") == "lost":
        kept = state.identities(player, "race") + state.identities(player, "class")
        for holding in ("table", "spares", "belt"):
            if lost := tuple(card for card in player.cards_in(holding) if card not in kept):
                play.emit(events.CardsDiscarded, rule, seat, holding, lost)
    if option(state, player, "death_hand") == "lost" and known(player.hand):
        play.emit(events.CardsDiscarded, rule, seat, "hand", player.hand)
    if option(state, player, "death_purse") == "lost":
        change_gold(play, seat, -player.gold, rule)
    lose_levels(play, seat, option(state, player, "death_levels"), rule)
    returned = replace(
        play.state.player(seat), at=ENTRANCE if options.death_room == "entrance" else player.at
    )
    play.emit(events.MunchkinReturned, rule, seat, returned.at, full_health(play.state, returned))
    with play.because(play.cause.seq, by):
        change_gold(play, seat, gold, Rule.DEATH_GOLD)
    draw(play, seat, "ability", rule, options.death_abilities)
    draw(play, seat, "treasure", rule, options.death_treasures)
    if seat == state.turn.active and not state.turn.ended:
        # An explorer whom the room killed meets no monster there.
        play.agenda[:] = [step for step in play.agenda if not isinstance(step, Appear)]
        # Otherwise they could fight and die without end.
        if options.death_turn == "ends" or play.state.monsters_in(returned.at) or is_due(play.state):
            play.emit(events.TurnEnded, rule, seat)
