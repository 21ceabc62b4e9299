"""Why a verdict came out as it did: what set each value, which rules decided, which conditions were false."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Final, Literal

from msgspec.structs import replace

from mqcore.model import events as ev
from mqcore.model.actions import Sell
from mqcore.model.breakdown import Finding
from mqcore.model.cards import MODIFIERS, Definition, Item, MonsterConditional, On, Proviso
from mqcore.model.errors import Refused
from mqcore.model.options import CardOptions
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.value import Value
from mqcore.rules.applicable import OnlyIfPath, foes, is_idle
from mqcore.rules.conditions import stored_condition
from mqcore.rules.effects.chains import why_not
from mqcore.rules.modifiers import as_condition
from mqcore.rules.paths import Path, Roles
from mqcore.rules.strength import met_entries
from mqcore.rules.sums import PathWithSums
from mqcore.scenario.verdict import Played, Stopped, Verdict

_ROUTINE: Final = (
    ev.TurnStarted, ev.TurnEnded, ev.MoveSpent, ev.ChoiceClosed, ev.FightStarted, ev.FightEnded, ev.FightLeft,
)  # fmt: skip
"""Bookkeeping, which decides nothing unless the script asks about it."""


class LastChange(Value, frozen=True):
    """An event that set a value, and the state after it."""

    event: ev.Event
    state: State
    line: int | None
    """The line of the script that brought it about. None if it was due in the position."""


Changes = dict[tuple[Path, int], LastChange]


def last_changes(verdict: Verdict) -> Changes:
    """For each reading's path and `seq`, the event that last set the value, unless the position did."""
    asked: dict[int, list[Path]] = defaultdict(list)
    for reading in verdict.readings:
        asked[reading.seq].append(reading.path)
    line_of = _lines_by_event(verdict)
    values: dict[Path, object] = dict.fromkeys(reading.path for reading in verdict.readings)
    latest: dict[Path, LastChange] = {}
    found: Changes = {}
    for event, state in verdict.moments() if values else ():
        for path, old in values.items():
            values[path] = new = path.read(state)
            if new != old and event.seq:
                latest[path] = LastChange(event, state, line_of.get(event.seq))
        found.update(((path, event.seq), latest[path]) for path in asked.get(event.seq, ()) if path in latest)
    return found


def _lines_by_event(verdict: Verdict) -> dict[int, int]:
    played = (step for step in verdict.steps if isinstance(step, Played))
    return {event.seq: step.line.number for step in played for event in step.events}


def cited_rules(verdict: Verdict, changes: Changes) -> dict[Rule, bool]:
    """Every rule that was applied, in order, and whether it decided something rather than kept the books."""
    asked_about = {change.event.seq for change in changes.values()}
    rules: dict[Rule, bool] = {}

    def cite(events: Iterable[ev.Event]) -> None:
        for event in events:
            if isinstance(event, ev.Consequence):
                routine = isinstance(event, _ROUTINE) or event.rule == Rule.TURN_DRAW
                hops = event.hops if isinstance(event, ev.MonsterRoamed) else ()
                for rule in (*(hop.rule for hop in hops), event.rule):
                    rules[rule] = rules.get(rule) or not routine or event.seq in asked_about

    cite(verdict.opening.events)
    for step in verdict.steps:
        if isinstance(step, Played):
            cite(step.events)
        elif isinstance(step, Stopped) and isinstance(step.error, Refused):
            rules[step.error.rule] = True
    return rules


def refilled_unasked(verdict: Verdict) -> bool:
    """Whether the house rule brought a monster that the script did not name, or waits to bring one."""
    choice = verdict.state.choice
    return (choice is not None and choice.rule == Rule.ROAM_REFILL) or any(
        isinstance(event, ev.MonsterAppeared)
        and event.rule == Rule.ROAM_REFILL
        and (not event.given or event.monster in verdict.unnamed)
        for event in verdict.events
    )


# That a card's condition was false is often the answer to a dispute. The log records a trigger's or an
# effect's. The others are read afresh each time, so they are read again here.

Part = Literal["conditional", "options", "only-if", "trigger", "effect", "use"]

