"""Turns a line typed at a real table into events, asking for each die and face-up card as it is needed.

It never blocks and keeps nothing: it is given the line and the answers so far, and goes through them anew.
"""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Final

from msgspec.structs import replace

from mqcore.game.entering import Overruling, enter, read_entry
from mqcore.model import events as ev
from mqcore.model.actions import Action, Given, PlayCard
from mqcore.model.choices import Pick
from mqcore.model.errors import BadInput
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.value import Value
from mqcore.model.words import COLOURS, HIDDEN, LINK_KINDS, UNKNOWN, UNKNOWNS
from mqcore.notation.actions import parse_given
from mqcore.notation.keywords import split_keyword
from mqcore.notation.names import find_id, ids_by_name, matching_ids
from mqcore.notation.words import bare, meaning, normalise, parse_number
from mqcore.rules.cards import is_identity
from mqcore.rules.engine.amendments import define
from mqcore.rules.engine.dice import MissingChance
from mqcore.rules.engine.play import Decision
from mqcore.table.real.learning import ABILITIES, EQUIPMENT, TREASURES, learn, second_copy
from mqcore.table.real.questions import Dialogue, Question, ask, option_meant

NEW: Final = "*"
"""The answer that says a name is none of those that it resembles. No ID can be spelt so."""
_LIKE: Final = 6
_WORDS: Final = (*COLOURS, *LINK_KINDS)
_KINDS: Final[Mapping[str, tuple[str, ...]]] = {
    "room": ("room",),
    "monster": ("monster",),
    "treasure": TREASURES,
    "ability": ABILITIES,
}
_PLAYED: Final = ("one-shot", *ABILITIES)
_KINDS_FOR: Final[Mapping[str, tuple[str, ...]]] = {
    "equip": EQUIPMENT,
    "play": _PLAYED,
    "sell": TREASURES,
    "buy-level": TREASURES,
}
_UNKNOWN_NAME: Final[Mapping[str, tuple[str, ...]]] = {
    "notation.no-such-card": TREASURES + ABILITIES,
    "notation.not-chance": ("room", "monster", *TREASURES, *ABILITIES),
    "notation.no-such-thing": TREASURES + ABILITIES,
}


class Asked(Value, frozen=True):
    question: Question
    state: State
    """For the names in it: the game with whatever has been learnt on the way."""


def score(
    state: State, line: str, answers: Sequence[str] = (), first: Overruling | None = None
) -> Asked | Decision:
    """The next question, or else the decision for `Game.record`, with the definitions of any new cards.

    An error is the last answer's, or with none the line's. To go on, leave that answer out.
    `first` is what the table decides so that the line is allowed, and is part of the same decision.
    """
    scoring = _Scoring(enter(state, first) if first else Decision(state, ()))
    keyword, name = split_keyword(line, ("define",), state)
    dialogue = scoring.correct(name) if keyword else scoring.enter(line)
    try:
        question = next(dialogue)
        for answer in answers:
            question = dialogue.send(answer)
    except StopIteration:
        return Decision(scoring.state, tuple(scoring.events))
    return Asked(question, scoring.state)


def left_to_the_table(event: ev.Event, state: State) -> list[str]:
    """The card just played, or the monsters just not escaped, for which the pack has no effect."""
    if isinstance(event, ev.Acted) and isinstance(event.action, PlayCard):
        card = state.pack.card[event.action.card]
        return [] if card.effects or is_identity(card) or card.works_on_table else [card.id]
    if isinstance(event, ev.FleeRolled) and not event.escaped and state.fight:
        return [monster for monster in state.fight.monsters if not state.pack.monster[monster].bad]
    return []


