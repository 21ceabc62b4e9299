"""Searching a room, and taking what lies on its floor."""

from mqcore.model import events
from mqcore.model.actions import Search, Take
from mqcore.model.errors import Refusal, refusal
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.steps import Appear, SearchRoom
from mqcore.model.words import ENTRANCE, Marker
from mqcore.rules.applicable import option
from mqcore.rules.casting import cast, is_awaited
from mqcore.rules.effects.chains import then_check_deaths
from mqcore.rules.engine.dice import roll_die
from mqcore.rules.engine.play import Play
from mqcore.rules.modifiers import modifier_terms
from mqcore.rules.munchkins import change_gold, check_move_left, draw, spend_move
from mqcore.rules.presence import check_no_monster
from mqcore.rules.triggers import trigger_steps


def check_search(state: State, player: Player, action: Search) -> Refusal | None:
    if player.at == ENTRANCE:
        return refusal(Rule.SETUP_START, "refusal.entrance")
    if objection := check_no_monster(state, player, Rule.SEARCH_ROLL):
        return objection
    if state.dungeon.room[player.at].looted and state.options.search_looted == "never":
        return refusal(Rule.SEARCH_LOOTED, "refusal.looted", room=player.at)
    if state.turn.searched.count(player.at) >= (times := option(state, player, "search_times")):
        if times == 1:
            return refusal(Rule.SEARCH_ONCE, "refusal.searched", room=player.at)
        return refusal(Rule.SEARCH_TIMES, "refusal.searches-spent", room=player.at, most=times)
    return check_move_left(state, player, option(state, player, "search_cost"))


def search(play: Play, action: Search) -> None:
    spend_move(play, Rule.SEARCH_ROLL, option(play.state, play.active, "search_cost"))
    step = SearchRoom(Rule.SEARCH_ROLL, play.cause, action.seat, play.active.at)
    if is_awaited(play, "search-roll", action.seat):
        cast(play, "search-roll", action.seat, step)
    else:
        search_room(play, step)


def search_room(play: Play, step: SearchRoom) -> None:
    seat, room = step.seat, step.room
    die, given = (
        (step.die, False) if step.die else roll_die(play, "search", play.state.ticks.search, who=seat)
    )
    terms = tuple(modifier_terms(play.state, play.state.player(seat), "search"))
    total = die + sum(term.n for term in terms)
    table = play.state.pack.search_table
    row = min(max(total, 1), len(table))
    find = table[row - 1]
    searched = play.emit(
        events.RoomSearched, Rule.SEARCH_ROLL, seat, room, die, terms, total, row, given, bool(step.die)
    )
    with play.because(searched):
        change_gold(play, seat, find.gold, Rule.SEARCH_TABLE)
        draw(play, seat, "treasure", Rule.SEARCH_TABLE, find.treasures)
        _mark(play, room, find.marker)
        if triggers := trigger_steps(play.state, "search", (seat,), searched):
            then_check_deaths(play, triggers)
        if find.monster:
            play.then(Appear(Rule.SEARCH_TABLE, play.cause, room))


def _mark(play: Play, room: str, marker: Marker) -> None:
    ransacked = play.state.dungeon.room[room].ransacked
    if marker == "looted":
        play.emit(events.RoomMarked, Rule.SEARCH_TABLE, room, marker, ransacked)
    elif marker == "ransacked":
        emptied = ransacked + 1 >= play.options.search_ransacked or play.state.dungeon.room[room].looted
        play.emit(
            events.RoomMarked, Rule.SEARCH_RANSACKED, room, "looted" if emptied else marker, ransacked + 1
        )


def check_take(state: State, player: Player, action: Take) -> Refusal | None:
    if not state.dungeon.room[player.at].floor:
        return refusal(Rule.TURN_FLOOR, "refusal.bare-floor", room=player.at)
    return check_move_left(state, player)


def take(play: Play, action: Take) -> None:
    room = play.state.dungeon.room[play.active.at]
    spend_move(play, Rule.TURN_FLOOR)
    play.emit(events.FloorTaken, Rule.TURN_FLOOR, action.seat, room.id, room.floor)
