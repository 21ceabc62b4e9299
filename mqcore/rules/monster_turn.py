"""The monster turn that follows every player's turn, with the house rule that refills the map."""

from mqcore.model import events
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.steps import Appear, Cause, Refill, Roam
from mqcore.model.words import ENTRANCE, Seat
from mqcore.rules.engine.dice import can_draw
from mqcore.rules.engine.play import Play
from mqcore.rules.monsters import roll_monster_die
from mqcore.rules.roaming import ways
from mqcore.rules.turns import start_turn


def begin(play: Play) -> None:
    """The refill comes before the die, so that the new monster moves too."""
    play.then(Roam(Rule.ROAM_FOLLOW, play.cause))
    if play.options.roam_refill and len(play.state.monsters) < len(play.state.seats):
        play.then(Refill(Rule.ROAM_REFILL, play.cause))


def refill(play: Play, step: Refill) -> None:
    # The card may yet be named in the brackets of the answer, so a scenario's reserve counts here.
    if not can_draw(play.state, "monster", play.state.piles.monster.reserve):
        return
    if room := play.choose(_poorest(play.state), "refill", _empty_rooms(play.state)):
        play.then(Appear(step.rule, play.cause, room))


def _poorest(state: State) -> Seat:
    """The player with the fewest cards. A tie goes to the first, counting from the active player."""
    players = map(state.player, state.seats_from(state.turn.active))
    return min(players, key=lambda player: len(player.cards)).seat


def _empty_rooms(state: State) -> list[str]:
    taken = {ENTRANCE, *(each.at for each in state.players), *(each.at for each in state.monsters)}
    return sorted(room.id for room in state.dungeon.rooms if room.id not in taken)


def roam(play: Play, step: Roam) -> None:
    colour, rolled = (step.colour, step.cause.seq) if step.colour else roll_monster_die(play, step.rule)
    if play.due:  # The die has brought a card that acts as it is drawn.
        play.then(Roam(step.rule, Cause(rolled), colour))
        return
    with play.because(rolled):
        for monster, (hops, halt, rule) in zip(play.state.monsters, ways(play.state, colour), strict=True):
            play.emit(events.MonsterRoamed, rule, monster.id, monster.at, hops, halt)
    start_turn(play, play.state.seats_from(play.state.turn.active)[1])
