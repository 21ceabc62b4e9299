"""An event as one seat sees it. A type of event that is not listed here cannot be shown at all."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.actions import Choose, Give, Given
from mqcore.model.events import Event
from mqcore.model.pack import Pack
from mqcore.model.state import Place, Position, State
from mqcore.model.words import COLOURS, HIDDEN, LINK_KINDS
from mqcore.reducers.groups import Moment
from mqcore.views.state import Viewer, hidden, shares, view, view_pick, view_player, view_snapshot

FACE_UP: Final = frozenset((
    events.Branched, events.OptionsChanged,
    events.TurnStarted, events.TurnEnded, events.MoveSpent, events.CharityOpened,
    events.ChoiceClosed, events.NothingHappened, events.GameEnded,
    events.LevelChanged, events.HealthChanged, events.GoldChanged, events.LevelBought,
    events.MunchkinMoved, events.MunchkinDoomed, events.MunchkinDied, events.MunchkinReturned,
    events.DeckReshuffled, events.CardPlayed, events.ItemUsed, events.PowerRolled, events.CardEquipped,
    events.CardUnequipped, events.CardsDiscarded, events.CardDropped, events.FloorTaken,
    events.RoomExplored, events.LinkChanged, events.RoomSearched, events.RoomMarked, events.DealMade,
    events.MonsterAppeared, events.MonsterDieRolled, events.BaseTaken, events.MonsterRoamed,
    events.MonsterMoved, events.MonsterEnhanced, events.MonsterKilled, events.MonsterDiscarded,
    events.FightStarted, events.MonsterJoined, events.HelpAsked, events.HelperJoined, events.FightLeft,
    events.Boosted, events.DiceRolled, events.DieTurned, events.DiceVoided, events.RoundResolved,
    events.FleeRolled, events.FightEnded, events.GoldShared, events.FleeDecided,
    events.CardShown, events.CardUsed, events.TriggerFired, events.ConditionChecked, events.DieRolled,
    events.TagsChanged, events.Cancelled, events.LoopEnded, events.DieCast, events.DieKept,
    events.CardAttached, events.CardDetached, events.MonsterDoubled, events.MonsterEluded,
    events.FighterChanged,
))  # fmt: skip

_SEEN_IN_BRACKETS: Final = frozenset((*COLOURS, *LINK_KINDS, "vs"))


def seen_by(moment: Moment, viewer: Viewer | None) -> Moment:
    """The moment as the viewer may know it. With no viewer, nothing is secret."""
    return Onlooker(viewer).sees(moment)


class Onlooker:
    """It is shown one moment after another, and its views share what did not change."""

    def __init__(self, viewer: Viewer | None) -> None:
        self._viewer = viewer
        self._last: tuple[State, State] | None = None

    def sees(self, moment: Moment) -> Moment:
        if (viewer := self._viewer) is None:
            return moment
        event, state = moment
        self._last = _, seen = state, view(state, viewer, self._last)
        return Moment(view_event(event, viewer), seen).marked(moment.taken_back)


def view_event(event: Event, viewer: Viewer) -> Event:
    return event if type(event) in FACE_UP else _PARTLY_SECRET[type(event)](event, viewer)


def _game_started(event: events.GameStarted, viewer: Viewer) -> Event:
    """It defines no card: a scenario's pack would give its hands away."""
    position = event.position and Position(
        players=tuple(view_player(player, viewer) for player in event.position.players),
        rooms=event.position.rooms,
        turn=event.position.turn,
        monsters=event.position.monsters,
        discards=event.position.discards,
    )
    return events.GameStarted(
        seq=event.seq,
        size=event.size,
        format=event.format,
        revision=event.revision,
        chance=event.chance,
        seed=HIDDEN,
        seats=event.seats,
        ruleset=event.ruleset,
        options=event.options,
        pack=Pack(name=event.pack.name, links=event.pack.links, search=event.pack.search),
        position=position,
        real=event.real,
    )


