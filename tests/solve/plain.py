"""The best chance of a goal, by trying everything. It shares nothing with `solve` but the rules."""

from collections import Counter
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.choices import ANSWERING, Pick, Plea, Sharing
from mqcore.model.state import Ticks, whereabouts
from mqcore.model.words import DECKS, DRAWN, NONE
from mqcore.notation.conditions import parse_condition
from mqcore.rules.effects.picking import turns_on_drawn_card
from mqcore.rules.engine.chance import Answers
from mqcore.rules.engine.decide import advance
from mqcore.rules.engine.legal import legal_actions

OUTFITTING = (act.Equip, act.Unequip, act.Stow, act.Unstow)
FREE = (act.PlayCard, act.UsePower, act.UseCard, *OUTFITTING)
ANNOUNCED = (act.Roll, act.Resolve, act.Flee, act.End)


class GaveUp(Exception):
    """There is too much to try, a cycle runs through chance, or the answer turns on an unknown card."""


class _Cycle(GaveUp):
    pass


def odds(need, state):
    """Each value with its weight. Face-down cards are all one, but for those with a `drawn` trigger."""
    if need.kind not in DRAWN:
        return need.odds()
    pile = state.pile(need.kind)
    named = Counter(card for card in need.among if card in state.pack.triggered.get("drawn", ()))
    unknown = len(need.among) - named.total() - (pile.unseen if pile.drawable else 0)
    return +Counter({**named, DRAWN[need.kind]: unknown})


class _Fork(Exception):
    pass


class _Listed(Answers):
    """Gives these values in order, and then stops the action to say what could come next."""

    def __init__(self, values, ends_with_turn):
        self.values, self.ends_with_turn = values, ends_with_turn

    def begin(self):
        super().begin()
        self.left = list(self.values)

    def answer(self, need, state):
        if not self.left:
            raise _Fork(odds(need, state))
        return self.left.pop(0)


def ways(state, action, values=(), ends_with_turn=True):
    """Each way that the action's chance could fall, value by value: its chance, and what is decided."""
    if len(values) > 50:
        raise GaveUp("a chain of chance with no end in sight")
    try:
        decision = advance(state, action, _Listed(values, ends_with_turn))
    except _Fork as fork:
        weights = fork.args[0]
    else:
        yield Fraction(1), decision
        return
    for value, weight in weights.items():
        for chance, decision in ways(state, action, (*values, value), ends_with_turn):
            yield chance * Fraction(weight, weights.total()), decision


class Past(NamedTuple):
    """What has happened on the way, and cannot be read from the state."""

    won: bool = False
    died: bool = False
    fight_over: bool = False
    round_over: bool = False
    drawn: frozenset[str] = frozenset()

    def after(self, before, events, seat, until="fight"):
        past, is_in = self, bool(before.fight) and seat in before.fight.munchkins
        for event in events:
            match event:
                case ev.FightStarted() | ev.HelperJoined() if event.seat == seat:
                    is_in = True
                case ev.FightLeft() if event.who == seat:
                    past, is_in = past._replace(fight_over=True), False
                case ev.FightEnded():
                    counts = is_in and (until == "turn" or not past.fight_over)
                    won = past.won or (counts and event.outcome == "won")
                    past, is_in = past._replace(won=won, fight_over=True), False
                case ev.RoundResolved() | ev.FleeRolled() | ev.FleeDecided():
                    past = past._replace(round_over=True)
                case ev.MunchkinDied() if event.seat == seat:
                    past = past._replace(died=True)
                case ev.CardDrawn() if event.card not in DRAWN.values():
                    past = past._replace(drawn=past.drawn | {event.card})
        return past