_STRENGTH: Final = ("bonus", "fight_items", "fight_levels")
_FLEEING: Final = ("flee", "flee_roll", "flee_result", "flee_fail", "flee_bad_stuff")
_READ_FOR: Final[Mapping[type, tuple[str, ...]]] = {
    ev.DiceRolled: ("dice",),
    ev.FleeRolled: _FLEEING,
    ev.FleeDecided: _FLEEING,
    ev.RoomSearched: ("search", "search_cost", "search_times"),
    ev.PowerRolled: ("power_roll", "power_times"),
    ev.LevelBought: ("level_buy", "level_times"),
    ev.CharityOpened: ("turn_charity",),
    ev.MunchkinDied: ("death_gold", "death_levels", "death_table", "death_hand", "death_purse"),
    ev.HelpAsked: ("help_max",),
    Sell: ("deal_sale",),
}
"""The modifiers and options that decide each event or action."""
_SUMS: Final = ("strength", "bonus", "munchkin-total", "monster-total", "margin")


class Unmet(Value, frozen=True):
    """A card's condition that was false for a munchkin, or for the target of an effect."""

    part: Part
    card: str
    who: str
    condition: str
    found: tuple[Finding, ...]
    seq: int
    line: int | None = None
    """None if it was before the script's first action."""
    entry: Proviso | CardOptions | None = None
    """What therefore did not count."""
    on: On | None = None
    by: str | None = None
    """The condition's `self`, if that is known."""
    is_spared: bool = False
    """Whether it was read as if they lacked a card whose drawbacks are lifted."""


def unmet(verdict: Verdict) -> list[Unmet]:
    """In order, each once. A modifier or option is told where it was read or, if never, if it never held."""
    lines = _lines_by_event(verdict)
    ends = {verdict.opening.events[-1].seq, *{line: seq for seq, line in lines.items()}.values()}
    sums = {reading.seq: reading.line.number for reading in verdict.readings if reading.path.name in _SUMS}
    read: list[Unmet] = []
    at_rest: list[tuple[State, Unmet]] = []
    before = verdict.opening.state
    for event, state in verdict.moments():
        read += [replace(told, seq=event.seq, line=lines.get(event.seq)) for told in _read_by(event, before)]
        if event.seq in sums:
            read += [replace(told, line=sums[event.seq]) for told in _standing(state, state.seats, _STRENGTH)]
        if event.seq in ends:
            at_rest += [(state, replace(told, line=lines.get(event.seq))) for told in _standing(state)]
        before = state
    read += _refused(verdict)
    settled = {_subject(told) for told in (*read, *(told for _, told in at_rest if not told.found))}
    # What was found in a fight says more than what was found after it.
    for _, told in sorted(at_rest, key=lambda pair: pair[0].fight is None):
        if _subject(told) not in settled:
            settled.add(_subject(told))
            read.append(told)
    firsts: dict[object, Unmet] = {}
    for told in sorted(read, key=lambda told: (told.line or 0, told.seq)):
        firsts.setdefault((_subject(told), told.found), told)
    return [told for told in firsts.values() if told.found]


def _subject(told: Unmet) -> tuple[object, ...]:
    return told.part, told.card, told.who, told.condition, told.entry, told.on


def _read_by(event: ev.Event, before: State) -> Iterator[Unmet]:
    """The conditions that this event read. One that held has found nothing."""
    if isinstance(event, ev.ConditionChecked):
        told = Unmet(
            "effect", event.card, event.who, event.condition, event.found, 0, by=event.by or event.who
        )
        told = replace(told, is_spared=event.rule is Rule.CARDS_ATTACH)
        yield replace(told, part="trigger", on=event.on) if event.on else told
    elif isinstance(event, ev.CardDrawn | ev.CardShown) and event.rule is not Rule.DEATH_RETURN:
        yield from _drawn(before, event.seat, event.card)
    elif isinstance(event, ev.MonsterAppeared) and not event.boss:
        yield from _drawn(before, before.turn.active, event.monster)
    else:
        subject = event.action if isinstance(event, ev.Acted) else event
        keys = _round_keys(event) if isinstance(event, ev.RoundResolved) else _READ_FOR.get(type(subject))
        if keys:
            seat = getattr(subject, "seat", None)
            yield from _standing(
                before, (seat,) if seat else before.fight.munchkins if before.fight else (), keys
            )


def _round_keys(event: ev.RoundResolved) -> tuple[str, ...]:
    tie = ("fight_compare",) if event.munchkin_total == event.monster_total else ()
    return *_STRENGTH, *tie, *(("levels", "treasures") if event.won else ("fight_loss",))


