"""What a munchkin's table and room add to their numbers."""

from mqcore.model.breakdown import Term
from mqcore.model.cards import Conditional, Item, Modifier, Modifying
from mqcore.model.state import Player, State


def may_use(player: Player, card: Modifying) -> bool:
    """Rule cards.only. A race or class is on the table exactly while the player is it."""
    return type(card) is not Item or card.only is None or card.only in player.table


def _meets(player: Player, condition: Conditional) -> bool:
    return (
        condition.min_level <= player.level <= condition.max_level
        and (condition.race is None or condition.race in player.table)
        and (condition.class_ is None or condition.class_ in player.table)
    )


def _worth(player: Player, card: Modifying, modifier: Modifier) -> int:
    if not may_use(player, card):
        return 0
    worth: int = getattr(card, modifier)
    for condition in card.conditional:
        if _meets(player, condition):
            worth += getattr(condition, modifier)
    return worth


def modifier_terms(state: State, player: Player, modifier: Modifier) -> list[Term]:
    """A term for each card on the table that changes the number, and then one for the room."""
    sources = state.pack.modifying[modifier]
    terms = []
    for source in (*player.table, player.at):
        if source in sources and (n := _worth(player, sources[source], modifier)):
            terms.append(Term("room" if source == player.at else "card", n, source))
    return terms


def modifier_total(state: State, player: Player, modifier: Modifier) -> int:
    sources = state.pack.modifying[modifier]
    total = _worth(player, sources[player.at], modifier) if player.at in sources else 0
    for card in player.table:
        if card in sources:
            total += _worth(player, sources[card], modifier)
    return total


def big_items(state: State, player: Player) -> int:
    big = state.pack.big
    return 0 if big.isdisjoint(player.table) else len([card for card in player.table if card in big])


def allowance(state: State, player: Player) -> int:
    """A whole turn's Move. Each big weapon after the first costs 1 (rule cards.big)."""
    moves = state.options.setup_moves + modifier_total(state, player, "moves")
    if big := big_items(state, player):
        moves -= big - 1
    return moves if moves > 0 else 0


def moves_left(state: State, player: Player) -> int:
    """Rule turn.moves. Off turn it is the full allowance."""
    left = allowance(state, player) - (state.turn.spent if player.seat == state.turn.active else 0)
    return left if left > 0 else 0


def full_health(state: State, player: Player) -> int:
    """Where healing stops (rules death.health and health.limit)."""
    health = state.options.setup_health + modifier_total(state, player, "health")
    return health if health > 1 else 1


def free_hands(state: State, player: Player) -> int:
    """Rule cards.slots. It is below 0 just after a hand that held something was lost."""
    extra, grips = modifier_total(state, player, "extra_hands"), state.pack.grip
    hands = 2 + extra if extra > -2 else 0
    for card in player.table:
        if card in grips:
            hands -= grips[card]
    return hands
