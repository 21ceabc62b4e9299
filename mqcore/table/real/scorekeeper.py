"""Turns a line typed at a real table into events, asking for each die and face-up card as it is needed.

It never blocks and keeps nothing: it is given the line and the answers so far, and goes through them anew.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Final

from msgspec.structs import replace

from mqcore.game.entering import Overruling, enter, read_entry
from mqcore.model import actions as act
from mqcore.model import events as ev
from mqcore.model.actions import Action, Given, PlayCard
from mqcore.model.choices import Pick
from mqcore.model.errors import BadInput, MqError
from mqcore.model.pack import Pack
from mqcore.model.rule import Rule
from mqcore.model.state import State, on_the_map
from mqcore.model.value import Value
from mqcore.model.words import COLOURS, HIDDEN, LINK_KINDS, UNKNOWN, UNKNOWNS
from mqcore.notation.actions import parse_given
from mqcore.notation.keywords import split_keyword
from mqcore.notation.names import (
    NoSuchCard,
    NoSuchThing,
    NotChance,
    UnknownName,
    find_id,
    ids_by_name,
    matching_ids,
)
from mqcore.notation.words import bare, meaning, normalise, parse_number
from mqcore.rules.applicable import option
from mqcore.rules.cards import is_identity
from mqcore.rules.engine.amendments import define
from mqcore.rules.engine.brackets import Brackets
from mqcore.rules.engine.chance import Need
from mqcore.rules.engine.decide import objection
from mqcore.rules.engine.play import Decision
from mqcore.rules.modifiers import moves_left
from mqcore.rules.moving import move_cost
from mqcore.table.real.learning import ABILITIES, EQUIPMENT, TREASURES, learn
from mqcore.table.real.questions import Dialogue, Question, Unanswered, option_meant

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
_UNKNOWN_NAME: Final[Mapping[type[UnknownName], tuple[str, ...]]] = {
    NoSuchCard: TREASURES + ABILITIES,
    NotChance: ("room", "monster", *TREASURES, *ABILITIES),
    NoSuchThing: TREASURES + ABILITIES,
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
    scoring = _Scoring(enter(state, first) if first else Decision(state, ()), Dialogue(answers))
    keyword, name = split_keyword(line, ("define",), state)
    try:
        if keyword:
            scoring.correct(name)
        else:
            scoring.enter(line)
    except Unanswered as unanswered:
        return Asked(unanswered.question, scoring.state)
    return Decision(scoring.state, tuple(scoring.events))


def left_to_the_table(event: ev.Event, state: State, group: Sequence[ev.Event]) -> list[str]:
    """The card just played, or the monsters that just caught someone, for which the pack has no effect."""
    if isinstance(event, ev.Acted) and isinstance(event.action, PlayCard):
        card = state.pack.card[event.action.card]
        return [] if card.effects or is_identity(card) or card.works_on_table else [card.id]
    if isinstance(event, ev.FleeRolled | ev.FleeDecided) and not event.escaped and state.fight:
        eluded = [
            each.monster for each in group if type(each) is ev.MonsterEluded and each.seat == event.seat
        ]
        return [each for each in state.fight.monsters if not (each in eluded or state.pack.monster[each].bad)]
    return []


class _Learnt(Exception):
    """An answer has named a card that the action's pack lacks, so the action has to start again."""


class _Person(Brackets):
    """A source of chance: the line's brackets, and for what they lack, whoever keeps the score."""

    def __init__(self, given: Given, scoring: "_Scoring") -> None:
        super().__init__(given, scoring.state.pack)
        self._scoring = scoring

    def give(self, need: Need, state: State) -> int | str | None:
        if state.real and need.kind != "pick" and self.peek(need) is None:
            values = self._scoring.ask_for(need, state)
            if self._scoring.state.pack is not self._pack:
                self.given += values
                raise _Learnt
            self.add(values, need.kind)
        return super().give(need, state)


