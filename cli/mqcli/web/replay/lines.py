"""The story on the page: a line for each event, with what opens under it."""

from collections.abc import Iterator, Sequence
from typing import Final

from mqcli.web.replay.pool import ids
from mqcore.history.story import Moment
from mqcore.model import events as ev
from mqcore.model.rule import Rule
from mqcore.text.breakdown import working
from mqcore.text.catalogue import Lang
from mqcore.text.narrator import sentence
from mqcore.text.waiting import waiting

_NAMING_FIELDS: Final = ("card", "cards", "monster", "monsters", "who", "target", "answer", "room")
_ICONS: Final[dict[type[ev.Event], str]] = {
    ev.FightStarted: "swords",
    ev.RoundResolved: "swords",
    ev.MunchkinDied: "skull",
    ev.LevelChanged: "star",
    ev.HealthChanged: "heart",
    ev.RoomExplored: "arch",
    ev.GameEnded: "crown",
}


def rules_of(group: Sequence[Moment]) -> list[Rule | None]:
    """Each event's rule. A head cites none itself, and takes that of its first consequence."""
    cited = [event.rule for event, _ in group if isinstance(event, ev.Consequence)]
    if isinstance(group[0].event, ev.GameStarted):
        return [Rule.SETUP_PLAYERS, *cited]
    return [cited[0] if cited else None, *cited]


def lines(group: Sequence[Moment], lang: Lang) -> Iterator[object]:
    for (event, state), rule in zip(group, rules_of(group), strict=True):
        cause = event.cause.seq if isinstance(event, ev.Consequence) else event.seq
        things = [thing for thing in dict.fromkeys(_named(event)) if thing in state.pack.definition]
        yield {
            "text": sentence(event, state, lang),
            "rule": rule and rule.value,
            "head": isinstance(event, ev.Head),
            "actor": event.action.seat if isinstance(event, ev.Acted) else None,
            "icon": _ICONS.get(type(event)),
            # As a distance, so that a line that comes again is stored once.
            "causeBack": event.seq - cause if cause < event.seq else None,
            "working": working(event, state, lang),
            "things": ids(things),
            "waiting": waiting(state, lang) if event is group[-1].event else None,
        }


def _named(event: ev.Event) -> Iterator[str]:
    subject = event.action if isinstance(event, ev.Acted) else event
    values = [getattr(subject, field, None) for field in _NAMING_FIELDS]
    if isinstance(event, ev.Consequence):
        values.append(event.cause.source)
    for value in values:
        yield from (
            each for each in (value if isinstance(value, tuple) else (value,)) if isinstance(each, str)
        )
