"""Every use of chance. Each takes what the brackets give, or else asks the seed, and says which it did."""

from collections.abc import Sequence

from mqcore.model.actions import Given
from mqcore.model.errors import BadInput
from mqcore.model.events import DeckReshuffled, Event
from mqcore.model.rule import Rule
from mqcore.model.state import State
from mqcore.model.words import COLOURS, HIDDEN, LINK_KINDS, UNKNOWN, UNKNOWNS, Colour, Deck, LinkKind
from mqcore.rules.engine.brackets import NO_BRACKETS, Kind
from mqcore.rules.engine.chance import pick
from mqcore.rules.engine.play import Play


class MissingChance(BadInput):
    """At a real table, an action's brackets lack something that lies face up."""

    kind: Kind
    wanted_for: str
    """The stream of a die, or the side of a link."""
    who: str | None
    sides: int
    events: tuple[Event, ...]
    """The action's consequences up to there."""
    state: State


def _given(
    play: Play, kind: Kind, wanted_for: str = "", who: str | None = None, sides: int = 6
) -> int | str | None:
    given = None if play.brackets is NO_BRACKETS else play.brackets.take(kind)
    if given is None and play.state.real:
        if kind in UNKNOWN:
            return UNKNOWN[kind]
        error = MissingChance(f"chance.real-{kind}")
        error.kind, error.wanted_for, error.who, error.sides = kind, wanted_for, who, sides
        error.events, error.state = tuple(play.events), play.state
        raise error
    return given


def _seed(state: State) -> str:
    if state.viewer:
        raise BadInput("chance.view")
    return state.seed


def known(cards: tuple[str, ...]) -> tuple[str, ...]:
    """The cards, for a rule whose outcome hangs on what they are, and which a view cannot decide."""
    if HIDDEN in cards:
        raise BadInput("chance.view")
    return cards


def roll_die(
    play: Play, stream: str, tick: int, sides: int = 6, kind: Kind = "munchkin-die", *, who: str
) -> tuple[int, bool]:
    given = _given(play, kind, stream, who, sides)
    if given is None:
        return pick(_seed(play.state), stream, tick, sides) + 1, False
    if given not in range(1, sides + 1):
        raise BadInput("chance.no-such-face", value=given, sides=sides)
    return int(given), True


def pick_among(play: Play, cards: Sequence[str]) -> tuple[str, bool]:
    if given := play.brackets.take_among(cards):
        return given, True
    return cards[pick(_seed(play.state), "card", play.state.ticks.card, len(cards))], False


def roll_colour(play: Play) -> tuple[Colour, bool]:
    if given := _given(play, "colour"):
        return COLOURS[COLOURS.index(given)], True
    return COLOURS[pick(_seed(play.state), "colour", play.state.ticks.colour, len(COLOURS))], False


def draw_link(play: Play, tick: int, side: str) -> tuple[LinkKind, bool]:
    weights: list[int] = [getattr(play.state.pack.links, kind) for kind in LINK_KINDS]
    if given := _given(play, "link", side):
        index = LINK_KINDS.index(given)
        if not weights[index] and not play.state.real:
            raise BadInput("chance.no-such-link", value=given)
        return LINK_KINDS[index], True
    point = pick(_seed(play.state), "link", tick, max(1, sum(weights)))
    for kind, weight in zip(LINK_KINDS, weights, strict=True):
        point -= weight
        if point < 0:
            return kind, False
    raise BadInput("impossible.no-links")


def can_draw(state: State, deck: Deck, given: Given = ()) -> bool:
    """Whether a draw would find a card. A scenario's reserve counts only where the brackets name it."""
    pile = state.pile(deck)
    return bool(
        pile.left
        or pile.discards
        or state.real
        or (given and not set(given).isdisjoint(state.pack.decks[deck] if state.viewer else pile.reserve))
    )


def will_draw(play: Play, deck: Deck) -> bool:
    """As `can_draw`, for the next draw of this action."""
    if play.state.viewer:
        raise BadInput("chance.view")
    pile = play.state.pile(deck)
    if pile.left or pile.discards or play.state.real:
        return True
    given = play.brackets.peek(deck)
    return given in pile.reserve or given == HIDDEN or given in UNKNOWNS


def draw_from(play: Play, deck: Deck) -> tuple[str, bool]:
    """Pick a card for the caller's event to name. The caller has asked `will_draw`."""
    state = play.state
    seed, pile = _seed(state), state.pile(deck)
    if play.brackets is not NO_BRACKETS and state.pack.picks_at_random and not state.real:
        _keep_for_picks(play, deck)
    if (given := _given(play, deck)) is not None:
        return _named_card(play, deck, str(given)), True
    left = pile.left or _reshuffled(play, deck)
    return left[pick(seed, deck, pile.ticks, len(left))], False


def _keep_for_picks(play: Play, deck: Deck) -> None:
    """A card that is held, and has no copy to draw, can only be meant for a random pick to come."""
    if play.brackets.any_left:
        held = {card for player in play.state.players for card in player.cards}
        play.brackets.keep_for_picks(deck, held.difference(play.state.pile(deck).cards, UNKNOWNS))


def _named_card(play: Play, deck: Deck, card: str) -> str:
    state, pile = play.state, play.state.pile(deck)
    is_unknown = deck in UNKNOWN and card in (HIDDEN, UNKNOWN[deck])
    if state.real:
        return _from_the_box(play, deck, UNKNOWN[deck] if is_unknown else card)
    if is_unknown and state.is_scenario:
        return UNKNOWN[deck]
    if card not in pile.reserve and card not in (pile.left or _reshuffled(play, deck)):
        raise BadInput("chance.not-in-deck", value=card)
    return card


def _reshuffled(play: Play, deck: Deck) -> tuple[str, ...]:
    play.emit(DeckReshuffled, Rule.CARDS_RESHUFFLE, deck)
    return play.state.pile(deck).left


def _from_the_box(play: Play, deck: Deck, card: str) -> str:
    """Rule table.real: no card is refused for lack of copies, though an ID can be on the map only once."""
    state = play.state
    if card in state.dungeon.room or state.monster(card):
        raise BadInput("chance.on-the-map", value=card)
    if not state.pile(deck).left and state.pile(deck).discards and not state.uncounted:
        play.emit(DeckReshuffled, Rule.CARDS_RESHUFFLE, deck)
    return card
