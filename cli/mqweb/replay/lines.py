"""The story on the page: a line for each event, with what opens under it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, Final, TypedDict

from mqcore.languages import Lang
from mqcore.model import events as ev
from mqcore.model.choices import Pick
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.steps import Roam
from mqcore.model.words import Seat
from mqcore.reducers.groups import Moment
from mqcore.text.breakdown import working
from mqcore.text.in_force import cite_events, text_by_cards
from mqcore.text.names import turn_title
from mqcore.text.narrator import sentence
from mqcore.text.phrases import phrase
from mqcore.text.waiting import waiting
from mqweb.replay.pool import Id, ids

_NAMING_FIELDS: Final = ("card", "cards", "monster", "monsters", "who", "target", "answer", "room")
_MONSTER_TURN: Final = (Rule.ROAM_REFILL, Rule.ROAM_FOLLOW)
_HEAD_RULES: Final[dict[type[ev.Event], Rule]] = {
    ev.GameStarted: Rule.SETUP_PLAYERS,
    ev.Undone: Rule.TABLE_UNDO,
    ev.Defined: Rule.TABLE_DEFINE,
}
_ICONS: Final[dict[type[ev.Event], str]] = {
    ev.FightStarted: "swords",
    ev.RoundResolved: "swords",
    ev.MunchkinDied: "skull",
    ev.LevelChanged: "star",
    ev.HealthChanged: "heart",
    ev.RoomExplored: "arch",
    ev.Branched: "fork",
    ev.Undone: "undo",
    ev.TriggerFired: "bolt",
    ev.CardUsed: "bolt",
    ev.GameEnded: "crown",
}


class Heading(TypedDict):
    title: str
    seat: Seat | None


class StoryLine(TypedDict):
    text: str
    heading: Heading | None
    rule: str | None
    byCards: str | None
    head: bool
    actor: Seat | None
    icon: str | None
    causeBack: int | None
    undoes: tuple[int, ...]
    working: tuple[str, ...]
    things: list[Id]
    waiting: str | None


def _headings(group: Sequence[Moment], before: State | None, lang: Lang) -> dict[int, Heading]:
    """The turns that begin in a group, by event. No event begins the monsters' turn, so its rules must."""
    found = {}
    choice = before and before.choice
    roaming = isinstance(choice, Pick) and any(isinstance(step, Roam) for step in choice.steps)
    for event, state in group:
        went_back = isinstance(event, ev.Undone) and before and _turn_of(before) != _turn_of(state)
        if went_back or isinstance(event, ev.GameStarted | ev.TurnStarted):
            seat = state.turn.active if state.turn.number else None
            found[event.seq] = Heading(title=turn_title(state, lang), seat=seat)
        elif not roaming and isinstance(event, ev.Consequence) and event.rule in _MONSTER_TURN:
            found[event.seq] = Heading(title=phrase(lang, "page.monsters-turn"), seat=None)
            roaming = True
    return found


def _turn_of(state: State) -> tuple[int, bool]:
    return state.turn.number, state.turn.ended


def rules_of(group: Sequence[Moment]) -> list[Rule | None]:
    """Each event's rule. A head cites none itself, and takes that of its first consequence."""
    cited = [event.rule for event, _ in group if isinstance(event, ev.Consequence)]
    return [_HEAD_RULES.get(type(group[0].event), cited[0] if cited else None), *cited]


def _by_cards(group: Sequence[Moment], before: State | None, lang: Lang) -> dict[int, str | None]:
    """The text of each event's rule, where cards change it."""
    head, state = group[0]
    cited = dict(cite_events(group, before)) if state.pack.changing else {}
    if head.seq + 1 in cited and type(head) not in _HEAD_RULES:
        cited[head.seq] = cited[head.seq + 1]
    return {seq: text_by_cards(citation, lang) for seq, citation in cited.items()}


def lines(
    group: Sequence[Moment],
    before: State | None,
    lang: Lang,
    tell: Callable[[ev.Event, State, Lang], str] = sentence,
) -> Iterator[StoryLine]:
    """`before` is the state before the group."""
    begun, by_cards = _headings(group, before, lang), _by_cards(group, before, lang)
    for (event, state), rule in zip(group, rules_of(group), strict=True):
        cause = event.cause.seq if isinstance(event, ev.Consequence) else event.seq
        yield {
            "text": tell(event, state, lang),
            "heading": begun.get(event.seq),
            "rule": rule.value if rule else None,
            "byCards": by_cards.get(event.seq),
            "head": isinstance(event, ev.Head),
            "actor": event.action.seat if isinstance(event, ev.Acted) else None,
            "icon": _icon(event),
            # As a distance, so that a line that comes again is stored once.
            "causeBack": event.seq - cause if cause < event.seq else None,
            "undoes": event.heads if isinstance(event, ev.Undone) else (),
            "working": working(event, state, lang),
            "things": _named(event, state),
            "waiting": waiting(state, lang) if event is group[-1].event else None,
        }


def _icon(event: ev.Event) -> str | None:
    lost = isinstance(event, ev.FightEnded) and event.outcome == "no_munchkin"
    return "flag" if lost else _ICONS.get(type(event))


def _named(event: ev.Event, state: State) -> list[Id]:
    """The cards, monsters and rooms that it speaks of."""
    subject = event.action if isinstance(event, ev.Acted) else event
    named: list[Any] = []
    for field in _naming_fields(type(subject)):
        value = getattr(subject, field)
        named += value if isinstance(value, tuple) else (value,)
    if isinstance(event, ev.Consequence) and event.cause.source:
        named.append(event.cause.source)
    return ids(filter(state.pack.definition.__contains__, dict.fromkeys(named))) if named else []


@cache
def _naming_fields(kind: type) -> tuple[str, ...]:
    return tuple(field for field in _NAMING_FIELDS if hasattr(kind, field))
