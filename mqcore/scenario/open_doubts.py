"""Why open chance can leave a script with no ruling, and the lines that would mend it."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Final

from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.actions import Action, Given
from mqcore.model.errors import Doubt, MqError
from mqcore.model.state import State
from mqcore.model.words import AS_UNKNOWN, COLOURS, DECKS, OPEN, Deck
from mqcore.notation.actions import format_action
from mqcore.notation.words import normalise
from mqcore.reducers.parts import deck_of
from mqcore.rules.engine.legal import legal_actions
from mqcore.rules.monsters import free_bases
from mqcore.scenario.branches import Branch, Filled
from mqcore.scenario.schema import Scenario
from mqcore.scenario.script import KEY, Line

_ANSWERS_SHOWN: Final = 8


class Undecided(Exception):
    def __init__(self, *doubts: Doubt) -> None:
        self.doubts = doubts


def _doubt(
    scenario: Scenario, line: Line | None, add: Iterable[str], reason: str, **details: object
) -> Doubt:
    doubt = Doubt(reason, **details)
    doubt.add = tuple(add)
    return doubt.at(scenario.file, line.number, KEY) if line else doubt.at(scenario.file)


def colour_is_ambiguous(scenario: Scenario, line: Line, action: Action, state: State) -> Undecided:
    colour = next(value for value in action.given if value in COLOURS)
    at = action.given.index(colour)
    both = replace(action, given=(*action.given[:at], free_bases(state)[0], *action.given[at:]))
    has_options = "options" in map(normalise, scenario.document.tables)
    off = ("roam.refill = false",) if has_options else ("[options]", "roam.refill = false")
    return Undecided(
        _doubt(scenario, line, off, "scenario.one-colour", colour=colour),
        _doubt(scenario, line, [format_action(both)], "scenario.both-colours"),
    )


def stops_some_ways(
    scenario: Scenario, line: Line, branch: Branch, chance: Fraction, why: MqError
) -> Undecided:
    return Undecided(
        _doubt(scenario, line, _as_given(branch), "scenario.some-ways", chance=chance, cause=why)
    )


def choice_is_unanswered(scenario: Scenario, line: Line, state: State, chance: Fraction) -> Undecided:
    assert state.choice
    first, *others = map(format_action, legal_actions(state, state.choice.seat))
    add = [first, *(f"# {answer}" for answer in others[:_ANSWERS_SHOWN])]
    details = {"chance": chance, "seat": state.choice.seat, "rule": state.choice.rule}
    return Undecided(_doubt(scenario, line, add, "scenario.unanswered", **details))


def turns_on_unknown_card(scenario: Scenario, line: Line, branch: Branch) -> Undecided:
    return Undecided(_doubt(scenario, line, _naming(branch, DECKS[:2]), "scenario.unknown-card"))


def hangs_on_our_deck(scenario: Scenario, branch: Branch, decks: tuple[Deck, ...]) -> Undecided:
    drawing = (line for line, filled in branch.lines().items() if _draws_from(filled, decks, branch.state))
    reason = "scenario.which-room" if "room" in decks else "scenario.which-monster"
    return Undecided(_doubt(scenario, next(drawing, None), _naming(branch, decks), reason))


def too_many_ways(scenario: Scenario, line: Line | None, branch: Branch) -> Undecided:
    return Undecided(_doubt(scenario, line, _as_given(branch), "scenario.too-many-ways", limit=limits.WAYS))


def _draws_from(filled: Filled, decks: tuple[Deck, ...], state: State) -> bool:
    return any(_deck(value, state) in decks for value in filled.open)


def _deck(value: int | str, state: State) -> Deck | None:
    return deck_of(state, str(value)) if value in state.pack.deck_of or value in AS_UNKNOWN else None


def _naming(branch: Branch, decks: tuple[Deck, ...]) -> Iterator[str]:
    """Each line that draws from these decks, with a place in its brackets for what came."""
    for filled in branch.lines().values():
        if _draws_from(filled, decks, branch.state):
            yield from _written(filled, branch.state, decks, keeps_dice=False)


def _as_given(branch: Branch) -> Iterator[str]:
    """Each line that leaves chance open, with the dice of one way as an example."""
    for filled in branch.lines().values():
        yield from _written(filled, branch.state, DECKS[2:], keeps_dice=True)


def _written(filled: Filled, state: State, decks: tuple[Deck, ...], keeps_dice: bool) -> Iterator[str]:
    if filled.line is None:
        yield from ("[monsters.MONSTER]", "level = 1", 'at = "entrance"', "boss = true")
        return
    text, _, written = filled.line.text.replace("［", "[").partition("[")
    values: Given = filled.given or () if keeps_dice else (*written.strip(" ]］").split(), *filled.open)
    words = [
        deck.upper() if deck in decks and value in filled.open else str(value)
        for value in values
        for deck in [_deck(value, state)]
        if value not in filled.open or deck in decks or (keeps_dice and not deck)
    ]
    if set(words) - {"vs", OPEN} and (keeps_dice or filled.open):
        yield f"{text.strip()} [{' '.join(words)}]"
