"""A monster's `enhancers` key: the cards that it lists, and what they leave on the monster."""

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


def lies_on_monster(card: Card) -> bool:
    """A single-use card stays on the monster. A power or a reusable item enhances without leaving one."""
    return not (is_identity(card) or is_reusable(card))


def listing(monster: Monster, pack: Pack) -> list[str] | None:
    """The cards that say it all, each once for each use, however many times that one use enhances.

    None if a room, a trigger or a die had a say, or a card did only part of its work.
    """
    cards: list[Card] = []
    given: list[Enhancer] = []
    while len(given) < len(monster.enhancers):
        card = pack.card.get(monster.enhancers[len(given)].source)
        if card is None or not enhancers_of(card):
            return None
        cards.append(card)
        given += enhancers_of(card)
    lying = sorted(card.id for card in cards if lies_on_monster(card))
    return [card.id for card in cards] if (given, lying) == ([*monster.enhancers], [*monster.cards]) else None
