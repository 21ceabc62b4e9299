"""Plays a case again with one subject of its pack changed, to see whether its facts change too."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import Any, Final, NamedTuple, Protocol

from msgspec.structs import replace

from mqcore.model.cards import Ability, Definition, Item, MonsterCard, RoomCard
from mqcore.model.errors import BadInput, MqError
from mqcore.model.events import EVENT_TYPES, Acted, Event, GameStarted, Overruled
from mqcore.model.pack import SECTIONS, Pack
from mqcore.model.words import ENTRANCE
from mqcore.notation.words import normalise
from mqcore.reducers.amendments import with_pack
from mqcore.scenario.judge import run_under, with_their_cards
from mqcore.scenario.schema import Scenario
from mqcore.scenario.verdict import Played, Stopped, Verdict
from mqcore.storage.history import History
from mqcore.storage.packs.changes import card_of, with_subject
from mqcore.storage.packs.shapes import with_those_named
from mqcore.testing.transcript import decided_lines, refusal_line, verdict_lines
from mqcore.whatif import compare_events
from mqcore.whatif.deciding_each import Decided, decide_each
from mqcore.whatif.overrides import Overrides

_WORD: Final = re.compile(r"[^\s\"=\[\](){}:,.+]+")
_QUOTED: Final = re.compile(r'^  condition_checked .*|condition="[^"]*"', re.MULTILINE)
_RUNNING_OUT: Final = ("deck_reshuffled", "nothing_happened")
_READING_CARDS: Final = ("round_resolved", "flee_rolled", "room_searched")
"""Where a card most often matters without being named, as when its condition is false."""
_BLANKS: Final = (
    Ability(id="blank--ability", kind="special"),
    Item(id="blank--treasure"),
    MonsterCard(id="blank--monster", level=1),
    RoomCard(id="blank--room"),
)


class Edit(NamedTuple):
    subject: str
    value: Any
    """As `with_subject` takes it."""
    is_of_condition: bool = False
    """Facts quote conditions. To show that one held or failed, more than the quotation has to change."""


class Facts(NamedTuple):
    text: str
    happened: Sequence[Event | str]
    """The events, and a line for each refusal."""

    def differ(self, other: "Facts", edit: Edit) -> bool:
        if self.text == other.text or not edit.is_of_condition:
            return self.text != other.text
        ours, theirs = (_QUOTED.sub("", facts.text).split() for facts in (self, other))
        return ours != theirs

    def outcomes(self) -> list[object]:
        """Without the sums that led to them, as `rebase` tells them apart."""
        told = (each if isinstance(each, str) else compare_events.outcome(each) for each in self.happened)
        return [outcome for outcome in told if outcome]


_IMPOSSIBLE: Final = Facts("", ("impossible",))
"""Of a scenario that can no longer be set up, or read."""


class Case(Protocol):
    @property
    def cards(self) -> Collection[str]:
        """The pack's cards, rooms and house rules that are in it."""

    def changes(self, edit: Edit) -> Iterator[tuple[Facts, Facts]]:
        """Each piece of its facts that the edit changes: as it is, and as it would be."""


def trimmed(pack: Pack, cards: Iterable[str]) -> Pack:
    """These cards and those that they name, which play as in the whole pack and are far quicker to look up.

    A deck that would be left empty gets a blank card.
    """
    kept = with_those_named(pack, {*cards, *pack.house_ids, ENTRANCE})
    sections = {name: [card for card in getattr(pack, name) if card.id in kept] for name in SECTIONS}
    for blank, name in zip(_BLANKS, ("abilities", "items", "monsters", "rooms"), strict=True):
        if any(card.copies and card.id not in kept for card in getattr(pack, name)):
            sections[name].append(blank)
    return replace(pack, **{name: tuple(cards) for name, cards in sections.items()})


def _scenario_facts(scenario: Scenario) -> Facts:
    try:
        verdicts = [run_under(scenario, ruleset) for ruleset in scenario.rulesets]
    except BadInput:
        return _IMPOSSIBLE
    text = "\n".join(line for verdict in verdicts for line in verdict_lines(verdict))
    return Facts(text, [each for verdict in verdicts for each in _happened(verdict)])


def _happened(verdict: Verdict) -> Iterator[Event | str]:
    for outcome in verdict.outcomes:
        yield str(outcome.chance)
        yield from outcome.way.opening.events[1:]
        for step in outcome.way.steps:
            if isinstance(step, Played):
                yield from step.events[1:]
            elif isinstance(step, Stopped):
                yield refusal_line(step.error)