class _Scoring:
    def __init__(self, so_far: Decision) -> None:
        self.state = so_far.state
        self.events = list(so_far.events)

    def enter(self, line: str) -> Dialogue[None]:
        entry = yield from self._read(line)
        while True:
            missing = None
            try:
                decision = enter(self.state, entry)
            except MissingChance as error:
                missing = error
            if draw := self._next_draw(entry.given, missing.events if missing else decision.events):
                more = yield from self._ask_if_shown(draw)
            elif missing:
                more = yield from self._ask_for(missing)
            else:
                break
            entry = _with(entry, more, before_vs=missing is not None and missing.kind == "munchkin-die")
        self._take(decision)

    def correct(self, name: str) -> Dialogue[None]:
        """`define NAME` asks for a card's numbers again."""
        pack = self.state.pack
        thing = find_id(name, {each: pack.definition[each] for each in pack.deck_of})
        _, pack = yield from learn(pack.definition[thing], _KINDS[pack.deck_of[thing]], pack)
        self._define(pack)

    def _take(self, decision: Decision) -> None:
        self.state = decision.state
        self.events += decision.events

    def _read(self, line: str) -> Dialogue[Action | Overruling]:
        """Each name that the pack lacks is completed, or learnt."""
        while True:
            try:
                return read_entry(line, self.state)
            except BadInput as error:
                word = str(error.details.get("word"))
                if error.reason not in _UNKNOWN_NAME or word not in normalise(line):
                    raise
                kinds = self._kinds(line, word, error)
            typed = re.search(re.escape(word), line, re.IGNORECASE)
            thing = yield from self._name(typed[0] if typed else word, kinds)
            before, _, after = (
                (line[: typed.start()], "", line[typed.end() :]) if typed else normalise(line).partition(word)
            )
            line = f"{before} {thing} {after}"

    def _kinds(self, line: str, word: str, error: BadInput) -> tuple[str, ...]:
        """What the word may be, by its verb. A choice's answer is a new card only for an unknown one."""
        pick = self.state.choice
        may_be_named = isinstance(pick, Pick) and (pick.secret or not UNKNOWNS.isdisjoint(pick.answers))
        if error.reason == "notation.no-such-thing" and not may_be_named:
            raise error
        try:
            entry = read_entry(normalise(line).replace(word, " ?treasure ", 1), self.state)
        except BadInput:
            return _UNKNOWN_NAME[error.reason]
        verb = entry.verb if isinstance(entry, Action) and error.reason == "notation.no-such-card" else ""
        return _KINDS_FOR.get(verb, _UNKNOWN_NAME[error.reason])

    def _name(self, text: str, kinds: tuple[str, ...]) -> Dialogue[str]:
        """The ID of what is called so. A part of a name is put to the table, since the box may have both."""
        known = {each: self.state.pack.definition[each] for each in self._could_be(kinds)}
        names = {bare(name): each for name, each in ids_by_name(known).items() if each in known}
        typed = bare(text)
        partly = [
            *matching_ids(text, known),
            *(each for name, each in names.items() if name.startswith(typed)),
            *(each for name, each in names.items() if typed in name),
        ]
        alike = [*partly, *(names[name] for name in get_close_matches(typed, names, cutoff=0.7))]
        if options := tuple(dict.fromkeys(alike))[:_LIKE]:
            options += (NEW,)
            # Enter completes a part of a name. It never takes a card that is only spelt much the same.
            which = Question("which", {}, {"name": text}, options, True, next(iter(partly), None))
            answer = yield from ask(which)
            if (
                thing := next(iter(matching_ids(answer, known)), None) or option_meant(answer, options)
            ) != NEW:
                return thing
        thing, pack = yield from learn(text.strip(), kinds, self.state.pack)
        self._define(pack)
        return thing

    def _define(self, pack: Pack) -> None:
        if pack != self.state.pack:
            self._take(define(self.state, pack))

    def _could_be(self, kinds: tuple[str, ...]) -> list[str]:
        decks = [deck for deck, its_kinds in _KINDS.items() if set(its_kinds) & set(kinds)]
        return [each for each, deck in self.state.pack.deck_of.items() if deck in decks]

    def _ask_for(self, missing: MissingChance) -> Dialogue[Given]:
        """The answer may run on to what would be asked next, as brackets do."""
        kind, state = missing.kind, missing.state
        if kind in ("room", "monster"):
            on_map = {*state.dungeon.room, *(monster.id for monster in state.monsters)}
            options = tuple(each for each in self._could_be((kind,)) if each not in on_map)
            given = yield from self._cards((yield from ask(Question(kind, options=options))), kind)
            if given[0] in on_map:
                copy, pack = yield from second_copy(str(given[0]), self.state.pack)
                self._define(pack)
                return copy, *given[1:]
            return given
        if kind in ("colour", "link"):
            is_base = any(isinstance(event, ev.MonsterAppeared) for event in missing.events[-1:])
            key = "link" if kind == "link" else "base" if is_base else "roam"
            words: tuple[str, ...] = LINK_KINDS if kind == "link" else COLOURS
            names = {"side": missing.wanted_for} if kind == "link" else {}
            answer = yield from ask(Question(key, names, options=words, is_closed=True))
            # Brackets would take `locked door` for two links.
            if one := meaning(answer, words):
                return (one,)
            return self._values(answer, words) or tuple(option_meant(each, words) for each in answer.split())
        faces = tuple(map(str, range(1, missing.sides + 1)))
        answer = yield from ask(
            Question(f"die-{missing.wanted_for}", {"who": missing.who or ""}, options=faces)
        )
        if not (given := self._values(answer, range(1, missing.sides + 1))):
            raise BadInput("notation.number", word=answer, least=1, most=missing.sides)
        return given

    def _cards(self, answer: str, deck: str) -> Dialogue[Given]:
        if given := self._values(answer, self._could_be(_KINDS[deck])):
            return given
        if not bare(answer).isalnum() or parse_number(answer) is not None or self._values(answer, _WORDS):
            raise BadInput("real.not-a-name", word=answer)
        return ((yield from self._name(answer, _KINDS[deck])),)

    def _values(self, answer: str, wanted: Sequence[int | str]) -> Given:
        """The answer as brackets would hold it, if it opens with one of the values wanted."""
        try:
            given = parse_given(normalise(answer).strip("[]"), self.state)
        except BadInput:
            return ()
        return given if given[:1] and given[0] in wanted else ()

    def _next_draw(self, given: Given, events: Sequence[ev.Event]) -> ev.CardDrawn | None:
        """A face-down draw that the brackets leave out, from a deck with cards that act as they are drawn."""
        pack = self.state.pack
        for deck in dict.fromkeys(pack.deck_of[card] for card in pack.triggered.get("drawn", ())):
            draws = [
                each for each in events if isinstance(each, ev.CardDrawn | ev.CardShown) and each.deck == deck
            ]
            told = sum(each == UNKNOWN.get(deck) or pack.deck_of.get(str(each)) == deck for each in given)
            if (
                deck in UNKNOWN
                and HIDDEN not in given
                and isinstance(draw := next(iter(draws[told:]), None), ev.CardDrawn)
            ):
                return draw
        return None

    def _ask_if_shown(self, draw: ev.CardDrawn) -> Dialogue[Given]:
        unknown, pack = UNKNOWN[draw.deck], self.state.pack
        if draw.rule == Rule.DEATH_RETURN:
            return (unknown,)
        options = tuple(card for card in pack.triggered["drawn"] if pack.deck_of[card] == draw.deck)
        answer = yield from ask(
            Question(f"shown-{draw.deck}", {"who": draw.seat}, options=options, default=HIDDEN)
        )
        return (unknown,) if normalise(answer) == HIDDEN else (yield from self._cards(answer, draw.deck))


def _with(entry: Action | Overruling, more: Given, *, before_vs: bool) -> Action | Overruling:
    at = entry.given.index("vs") if before_vs and "vs" in entry.given else len(entry.given)
    given = (*entry.given[:at], *more, *entry.given[at:])
    return replace(entry, given=given) if isinstance(entry, Action) else entry._replace(given=given)
