"""One action of a game, tried again under each ruleset from what an onlooker knows.

Everything here is worked out from the public view, so no result can tell of a hand, a deck or the seed.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import takewhile
from typing import Final, Literal, NamedTuple

from msgspec.structs import replace

from mqcore.history.story import Moment, seen_by, unfold
from mqcore.model import events as ev
from mqcore.model.errors import BadInput, Refused
from mqcore.model.options import RULESETS, Options
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import HIDDEN
from mqcore.notation.options import with_option
from mqcore.rules.engine.recorded_chance import chance_in
from mqcore.scenario import stand_ins
from mqcore.storage.log.reader import Log
from mqcore.views.state import view
from mqcore.whatif import compare_events
from mqcore.whatif.deciding_again import chance_by_purpose, redecide_alike

MOST_ACTIONS: Final = 20
"""Of one round, from its roll."""

Need = Literal["die", "colour", "card", "hand"]
"""What the table has not seen."""


class Hearing(Value, frozen=True, gc=True):
    """What comes of the action under one ruleset."""

    ruleset: str
    options: Options
    moments: tuple[Moment, ...]
    stop: Refused | Need | None = None

    def agrees_with(self, other: "Hearing") -> bool:
        stops = [each.reason if isinstance(each, Refused) else each for each in (self.stop, other.stop)]
        same = _common(self.moments, other.moments)
        return stops[0] == stops[1] and len(self.moments) == same == len(other.moments)


class Retrial(Value, frozen=True, gc=True):
    hearings: tuple[Hearing, ...]
    """The first is what did happen."""
    deciding: tuple[Rule, ...]
    """The options that make a difference, each by itself."""

    def factions(self) -> list[list[Hearing]]:
        """The hearings that agree. The first are those under which it goes as it did."""
        found: list[list[Hearing]] = []
        for hearing in self.hearings:
            if alike := next((each for each in found if each[0].agrees_with(hearing)), None):
                alike.append(hearing)
            else:
                found.append([hearing])
        return found


class _Stretch(NamedTuple):
    before: State
    groups: list[list[Moment]]


def retry(log: Log, seq: int) -> Retrial:
    """The action that event `seq` belongs to. A round is tried as a whole, from its roll to its result."""
    stretch = _stretch(log, seq)
    before = stretch.before
    played = Hearing(
        before.ruleset, before.options, tuple(each for group in stretch.groups for each in group)
    )
    own = _hear(stretch, played.ruleset, played.options)
    # Past where the game's own rules fail to give what did happen, a card in a hand has had a say.
    sure = None if own.agrees_with(played) else _common(own.moments, played.moments)

    def hear(ruleset: str, options: Options) -> Hearing:
        hearing = _hear(stretch, ruleset, options)
        if sure is None or _common(hearing.moments, played.moments) < sure:
            return hearing
        return replace(hearing, moments=hearing.moments[: max(sure, 1)], stop="hand")

    others = [hear(name, _with_house_rules(name, before)) for name in RULESETS if name != played.ruleset]
    usual, mine = hear(played.ruleset, played.options), played.options.by_rule()
    differing = {
        (name, value): None
        for other in others
        if not other.agrees_with(usual)
        for name, value in other.options.by_rule().items()
        if value != mine[name]
    }
    deciding = (
        Rule(name)
        for name, value in differing
        if not hear(played.ruleset, with_option(played.options, name, value)).agrees_with(usual)
    )
    return Retrial((played, *others), tuple(deciding))


def _with_house_rules(ruleset: str, state: State) -> Options:
    options = RULESETS[ruleset]
    for name, value in state.options.unlike(state.ruleset).items():
        options = with_option(options, name, value)
    return options


def _stretch(log: Log, seq: int) -> _Stretch:
    state = start = None
    groups: list[tuple[ev.Event, ...]] = []
    for group in log.groups():
        goes_on = isinstance(group.head, ev.Acted) and _dice_lie(state) and 0 < len(groups) < MOST_ACTIONS
        if not (goes_on and isinstance(groups[0][0], ev.Acted)):
            if group.head.seq > seq:
                break
            start, groups = state, []
        groups.append(group.events)
        state = log.fold(state, group)
    if start is None or not isinstance(groups[0][0], ev.Acted) or groups[-1][-1].seq < seq:
        raise BadInput("dispute.no-action", seq=seq)
    stretch = _Stretch(view(start, "public"), [])
    for events in groups:
        moments = list(unfold(start, events))
        # At a real table, that an unknown card gets its name is no part of what the rules do.
        ruled = (moment for moment in moments if not isinstance(moment.event, ev.CardIdentified))
        stretch.groups.append([seen_by(*moment, "public") for moment in ruled])
        start = moments[-1].state
    return stretch


def _dice_lie(state: State | None) -> bool:
    return bool(state and state.fight and state.fight.throws is not None)


def _hear(stretch: _Stretch, ruleset: str, options: Options) -> Hearing:
    state = replace(stand_ins.playable(stretch.before), ruleset=ruleset, options=options)
    moments: list[Moment] = []
    for group in stretch.groups:
        head, shown = group[0].event, _shown([event for event, _ in group])
        assert isinstance(head, ev.Head)
        state = stand_ins.ready_for(shown, state)
        try:
            decision = redecide_alike(state, stand_ins.put_in(head), shown)
        except Refused as refused:
            return Hearing(ruleset, options, (*moments, group[0]), refused.with_traceback(None))
        seen = [seen_by(*moment, "public") for moment in unfold(state, decision.events)]
        seen = [group[0], *(Moment(stand_ins.taken_out(event), after) for event, after in seen[1:])]
        known = _known([event for event, _ in seen], shown)
        moments += seen[:known]
        if known < len(seen):
            return Hearing(ruleset, options, tuple(moments), _need(seen[known].event))
        state = decision.state
    return Hearing(ruleset, options, tuple(moments))


def _shown(events: Sequence[ev.Event]) -> list[ev.Event]:
    """All but what was drawn face down, for which any stand-in will do."""
    return [event for event in events if HIDDEN not in chance_in(event)]


def _known(events: Sequence[ev.Event], shown: Sequence[ev.Event]) -> int:
    """How many of the events need no chance but what was shown, each for the purpose that it had."""
    allowed = chance_by_purpose(shown).items()

    def needs_more(count: int) -> bool:
        return not chance_by_purpose(_shown(events[: count + 1])).items() <= allowed

    return bisect_left(range(len(events)), True, key=needs_more)


def _need(event: ev.Event) -> Need:
    if isinstance(event, ev.MonsterDieRolled):
        return "colour"
    return "die" if any(isinstance(value, int) for value in chance_in(event)) else "card"


def _common(ours: Sequence[Moment], theirs: Sequence[Moment]) -> int:
    """How many events both begin with."""
    alike = (
        compare_events.facts(one.event) == compare_events.facts(other.event)
        for one, other in zip(ours, theirs, strict=False)
    )
    return len(list(takewhile(bool, alike)))