def _acted(event: events.Acted, viewer: Viewer) -> Event:
    action = event.action
    if isinstance(action, Give) and viewer not in (action.seat, action.to):
        action = replace(action, card=HIDDEN)
    elif isinstance(action, Choose) and event.secret and viewer != action.seat:
        action = replace(action, answer=HIDDEN)
    return replace(event, action=replace(action, given=_brackets(action.given)))


def _brackets(given: Given) -> Given:
    """An ID may be anyone's draw. If it is not secret, the event that follows names it."""
    return tuple(each if isinstance(each, int) or each in _SEEN_IN_BRACKETS else HIDDEN for each in given)


def _overruled(event: events.Overruled, viewer: Viewer) -> Event:
    event = replace(event, given=_brackets(event.given))
    seat, _, field = event.path.rpartition(".")
    if field != "hand" or seat == viewer or not event.value:
        return event
    return replace(event, value=hidden(event.value) if isinstance(event.value, tuple) else HIDDEN)


def _undone(event: events.Undone, viewer: Viewer) -> Event:
    return replace(event, restored=view_snapshot(event.restored, viewer), seed=event.seed and HIDDEN)


def _card_identified(event: events.CardIdentified, viewer: Viewer) -> Event:
    if _is_seen(event.place, viewer):
        return event
    return replace(event, card=HIDDEN, was=HIDDEN)


def _card_drawn(event: events.CardDrawn | events.CardPicked, viewer: Viewer) -> Event:
    return event if event.seat == viewer else replace(event, card=HIDDEN)


def _card_given(event: events.CardGiven | events.LootShared, viewer: Viewer) -> Event:
    return event if viewer in (event.seat, event.to) else replace(event, card=HIDDEN)


def _cards_stolen(event: events.CardsStolen, viewer: Viewer) -> Event:
    seen = event.origin != "hand" or viewer in (event.seat, event.to)
    return event if seen else replace(event, cards=hidden(event.cards))


def _sharing_opened(event: events.SharingOpened, viewer: Viewer) -> Event:
    return event if shares(event.seat, event.debts, viewer) else replace(event, loot=hidden(event.loot))


def _card_placed(event: events.CardPlaced, viewer: Viewer) -> Event:
    seen = _is_seen(event.origin, viewer) or _is_seen(event.destination, viewer)
    return replace(event, card=event.card if seen else HIDDEN, origin=_undrawn_as_deck(event.origin))


def _monster_placed(event: events.MonsterPlaced, viewer: Viewer) -> Event:
    return replace(event, origin=_undrawn_as_deck(event.origin))


def _is_seen(place: Place, viewer: Viewer) -> bool:
    return place.of == viewer if place.kind == "hand" else place.kind not in ("deck", "reserve")


def _undrawn_as_deck(place: Place) -> Place:
    return Place("deck") if place.kind == "reserve" else place


_PARTLY_SECRET: Final[Mapping[type[Event], Callable[[Any, Viewer], Event]]] = {
    events.GameStarted: _game_started,
    events.Acted: _acted,
    events.Reseeded: lambda event, viewer: replace(event, seed=HIDDEN),
    events.Undone: _undone,
    # To define a card in mid-game is to hint that someone holds it.
    events.Defined: lambda event, viewer: replace(
        event, pack=Pack(links=event.pack.links, search=event.pack.search)
    ),
    events.CardIdentified: _card_identified,
    events.Overruled: _overruled,
    events.CardDrawn: _card_drawn,
    events.CardPicked: _card_drawn,
    events.CardsStolen: _cards_stolen,
    events.ChoiceOffered: view_pick,
    events.CardGiven: _card_given,
    events.LootShared: _card_given,
    events.SharingOpened: _sharing_opened,
    events.CardPlaced: _card_placed,
    events.MonsterPlaced: _monster_placed,
}