class _Scoring:
    def __init__(self, so_far: Decision, table: Dialogue) -> None:
        self.state = so_far.state
        self.events = list(so_far.events)
        self._table = table

    def enter(self, line: str) -> None:
        entry, pack = self._read(line), None
        while pack is not self.state.pack:
            pack = self.state.pack
            person = _Person(entry.given, self)
            with suppress(_Learnt):
                enter(self.state, entry, person)
            entry = replace(entry, given=person.given)
        self._take(enter(self.state, entry))

    def correct(self, name: str) -> None:
        """`define NAME` asks for a card's numbers again."""
        pack = self.state.pack
        thing = find_id(name, {card: pack.definition[card] for card in pack.deck_of})
        _, pack = learn(self._table, pack.definition[thing], _KINDS[pack.deck_of[thing]], pack)
        self._define(pack)

    def _take(self, decision: Decision) -> None:
        self.state = decision.state
        self.events += decision.events

    def _read(self, line: str) -> Action | Overruling:
        """Each name that the pack lacks is completed, or learnt."""
        while True:
            try:
                return read_entry(line, self.state)
            except (NoSuchCard, NoSuchThing, NotChance) as error:
                word = str(error.details.get("word"))
                if word not in normalise(line):
                    raise
                kinds = self._kinds(line, word, error)
            typed = re.search(re.escape(word), line, re.IGNORECASE)
            thing = self._name(typed[0] if typed else word, kinds)
            before, _, after = (
                (line[: typed.start()], "", line[typed.end() :]) if typed else normalise(line).partition(word)
            )
            line = f"{before} {thing} {after}"

    def _kinds(self, line: str, word: str, error: UnknownName) -> tuple[str, ...]:
        """What the word may be, by its verb. A choice's answer is a new card only for an unknown one."""
        pick = self.state.choice
        may_be_named = isinstance(pick, Pick) and (pick.secret or not UNKNOWNS.isdisjoint(pick.answers))
        if isinstance(error, NoSuchThing) and not may_be_named:
            raise error
        try:
            entry = read_entry(normalise(line).replace(word, " ?treasure ", 1), self.state)
        except BadInput:
            return _UNKNOWN_NAME[type(error)]
        verb = entry.verb if isinstance(entry, Action) and isinstance(error, NoSuchCard) else ""
        return _KINDS_FOR.get(verb, _UNKNOWN_NAME[type(error)])

    def _name(self, text: str, kinds: tuple[str, ...]) -> str:
        """The ID of what is called so. A part of a name is put to the table, since the box may have both."""
        known = {card: self.state.pack.definition[card] for card in self._could_be(kinds)}
        names = {bare(name): card for name, card in ids_by_name(known).items() if card in known}
        typed = bare(text)
        partly = [
            *matching_ids(text, known),
            *(card for name, card in names.items() if name.startswith(typed)),
            *(card for name, card in names.items() if typed in name),
        ]
        alike = [*partly, *(names[name] for name in get_close_matches(typed, names, cutoff=0.7))]
        if options := tuple(dict.fromkeys(alike))[:_LIKE]:
            options += (NEW,)
            # Enter completes a part of a name. It never takes a card that is only spelt much the same.
            which = Question("which", {}, {"name": text}, options, True, next(iter(partly), None))
            answer = self._table.ask(which)
            if (
                thing := next(iter(matching_ids(answer, known)), None) or option_meant(answer, options)
            ) != NEW:
                return thing
        thing, pack = learn(self._table, text.strip(), kinds, self.state.pack)
        self._define(pack)
        return thing

    def _define(self, pack: Pack) -> None:
        if pack != self.state.pack:
            self._take(define(self.state, pack))

    def _could_be(self, kinds: tuple[str, ...]) -> list[str]:
        decks = [deck for deck, its_kinds in _KINDS.items() if set(its_kinds) & set(kinds)]
        return [card for card, deck in self.state.pack.deck_of.items() if deck in decks]

    def ask_for(self, need: Need, state: State) -> Given:
        """The answer may run on to what would be asked next, as brackets do."""
        if need.kind in UNKNOWN:
            return self._ask_if_shown(need)
        if need.kind in ("room", "monster"):
            return self._ask_for_map(need.kind, state)
        words = tuple(map(str, need.among))
        if need.kind in ("colour", "link"):
            key = "link" if need.kind == "link" else "base" if need.purpose == Rule.MONSTER_BASE else "roam"
            names = {"side": need.purpose} if need.kind == "link" else {}
            answer = self._table.ask(Question(key, names, options=words, is_closed=True))
            # Brackets would take `locked door` for two links.
            if one := meaning(answer, words):
                return (one,)
            return self._values(answer, words) or tuple(option_meant(word, words) for word in answer.split())
        answer = self._table.ask(Question(f"die-{need.purpose}", {"who": need.who or ""}, options=words))
        if not (given := self._values(answer, need.among)):
            raise BadInput("notation.number", word=answer, least=1, most=len(words))
        return given

    def _ask_for_map(self, deck: str, state: State) -> Given:
        """A box may hold more copies than its pack says, but a slip of the tongue is likelier."""
        out = Counter(state.pack.original(name) for _, name in on_the_map(state))
        spent = {card for card in state.pack.deck_of if out[card] >= state.pack.copies(card)}
        options = tuple(card for card in self._could_be((deck,)) if card not in spent)
        given = self._cards(self._table.ask(Question(deck, options=options)), deck)
        if given[0] in spent:
            sure = Question("second", {"thing": str(given[0])}, {}, ("no", "yes"), True, "no")
            if option_meant(self._table.ask(sure), sure.options) == "no":
                raise BadInput("real.name-again")
        return given

    def _cards(self, answer: str, deck: str) -> Given:
        if given := self._values(answer, self._could_be(_KINDS[deck])):
            return given
        if not bare(answer).isalnum() or parse_number(answer) is not None or self._values(answer, _WORDS):
            raise BadInput("real.not-a-name", word=answer)
        return ((self._name(answer, _KINDS[deck])),)

    def _values(self, answer: str, wanted: Sequence[int | str]) -> Given:
        """The answer as brackets would hold it, if it opens with one of the values wanted."""
        try:
            given = parse_given(normalise(answer).strip("[]"), self.state)
        except BadInput:
            return ()
        return given if given[:1] and given[0] in wanted else ()

    def _ask_if_shown(self, need: Need) -> Given:
        """A face-down draw is asked about only if its deck has cards that act as they are drawn."""
        deck, pack = need.kind, self.state.pack
        unknown = UNKNOWN[deck]
        options = tuple(card for card in pack.triggered.get("drawn", ()) if pack.deck_of[card] == deck)
        if not options:
            return ()
        if need.purpose == Rule.DEATH_RETURN:
            return (unknown,)
        question = Question(f"shown-{deck}", {"who": need.who or ""}, options=options, default=HIDDEN)
        answer = self._table.ask(question)
        return (unknown,) if normalise(answer) == HIDDEN else self._cards(answer, deck)


