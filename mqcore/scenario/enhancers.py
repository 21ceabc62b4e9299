"""A monster's `enhancers` key: the cards that it lists, and what they leave on the monster."""

from collections.abc import Sequence

from msgspec.structs import replace

from mqcore.model.cards import Ability, Card
from mqcore.model.effects import Enhance
from mqcore.model.pack import Pack
from mqcore.model.state import Enhancer, Monster
from mqcore.rules.cards import is_identity, is_reusable


def enhancers_of(card: Card) -> list[Enhancer]:
    """What one use of the card, or of a class's power, gives its target."""
    effects = card.power if isinstance(card, Ability) and is_identity(card) else card.effects
    aimed = (each for each in effects if isinstance(each, Enhance) and each.who == "target")
    return [
        Enhancer(card.id, each.n, each.treasures, each.min_treasures, each.tags)
        for each in aimed
        if isinstance(each.n, int)
    ]


def enhanced(monster: Monster, listed: Sequence[Card]) -> Monster:
    """A single-use card stays on the monster. A power or a reusable item enhances without leaving one."""
    enhancers = tuple(each for card in listed for each in enhancers_of(card))
    staying = (card.id for card in listed if not (is_identity(card) or is_reusable(card)))
    return replace(monster, enhancers=enhancers, cards=tuple(sorted(staying)))


def listing(monster: Monster, pack: Pack) -> list[Card]:
    """A card is listed once for each use, however many times that one use enhances."""
    cards, index = [], 0
    while index < len(monster.enhancers):
        cards.append(card := pack.card[monster.enhancers[index].source])
        index += max(1, len(enhancers_of(card)))
    return cards


def can_be_listed(monster: Monster, pack: Pack) -> bool:
    """Not if a card did only part of its work, as one does that banishes its monster and summons it back."""
    if not monster.enhancers:
        # Most have none, and `mq extract` asks of every monster after every action.
        return not monster.cards
    return enhanced(monster, listing(monster, pack)) == monster
