"""Every use of chance. Each takes what the brackets give, or else asks the seed, and says which it did."""

from collections.abc import Sequence

from mqcore.model.actions import Given
from mqcore.model.errors import BadInput
from mqcore.model.events import DeckReshuffled
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.words import COLOURS, HIDDEN, LINK_KINDS, Colour, Deck, LinkKind
from mqcore.rules.engine.brackets import Kind
from mqcore.rules.engine.chance import pick
from mqcore.rules.engine.play import Play


def _seed(state: State) -> str:
    if state.viewer:
        raise BadInput("chance.view")
    return state.seed


def known_hand(player: Player) -> tuple[str, ...]:
    """The hand, for a rule whose outcome hangs on what is in it."""
    if HIDDEN in player.hand:
        raise BadInput("chance.view")
    return player.hand


def roll_die(
    play: Play, stream: str, tick: int, sides: int = 6, kind: Kind = "munchkin-die"
) -> tuple[int, bool]:
    given = play.brackets.take(kind)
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
    if given := play.brackets.take("colour"):
        return COLOURS[COLOURS.index(given)], True
    return COLOURS[pick(_seed(play.state), "colour", play.state.ticks.colour, len(COLOURS))], False


def draw_link(play: Play, tick: int) -> tuple[LinkKind, bool]:
    weights: list[int] = [getattr(play.state.pack.links, kind) for kind in LINK_KINDS]
    if given := play.brackets.take("link"):
        index = LINK_KINDS.index(given)
        if not weights[index]:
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
        or not set(given).isdisjoint(state.pack.decks[deck] if state.viewer else pile.reserve)
    )


def will_draw(play: Play, deck: Deck) -> bool:
    """As `can_draw`, for the next draw of this action."""
    if play.state.viewer:
        raise BadInput("chance.view")
    pile = play.state.pile(deck)
    return bool(pile.left or pile.discards) or play.brackets.peek(deck) in pile.reserve


def draw_from(play: Play, deck: Deck) -> tuple[str, bool]:
    """Pick a card for the caller's event to name. The caller has asked `will_draw`."""
    seed = _seed(play.state)
    pile, given = play.state.pile(deck), play.brackets.take(deck)
    if given in pile.reserve:
        return str(given), True
    if not pile.left:
        play.emit(DeckReshuffled, Rule.CARDS_RESHUFFLE, deck)
        pile = play.state.pile(deck)
    if given is None:
        return pile.left[pick(seed, deck, pile.ticks, len(pile.left))], False
    if given not in pile.left:
        raise BadInput("chance.not-in-deck", value=given)
    return str(given), True
