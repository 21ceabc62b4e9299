"""Every use of chance. Each asks the play's source, or else the seed, and says whether it was given."""

from collections.abc import Sequence
from typing import Any

from mqcore.model.actions import Given
from mqcore.model.errors import BadInput
from mqcore.model.events import DeckReshuffled
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import (
    COLOURS,
    DECKS,
    DRAWN,
    HIDDEN,
    LINK_KINDS,
    STATED_UNKNOWNS,
    UNKNOWN,
    UNKNOWNS,
    Colour,
    Deck,
    LinkKind,
)
from mqcore.rules.engine.chance import Kind, Need
from mqcore.rules.engine.play import Play


def roll_die(
    play: Play,
    stream: str,
    tick: int,
    sides: int = 6,
    kind: Kind = "munchkin-die",
    *,
    who: str,
    edges: Sequence[int] | None = None,
) -> tuple[int, bool]:
    return _ask(play, Need(kind, stream, who, range(1, sides + 1), stream, tick, (), edges))


def pick_among(play: Play, seat: str, cards: Sequence[str]) -> tuple[str, bool]:
    return _ask(play, Need("pick", "", seat, cards, "card", play.state.ticks.card))


def roll_colour(play: Play, rule: Rule) -> tuple[Colour, bool]:
    return _ask(play, Need("colour", rule, None, COLOURS, "colour", play.state.ticks.colour))


def draw_link(play: Play, tick: int, side: str) -> tuple[LinkKind, bool]:
    weights = [getattr(play.state.pack.links, kind) for kind in LINK_KINDS]
    return _ask(play, Need("link", side, None, LINK_KINDS, "link", tick, weights))


def draw_from(play: Play, deck: Deck, rule: Rule, seat: str | None = None) -> tuple[str, bool] | None:
    """A card for the caller's event to name, or None if there is none to draw."""
    state, pile = play.state, play.state.pile(deck)
    if state.viewer:
        raise BadInput("chance.view")
    left = pile.drawable
    discards = pile.discards if state.options.cards_reshuffle else ()
    need = Need(deck, rule, seat, left or sorted(discards), deck, pile.ticks)
    if not (need.among or state.real or play.chance.peek(need) in (*pile.reserve, HIDDEN, *UNKNOWNS)):
        return None
    card, is_given = _ask(play, need)
    card = UNKNOWN[deck] if card == HIDDEN else card
    if not left and discards:
        is_from_elsewhere = is_given and card in (*pile.reserve, *STATED_UNKNOWNS)
        if not (state.uncounted if state.real else is_from_elsewhere):
            play.emit(DeckReshuffled, Rule.CARDS_RESHUFFLE, deck)
    return card, is_given


def can_draw(state: State, deck: Deck, given: Given = ()) -> bool:
    """Whether a draw would find a card. A scenario's reserve counts only where the brackets name it."""
    pile = state.pile(deck)
    return bool(
        pile.left
        or (pile.discards and state.options.cards_reshuffle)
        or state.real
        or (given and not set(given).isdisjoint(state.pack.decks[deck] if state.viewer else pile.reserve))
    )


def known(cards: tuple[str, ...]) -> tuple[str, ...]:
    """The cards, for a rule whose outcome hangs on what they are, and which a view cannot decide."""
    if HIDDEN in cards:
        raise BadInput("chance.view")
    return cards


def why_impossible(value: int | str, need: Need, state: State) -> BadInput | None:
    """Why this value could not come, if it could not."""
    if need.kind in DECKS:
        return _why_not_drawn(str(value), need, need.kind, state)
    if value not in need.among:
        return BadInput("chance.no-such-face", value=value, sides=len(need.among))
    if need.weights and value not in need.odds() and not state.real:
        return BadInput("chance.no-such-link", value=value)
    return None


def _why_not_drawn(card: str, need: Need, deck: Deck, state: State) -> BadInput | None:
    if deck in UNKNOWN and card in (HIDDEN, UNKNOWN[deck]) and (state.real or state.is_scenario):
        return None
    if card == DRAWN.get(deck) and state.is_scenario and not state.real:
        return None
    # Rule table.real: no card is refused for lack of copies.
    is_there = (
        state.pack.deck_of.get(card) == deck
        if state.real
        else card in (*need.among, *state.pile(deck).reserve)
    )
    return None if is_there else BadInput("chance.not-in-deck", value=card)


def _ask(play: Play, need: Need) -> tuple[Any, bool]:
    state = play.state
    if (value := play.chance.give(need, state)) is not None:
        if error := why_impossible(value, need, state):
            raise error
        return value, True
    if not state.real or need.kind == "pick":
        return need.from_seed(state), False
    if need.kind in UNKNOWN:
        return UNKNOWN[need.kind], True
    raise BadInput(f"chance.real-{need.kind}")