class ScenarioCase:
    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.pack = scenario, scenario.base
        self._facts = _scenario_facts(scenario)
        tables = {key: table for key, table in scenario.document.members.items() if card_of(key)}
        self._defined = {card_of(key) for key in tables}
        self._likes = {key: table for key, table in tables.items() if "like" in table}

    @cached_property
    def _named(self) -> set[str]:
        words = {*_WORD.findall(normalise(self.scenario.document.text)), *_WORD.findall(self._facts.text)}
        return {self.scenario.pack.original(word) for word in words} | {*self.pack.house_ids, ENTRANCE}

    @cached_property
    def cards(self) -> set[str]:
        likes = {normalise(str(table["like"])) for table in self._likes.values()}
        return ((self._named - self._defined) | likes) & self.pack.definition.keys()

    @cached_property
    def _smallest(self) -> Scenario:
        """What draws by open chance, or from a seed, needs its whole decks."""
        small = replace(
            self.scenario, pack=trimmed(self.scenario.pack, {*self._named, *self.scenario.defined})
        )
        return small if _scenario_facts(small).text == self._facts.text else self.scenario

    def changes(self, edit: Edit) -> Iterator[tuple[Facts, Facts]]:
        scenario = self._smallest
        pack = scenario.pack
        for subject, value in self._heirs(edit):
            if value is None or value != pack.definition.get(card_of(subject) or ""):
                pack = with_subject(pack, subject, value)
        if pack is not scenario.pack:
            facts = _scenario_facts(replace(scenario, pack=pack))
            yield from [(self._facts, facts)] * self._facts.differ(facts, edit)

    def _heirs(self, edit: Edit) -> Iterator[tuple[str, object]]:
        """What the edit makes of the scenario's subjects. A table with `like` keeps its own keys."""
        section, name = edit.subject.partition(".")[0], card_of(edit.subject)
        if name is None:
            own = {*map(normalise, self.scenario.document.tables)} & {"search", "links"}
            yield from [(edit.subject, edit.value)] * (section not in own)
            return
        if name not in self._defined:
            yield (
                edit.subject,
                replace(edit.value, arrows=None) if name == ENTRANCE and edit.value else edit.value,
            )
        for key, table in self._likes.items():
            if edit.value and key.startswith(f"{section}.") and normalise(str(table["like"])) == name:
                heir = self.scenario.pack.definition[key.partition(".")[2]]
                fields = zip(heir.__struct_fields__, heir.__struct_encode_fields__, strict=True)
                kept = {field: getattr(heir, field) for field, typed in fields if typed in (*table, "id")}
                yield key, replace(edit.value, **kept)


class _Stretch(NamedTuple):
    """An action with the answers to its choices, which carry on what it began."""

    decided: list[Decided]
    facts: Facts
    named: set[str]
    cards: set[str]
    """Also those of whoever is named."""
    kind: frozenset[str]
    """The types of its events."""


class LogCase:
    def __init__(self, log: History, pack: Pack | None, *, is_thorough: bool = True) -> None:
        """With no pack, it has its own. Unless thorough, it may miss a change, but is many times as quick."""
        self._groups, self._is_thorough = [*log.groups()], is_thorough
        start = self._groups[0].head
        assert isinstance(start, GameStarted)
        self.pack = pack or start.pack
        self._stretches = [*map(_stretch, self._decide(self.pack))]

    def _decide(self, pack: Pack) -> Iterator[list[Decided]]:
        stretch: list[Decided] = []
        for decided in decide_each(self._groups, Overrides(pack=pack).head):
            stretch.append(decided)
            if not decided.recorded.after.choice:
                yield stretch
                stretch = []
        yield from [stretch] * bool(stretch)

    @cached_property
    def cards(self) -> set[str]:
        return {card for stretch in self._stretches for card in stretch.cards} & self.pack.definition.keys()

    def changes(self, edit: Edit) -> Iterator[tuple[Facts, Facts]]:
        card = self.pack.definition.get(card_of(edit.subject) or "")
        pairs: Iterable[tuple[_Stretch, list[Decided]]]
        if card and edit.value:
            pairs = (
                pair for stretch in self._touching(card, edit) if (pair := self._again(stretch, card, edit))
            )
        else:
            pairs = zip(
                self._stretches, self._decide(with_subject(self.pack, edit.subject, edit.value)), strict=True
            )
        for stretch, decided in pairs:
            if _happened_in(decided) != stretch.facts.happened and stretch.facts.differ(
                facts := _log_facts(decided), edit
            ):
                yield stretch.facts, facts

    def _touching(self, card: Definition, edit: Edit) -> Iterator[_Stretch]:
        is_recounted = getattr(card, "copies", 1) != getattr(edit.value, "copies", 1)
        seen = set[tuple[bool, frozenset[str]]]()
        for stretch in self._stretches:
            if is_recounted and not stretch.kind.isdisjoint(_RUNNING_OUT):
                yield stretch
            elif card.id in stretch.cards:
                is_named = card.id in stretch.named
                kind = is_named, stretch.kind if is_named else stretch.kind.intersection(_READING_CARDS)
                yield from [stretch] * (self._is_thorough or kind not in seen)
                seen.add(kind)

    def _again(
        self, stretch: _Stretch, card: Definition, edit: Edit
    ) -> tuple[_Stretch, list[Decided]] | None:
        """None where the game has defined the card anew for itself."""
        recorded, position, _ = stretch.decided[0]
        if not (position and recorded.before):
            return stretch, next(self._decide(_edited(self.pack, edit.subject, edit.value)))
        if position.pack.definition.get(card.id) != card or not isinstance(recorded.head, Acted | Overruled):
            return None
        start = with_pack(position, _edited(position.pack.printed, edit.subject, edit.value))
        return stretch, [*decide_each((each.recorded for each in stretch.decided), lambda head: head, start)]


_edited: Final = lru_cache(maxsize=16)(with_subject)
"""A pack's look-ups take longer to build than a stretch does to decide."""


def _happened_in(stretch: Sequence[Decided]) -> list[Event | str]:
    happened: list[Event | str] = []
    for decided in stretch:
        now = decided.now
        happened += [refusal_line(now)] if isinstance(now, MqError) else now.events[1:]
    return happened


def _log_facts(stretch: Sequence[Decided]) -> Facts:
    return Facts(
        "\n".join(line for decided in stretch for line in decided_lines(decided)), _happened_in(stretch)
    )


def _stretch(decided: list[Decided]) -> _Stretch:
    facts = _log_facts(decided)
    words = {*_WORD.findall(facts.text)}
    cards = set(words)
    for state in filter(None, (decided[0].position, decided[-1].recorded.after)):
        cards.update(with_their_cards(words, state))
        cards.update(card for player in state.players if player.seat in words for card in player.cards)
    named, cards = ({*map(state.pack.original, some)} for some in (words, cards))
    return _Stretch(decided, facts, named, cards, frozenset(words & EVENT_TYPES.keys()))