def allowing(state: State, line: str) -> Overruling | None:
    """The least `set` that lets a refused action go ahead as it did in the room, if one does."""
    with suppress(BadInput):
        if isinstance(action := read_entry(line, state), Action) and action.seat in state.seats:
            for overruling in _candidates(state, action):
                with suppress(MqError):
                    if not objection(enter(state, overruling).state, action):
                        return overruling
    return None


def _candidates(state: State, action: Action) -> Iterator[Overruling]:
    seat, player = action.seat, state.player(action.seat)
    costs = [move_cost(state, player, link) for link in LINK_KINDS if link != "wall"]
    dearest = max(*costs, option(state, player, "search_cost"), state.options.fight_provoke)
    for moves in range(moves_left(state, player) + 1, dearest + 1):
        yield Overruling(f"{seat}.moves", moves)
    if isinstance(action, act.Go | act.Flee):
        yield Overruling(f"{player.at}.{action.direction}", "door")
    elif isinstance(action, act.Search):
        yield Overruling(f"{player.at}.marker", "none")
    elif isinstance(action, act.MakeDeal):
        prices = (deal.price for deal in state.pack.room[player.at].deals if deal.id == action.deal)
        yield from (Overruling(f"{seat}.gold", price) for price in prices)
    elif (
        isinstance(action, act.PlayCard | act.Equip | act.Sell | act.Give) and action.card in state.pack.card
    ):
        yield Overruling(f"{seat}.hand", (*player.hand, UNKNOWN[state.pack.deck_of[action.card]]))