class Search:
    """`limit` is a count of the ways decided and the positions weighed, past which it gives up."""

    def __init__(self, state, seat, goal="win", until=None, allies=(), rivals=(), limit=20_000):
        self.seat, self.goal, self.limit = seat, goal, limit
        self.until = until or ("fight" if state.fight else "turn")
        self.friends, self.playing = {seat, *allies}, {seat, *allies, *rivals}
        self.condition = None if goal in ("win", "survive") else parse_condition(goal, state)
        self.known = {card for card, place in whereabouts(state) if place.kind not in ("deck", "reserve")}
        self.work, self.start = 0, (bare(replace(state, is_scenario=True)), Past())
        self._values, self._followers, self._offers, self._watched = {}, {}, {}, OUTFITTING

    def chance(self):
        return self.value(self.start)

    def value(self, position):
        return self._or_give_up(self._value, position, frozenset())

    def first_actions(self):
        """The chance after each action of the seat that is waited on, before which only rivals step in."""
        return self._or_give_up(self._options, self.start, frozenset([self.start]), self.friends)

    def _or_give_up(self, search, *arguments):
        """To watch every free action for repeats keeps their orders apart, so that waits for a cycle."""
        try:
            return search(*arguments)
        except RecursionError:
            raise GaveUp("too deep") from None
        except _Cycle:
            if self._watched is not OUTFITTING:
                raise
        self._values, self._watched = {}, (*FREE, act.Choose)
        return self._or_give_up(search, *arguments)

    def result(self, state, past):
        """1 or 0 once the goal is read, and None until then."""
        if self.goal == "win" and past.won:
            return Fraction(1)
        if past.died and self.goal != "win":
            return Fraction(0)
        if state.choice and not isinstance(state.choice, Sharing) and not state.over:
            return None
        if not (
            state.over
            or past.died
            or (state.turn.ended and not state.fight)
            or (self.until != "turn" and past.fight_over)
            or (self.until == "round" and past.round_over and not (state.fight and state.fight.must_flee))
        ):
            return None
        return Fraction(self.condition.holds(state) if self.condition else self.goal == "survive")

    def _value(self, position, seen):
        """`seen` holds the positions of the present run of free actions. The value of a repeat is None."""
        if position in seen:
            return None
        if (key := (position, seen)) not in self._values:
            self.count()
            self._values[key] = GaveUp
            if (value := self.result(*position)) is None:
                value = self._best(position[0].waiting, self._options(position, seen | {position}).values())
            self._values[key] = value
        if self._values[key] is GaveUp:
            raise _Cycle("a cycle through chance")
        return self._values[key]

    def _best(self, seat, values):
        pick = max if seat in self.friends else min
        return pick([value for value in values if value is not None], default=None)

    def _options(self, position, seen, passing=()):
        state = position[0]
        if turns_on_drawn_card(state):
            raise GaveUp("an unknown card")
        options = {}
        for action in self.offers(position, state.waiting):
            take = partial(self._announce, passing=passing) if isinstance(action, ANNOUNCED) else self._take
            if (value := take(position, action, seen)) is not None:
                options[action] = value
        return options

    def _announce(self, position, action, seen, passing=()):
        """The other seats are asked in turn, so the last to be asked is weighed first."""
        state, value = position[0], self._take(position, action, seen)
        for seat in reversed(state.seats_from(action.seat)[1:]):
            values = [value]
            for step_in in self.offers(position, seat) if seat in self.playing - {*passing} else ():
                if isinstance(step_in, FREE):
                    values.append(self._take(position, step_in, seen))
                elif action.seat == state.waiting:
                    values.append(self._announce(position, step_in, seen))
            value = self._best(seat, values)
        return value

    def _take(self, position, action, seen):
        if (position, action) not in self._followers:
            followers = Counter()
            for chance, decision in ways(position[0], action):
                self.count()
                followers[self.after(position, decision)] += chance
            self._followers[position, action] = followers
        followers = self._followers[position, action]
        if len(followers) == 1 and isinstance(action, self._watched):
            return self._value(next(iter(followers)), seen)
        values = [(chance, self._value(after, frozenset())) for after, chance in followers.items()]
        return sum(chance * value for chance, value in values)

    def after(self, position, decision):
        state, past = position
        return bare(decision.state), past.after(state, decision.events, self.seat, self.until)

    def offers(self, position, seat):
        """What the seat may do here."""
        if (position, seat) not in self._offers:
            state, past = position
            legal = [action for action in legal_actions(state, seat) if self._is_open(action, past)]
            self._offers[position, seat] = legal if seat in self.playing else _of_bystander(state, legal)
        return self._offers[position, seat]

    def _is_open(self, action, past):
        if isinstance(action, act.Ask):
            return not (action.treasures or action.gold)
        card = getattr(action, "card", None) if isinstance(action, FREE) else getattr(action, "answer", None)
        if card in past.drawn and (card in self.known or isinstance(action, act.Choose)):
            raise GaveUp("a card that may be the one that was drawn")
        return card not in past.drawn

    def count(self):
        self.work += 1
        if self.work > self.limit:
            raise GaveUp("too much work")


def _of_bystander(state, legal):
    if isinstance(state.choice, Plea):
        return [action for action in legal if isinstance(action, act.Decline)]
    if isinstance(state.choice, Pick) and state.choice.about in ANSWERING:
        return [action for action in legal if action.answer == NONE]
    if state.fight and not state.choice:
        wanted = act.Flee if state.fight.must_flee else (act.Roll, act.Resolve)
        return [action for action in legal if isinstance(action, wanted)]
    return [action for action in legal if not isinstance(action, FREE)]


def bare(state):
    """Without the counts of events and of chance. The steps of an open choice refer to `seq`, so it stays."""
    piles = replace(state.piles, **{deck: replace(state.pile(deck), ticks=0) for deck in DECKS})
    return replace(state, seq=state.seq if state.choice else 0, ticks=Ticks(), piles=piles)