def _drawn(state: State, seat: str, card: str) -> Iterator[Unmet]:
    definition = state.pack.definition.get(card)
    for trigger in definition.triggers if definition else ():
        if trigger.on == "drawn" and trigger.if_:
            yield replace(_reading("trigger", state, state.player(seat), card, trigger.if_), on="drawn")


def _refused(verdict: Verdict) -> Iterator[Unmet]:
    """A use's `if`, or an `only-if`, that stood in an action's way."""
    for step in verdict.steps:
        if isinstance(step, Stopped) and isinstance(error := step.error, Refused) and step.action:
            state, details = error.state, error.details
            if state and "condition" in details:
                seat, use = step.action.seat, state.pack.use.get(str(details.get("use")))
                card, target = use[0] if use else str(details["card"]), getattr(step.action, "target", None)
                part: Part = "use" if use or error.rule is Rule.CARDS_CONDITION else "only-if"
                told = _reading(part, state, state.player(seat), card, str(details["condition"]), target)
                yield replace(told, line=step.line.number)


def _standing(state: State, seats: Iterable[str] | None = None, keys: Iterable[str] = ()) -> Iterator[Unmet]:
    """The conditions of what concerns these munchkins: of the entries with any of these keys, or of all."""
    for player in state.players if seats is None else map(state.player, seats):
        for name in dict.fromkeys(
            (*foes(state, player.seat), player.at, *player.table, *state.pack.house_ids)
        ):
            card = state.pack.definition[name]
            is_working = not is_idle(state, player, card)
            if isinstance(card, Item) and (limit := _limit(card, state)):
                told = _reading("only-if", state, player, name, limit)
                yield replace(told, found=()) if is_working else told  # An attached card may lift it.
            if is_working:
                yield from _entries(state, player, card, tuple(keys))


def _limit(item: Item, state: State) -> str | None:
    kind = getattr(state.pack.ability.get(item.only or ""), "kind", "class")
    race, class_ = (item.only, None) if kind == "race" else (None, item.only)
    return as_condition(Proviso(race=race, class_=class_, if_=item.only_if))


def _entries(state: State, player: Player, card: Definition, keys: tuple[str, ...]) -> Iterator[Unmet]:
    entries: tuple[Proviso | CardOptions, ...] = (*card.conditional, *card.options)
    for entry in entries:
        if isinstance(entry, CardOptions):
            condition, wanted = entry.if_, any(key in entry.changes() for key in keys)
        else:
            condition, wanted = as_condition(entry), any(getattr(entry, key, 0) for key in keys)
        if not condition or (keys and not wanted):
            continue
        part: Part = "options" if isinstance(entry, CardOptions) else "conditional"
        told = _reading(part, state, player, card.id, condition)
        if player.attached and not why_not(
            state, condition, Roles(player.seat, player.seat, card.id), _favour(state, entry)
        ):
            told = replace(told, found=())
        if isinstance(entry, MonsterConditional) and condition in map(
            as_condition, met_entries(state, card.id)
        ):
            # Another munchkin's meeting it is enough, for all but the flee roll.
            if keys == _FLEEING:
                entry = MonsterConditional(flee=entry.flee)
            else:
                told = replace(told, found=())
        yield replace(told, entry=entry)


def _favour(state: State, entry: Proviso | CardOptions) -> float:
    """Above 0 if it helps the munchkin, who may then meet it by lacking a card whose drawbacks are lifted."""
    if isinstance(entry, CardOptions):
        return max([entry.favour(name, getattr(state.options, name)) for name in entry.changes()], default=0)
    sign = -1 if isinstance(entry, MonsterConditional) else 1
    return max([getattr(entry, name, 0) * (sign if name in ("bonus", "dice") else 1) for name in MODIFIERS])


def _reading(
    part: Part,
    state: State,
    player: Player,
    card: str,
    condition: str,
    target: str | None = None,
) -> Unmet:
    seat = player.seat
    roles = Roles(seat, (part == "use" and target) or seat, card)
    found = stored_condition(condition, OnlyIfPath if part == "only-if" else PathWithSums).findings(
        state, roles
    )
    return Unmet(part, card, roles.target, condition, found, state.seq, by=seat)
