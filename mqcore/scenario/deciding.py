"""Which of all that a script brought about is its answer."""

from collections.abc import Iterator, Sequence
from typing import Final

from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.rule import Rule
from mqcore.model.words import AS_UNKNOWN, DECKS
from mqcore.reducers.groups import Moment
from mqcore.rules.engine.recorded_chance import falls
from mqcore.scenario.verdict import CheckedRefusal, Played, Stopped, Verdict

_TRIES: Final = (ev.RoundResolved, ev.FleeRolled, ev.FleeDecided, ev.PowerRolled, ev.RoomSearched)
"""What is tried, and may or may not come off."""
_ENDS: Final = (ev.MunchkinDied, ev.GameEnded, ev.LoopEnded, ev.Cancelled, ev.MonsterEluded)
_BOOKKEEPING: Final = (
    ev.TurnStarted, ev.TurnEnded, ev.MoveSpent, ev.ChoiceClosed, ev.FightEnded, ev.FightLeft, ev.CardPlayed,
    ev.ItemUsed, ev.CardUsed, ev.ConditionChecked, ev.DeckReshuffled, ev.DieKept,
)  # fmt: skip
_ON_THE_WAY: Final = (ev.MunchkinMoved, ev.HelperJoined)
_PLAIN: Final = (act.Roll, act.Resolve, act.RollAndResolve, act.End)
"""Actions whose consequences say all that they would."""


def refusal_in_dispute(verdict: Verdict) -> Stopped | None:
    """The one that stopped the script, or else the last whose rule a line names, or else the last."""
    found: list[Stopped] = []
    named: list[Stopped] = []
    for step in verdict.steps:
        if isinstance(step, Stopped):
            found.append(step)
        elif isinstance(step, CheckedRefusal) and step.actual and step.line.body:
            named += found[-1:]
    return verdict.stop or next(reversed(named or found), None)


def allowed_in_dispute(verdict: Verdict) -> list[tuple[Played, Rule | None]]:
    """The actions that were allowed though a line expects their refusal, under this ruleset or another.

    With each comes the rule that the line names, if it does.
    """
    played = {step.line: step for step in verdict.steps if isinstance(step, Played)}
    failed = {check.line for check in verdict.checks if isinstance(check, CheckedRefusal) and not check.held}
    found: list[tuple[Played, Rule | None]] = []
    action = None
    for line in verdict.scenario.script:
        if line.kind in ("action", "set"):
            action = played.get(line)
        elif (
            line.kind == "refused" and action and (line in failed or not line.applies_under(verdict.ruleset))
        ):
            found.append((action, Rule(line.body) if line.body else None))
    return found


def first_unsure(verdict: Verdict) -> int | None:
    """The `seq` from which the events are only one of the ways that it could go."""
    if not verdict.is_open:
        return None
    for event in verdict.opening.events:
        if any(fall.value in verdict.unnamed for fall in falls(event)):
            return event.seq
    for step in verdict.steps:
        for event in step.events if isinstance(step, Played) else ():
            assert isinstance(step, Played)
            for fall in falls(event):
                # One unknown card is as good as another, unless some draw would have acted.
                is_blank = fall.kind in DECKS[:2] and (
                    fall.value in AS_UNKNOWN or fall.value in verdict.unnamed
                )
                if fall.value in step.open and (verdict.several or not is_blank):
                    return event.seq
    return None


def upshots(moments: Sequence[Moment]) -> list[Moment]:
    """Where nothing says what is asked: the last round and what was tried since, and how it all ended."""
    rounds = [at for at, (event, _) in enumerate(moments) if isinstance(event, ev.RoundResolved)]
    since = moments[rounds[-1] if rounds else 0 :]
    tries = {
        (type(event), getattr(event, "seat", None)): event for event, _ in since if isinstance(event, _TRIES)
    }
    found = [
        moment for moment in moments if moment.event in tries.values() or isinstance(moment.event, _ENDS)
    ]
    heads = [at for at, (event, _) in enumerate(moments) if isinstance(event, ev.Head)]
    last = moments[heads[-1] :] if heads else ()
    if any(moment.event.seq >= last[0].event.seq for moment in found if last):
        return found
    return [*found, *list(_news(last))[:3]]


def _news(group: Sequence[Moment]) -> Iterator[Moment]:
    for moment in group:
        event = moment.event
        is_routine = isinstance(event, _BOOKKEEPING) or event.rule is Rule.TURN_DRAW
        is_plain = isinstance(event, ev.Acted) and isinstance(event.action, _PLAIN)
        if not (is_routine or is_plain or isinstance(event, ev.GameStarted)):
            yield moment


def weight(moment: Moment) -> int:
    """How much of an answer it is: from 0 for a matter of course, to 3 for a death or a win."""
    event, state = moment
    if isinstance(event, _ENDS):
        return 3
    if isinstance(event, ev.MonsterRoamed) and event.hops and (monster := state.monster(event.monster)):
        return 2 if any(player.at == monster.at for player in state.players) else 1
    if isinstance(event, ev.FightStarted):
        return 1 if event.cause.seq else 0  # The position's own is no news.
    return 2 if isinstance(event, _TRIES) else 0 if isinstance(event, _ON_THE_WAY) else 1


def ends(moments: Sequence[Moment]) -> list[Moment]:
    """Deaths, and the like, which no answer leaves out."""
    return [moment for moment in moments if isinstance(moment.event, _ENDS)]


def try_behind(event: ev.Event, moments: Sequence[Moment]) -> Moment | None:
    """The round, flight, power or search that brought the event about. `moments` begin with `seq` 0."""
    while isinstance(event, ev.Consequence) and event.cause.seq < event.seq:
        moment = moments[event.cause.seq]
        if isinstance(event := moment.event, _TRIES):
            return moment
    return None


def rules_behind(event: ev.Event) -> list[Rule]:
    """The event's own rule. Those that a round's sums turned on come before it, unless the round was tied."""
    if not isinstance(event, ev.RoundResolved):
        return [event.rule] if isinstance(event, ev.Consequence) else []
    terms = [term for strength in event.munchkins + event.monsters for term in strength.terms]
    rules = [Rule(str(term.condition)) for term in terms if term.kind == "ignored"]
    rules += [Rule.CARDS_CONDITION for term in terms if term.condition and term.kind != "ignored"]
    rules += [Rule.FIGHT_TOGETHER] * (len(event.monsters) > 1) + [Rule.HELP_DICE] * (len(event.munchkins) > 1)
    first = [event.rule] if event.munchkin_total == event.monster_total else []
    return list(dict.fromkeys([*first, *rules, event.rule]))
