"""What a munchkin's table and room, and the house rules, add to their numbers."""

from mqcore.model.breakdown import Term, TermKind
from mqcore.model.cards import Conditional, Item, Modifier, Modifying, Proviso
from mqcore.model.state import Player, State, those_of
from mqcore.model.words import TOP_LEVEL
from mqcore.rules.applicable import (
    PathWithTags,
    despite_drawbacks,
    has_drawbacks,
    is_idle,
    lifted,
    meets,
    option,
    supposing,
)
from mqcore.rules.conditions import stored_path
from mqcore.rules.paths import Path, Roles, how_many


def times_met(
    state: State,
    player: Player,
    entry: Proviso,
    card: str,
    favour: int,
    kind: type[Path] = PathWithTags,
    foe: str | None = None,
) -> int:
    """How often an entry of `conditional` counts. `favour` is above 0 if it helps the munchkin."""
    if player.attached:
        is_met = despite_drawbacks(
            state, player, favour, lambda one: _meets(state, one, entry, card, kind, foe)
        )
    else:
        is_met = _meets(state, player, entry, card, kind, foe)
    if not (is_met and entry.per):
        return is_met
    roles = Roles(player.seat, player.seat, card, None, foe)
    return how_many(stored_path(entry.per, kind).read(supposing(state, player), roles))


def _meets(
    state: State, player: Player, entry: Proviso, card: str, kind: type[Path], foe: str | None
) -> bool:
    return (
        entry.min_level <= player.level <= entry.max_level
        and (entry.race is None or entry.race in player.table)
        and (entry.class_ is None or entry.class_ in player.table)
        and (entry.if_ is None or meets(state, player, entry.if_, card, kind, foe))
    )


def as_condition(entry: Proviso) -> str | None:
    """All that the entry asks, as one condition."""
    clauses = [
        *([f"self.race == {entry.race}"] if entry.race else []),
        *([f"self.class == {entry.class_}"] if entry.class_ else []),
        *([f"self.level >= {entry.min_level}"] if entry.min_level > 1 else []),
        *([f"self.level <= {entry.max_level}"] if entry.max_level < TOP_LEVEL else []),
    ]
    if entry.if_ is None:
        return " and ".join(clauses) or None
    return " or ".join(" and ".join([*clauses, each]) for each in entry.if_.split(" or "))


def _parts(
    state: State, player: Player, card: Modifying, modifier: Modifier, foe: str | None = None
) -> list[tuple[int, Conditional | None]]:
    """What the card itself adds, and each of its entries that counts."""
    if type(card) is Item and (card.only or card.only_if or player.attached) and is_idle(state, player, card):
        return []
    parts: list[tuple[int, Conditional | None]] = [(getattr(card, modifier), None)]
    for entry in card.conditional:
        if (n := getattr(entry, modifier)) and (
            times := times_met(state, player, entry, card.id, n, foe=foe)
        ):
            parts.append((n * times, entry))
    if player.attached and not has_drawbacks(state, player, card.id):
        return [part for part in parts if part[0] > 0]
    return parts


def modifier_terms(state: State, player: Player, modifier: Modifier, foe: str | None = None) -> list[Term]:
    """A term for each card on the table that changes the number, then for the room and the house rules.

    What hangs on an `if` has a term of its own, which names the condition.
    """
    pack, terms = state.pack, []
    adding = pack.modifying[modifier]
    for source in (*player.table, player.at, *pack.house_ids):
        if source not in adding:
            continue
        kind: TermKind = "room" if source == player.at else "card" if source in pack.card else "house"
        plain, own = 0, []
        for n, entry in _parts(state, player, adding[source], modifier, foe):
            if entry and entry.if_:
                own.append(Term(kind, n, source, as_condition(entry)))
            else:
                plain += n
        if plain:
            terms.append(Term(kind, plain, source))
        terms += own
    return terms


def modifier_total(state: State, player: Player, modifier: Modifier) -> int:
    pack, total = state.pack, 0
    adding = pack.modifying[modifier]
    for source in (player.at, *player.table, *pack.house_ids):
        if source in adding:
            for n, _ in _parts(state, player, adding[source], modifier):
                total += n
    return total


def too_big(state: State, player: Player) -> int:
    """Rule cards.big: the Move that the munchkin's big weapons cost."""
    if not (big := those_of(player.table, state.pack.big)):
        return 0
    free: int = option(state, player, "cards_big") + len([*filter(big.count, lifted(state, player, "big"))])
    return max(0, len(big) - free) * state.options.cards_big_cost


def allowance(state: State, player: Player) -> int:
    """A whole turn's Move."""
    moves = state.options.setup_moves + modifier_total(state, player, "moves") - too_big(state, player)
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
    hands = max(0, state.options.cards_hands + extra)
    for card in player.table:
        if card in grips:
            hands -= grips[card]
    if player.attached:
        hands += sum([grips.get(card, 0) for card in lifted(state, player, "slot")])
    return hands


def excess_cards(state: State) -> int:
    active = state.player(state.turn.active)
    limit: int = option(state, active, "turn_charity")
    return len(active.hand) - limit
