"""A game as it stands, in rows: itself, its players, turns, fights and events. They hold no undone play."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, cast

from msgspec import Struct

from mqcore.game.arguments import check_playing
from mqcore.model import events as ev
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.storage.history import History


class TurnRow(Struct):
    """A turn with its monster turn. The level, Health and gold are its player's, as it ends."""

    turn: int
    seq: int
    last_seq: int
    seat: Seat
    name: str | None
    actions: int = 0
    fights: int = 0
    deaths: int = 0
    level: int = 0
    health: int = 0
    gold: int = 0
    finished: bool = False
    shared: bool = False


class FightRow(Struct):
    """The seat, name and level are of whoever began it, and the totals are of its last round."""

    fight: int
    turn: int
    seq: int
    last_seq: int
    seat: Seat
    name: str | None
    level: int
    room: str
    monsters: tuple[str, ...] = ()
    boss: bool = False
    helpers: tuple[Seat, ...] = ()
    rounds: int = 0
    munchkin_total: int | None = None
    monster_total: int | None = None
    kills: int = 0
    deaths: int = 0
    outcome: Literal["won", "no_monster", "no_munchkin", "game_ended", "unfinished"] = "unfinished"
    shared: bool = False


class Placed(NamedTuple):
    """An event with its turn, and with the number of its fight and whose that then was."""

    event: ev.Event
    turn: int
    fight: int
    fighter: Seat | None


class Tables:
    """One pass over a log gathers them."""

    def __init__(self, log: History, viewer: str | None = None) -> None:
        self.turns: list[TurnRow] = []
        self.fights: list[FightRow] = []
        self.events: list[Placed] = []
        self.deaths = Counter[str]()
        self.branched: ev.Branched | None = None
        """The last such event. All before it came from another log."""
        self._fight: FightRow | None = None
        self._fighter: Seat | None = None
        log.freeze()
        undos, standing = log.undos(), None
        for event, self.end in log.states():
            if not undos.go_back_past(event.seq):
                standing = self.end
            elif undos.of(event) is not None:
                continue
            # A definition or a branch outlasts an undo, but the turn and the fight that it came in do not.
            assert standing is not None
            self._add(event, standing)
        check_playing(self.end, viewer)
        for turn in self.turns:
            turn.finished = self.end.over or turn is not self.turns[-1]
            turn.shared = self.is_shared(turn.last_seq)
        for fight in self.fights:
            fight.shared = self.is_shared(fight.last_seq)

    @property
    def start(self) -> ev.GameStarted:
        return cast(ev.GameStarted, self.events[0].event)

    def is_shared(self, seq: int) -> bool:
        return self.branched is not None and seq < self.branched.seq

    def _add(self, event: ev.Event, state: State) -> None:
        if type(event) is ev.TurnStarted or (type(event) is ev.GameStarted and event.position):
            seat = state.turn.active
            self.turns.append(TurnRow(state.turn.number, event.seq, event.seq, seat, state.name(seat)))
        elif type(event) is ev.FightStarted:
            seat, room = event.seat, state.pack.original(event.room)
            where = (len(self.fights) + 1, state.turn.number, event.seq, event.seq)
            self._fight = FightRow(*where, seat, state.name(seat), state.player(seat).level, room)
            self.fights.append(self._fight)
        elif type(event) is ev.MunchkinDied:
            self.deaths[event.seat] += 1
        elif type(event) is ev.Branched:
            self.branched = event
        if state.fight:
            self._fighter = state.fight.fighter
        if self.turns:
            _count_in_turn(self.turns[-1], event, state)
        if fight := self._fight:
            _count_in_fight(fight, event, state)
            self._fight = fight if state.fight else None
        self.events.append(Placed(event, state.turn.number, fight.fight if fight else 0, self._fighter))


def _count_in_turn(turn: TurnRow, event: ev.Event, state: State) -> None:
    kind, player = type(event), state.player(turn.seat)
    turn.last_seq, turn.level, turn.health, turn.gold = event.seq, player.level, player.health, player.gold
    turn.actions += kind is ev.Acted
    turn.fights += kind is ev.FightStarted
    turn.deaths += kind is ev.MunchkinDied


def _count_in_fight(fight: FightRow, event: ev.Event, state: State) -> None:
    fight.last_seq = event.seq
    match event:
        case ev.FightStarted():
            _join(fight, event.monsters, state)
        case ev.MonsterJoined():
            _join(fight, [event.monster], state)
        case ev.HelperJoined() if event.seat not in fight.helpers:
            fight.helpers += (event.seat,)
        case ev.RoundResolved():
            fight.rounds += 1
            fight.munchkin_total, fight.monster_total = event.munchkin_total, event.monster_total
        case ev.MonsterKilled():
            fight.kills += 1
        case ev.MunchkinDied():
            fight.deaths += 1
        case ev.FightEnded():
            fight.outcome = event.outcome
        case ev.GameEnded():
            fight.outcome = "game_ended"


def _join(fight: FightRow, monsters: Iterable[str], state: State) -> None:
    for monster in filter(None, map(state.monster, monsters)):
        fight.monsters += (state.pack.original(monster.id),)
        fight.boss |= monster.boss
