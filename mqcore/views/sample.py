"""A whole state that could lie behind a view, for whoever wants to play on from what they know."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from random import Random

from msgspec.structs import replace

from mqcore.model.choices import Sharing
from mqcore.model.state import Pile, Piles, Player, State
from mqcore.model.words import DECKS, HIDDEN, Deck
from mqcore.rules.position import whereabouts


def sample(view: State, rng: Random) -> State:
    """A state that the view's seat cannot tell from the real one, with a new seed.

    The unseen cards are dealt afresh. Only `rng.random()` is used, which is the same in every Python.
    """
    unseen = _Unseen(view, rng)
    fight, choice, players = view.fight, view.choice, list(view.players)
    # Loot lies in the hand of whoever won it, and is all treasure.
    if isinstance(choice, Sharing):
        at = view.seats.index(choice.seat)
        players[at], loot = unseen.deal_loot(players[at], choice.loot)
        choice = replace(choice, loot=loot)
    elif fight and fight.loot:
        at = view.seats.index(fight.fighter)
        players[at], loot = unseen.deal_loot(players[at], fight.loot)
        fight = replace(fight, loot=loot)
    players = [unseen.deal_hand(player) for player in players]
    return replace(
        view,
        seed=f"{int(rng.random() * 2**53):014x}",
        players=tuple(players),
        piles=Piles(*(Pile(tuple(unseen.decks[deck]), view.pile(deck).discards) for deck in DECKS)),
        fight=fight,
        choice=choice,
        viewer=None,
    )


class _Unseen:
    """The cards that the view does not show, each deck in order."""

    def __init__(self, view: State, rng: Random) -> None:
        self.decks = {deck: list(cards) for deck, cards in view.pack.decks.items()}
        self._deck_of = view.pack.deck_of
        self._rng = rng
        self._remove(card for card, place in whereabouts(view) if place.kind not in ("deck", "reserve"))
        self._remove(view.dungeon.room)
        self._remove(monster.id for monster in view.monsters)

    def deal_hand(self, player: Player) -> Player:
        if HIDDEN not in player.hand:
            return player
        hand = [self._draw("ability", "treasure") if card == HIDDEN else card for card in player.hand]
        return replace(player, hand=tuple(sorted(hand)))

    def deal_loot(self, player: Player, loot: tuple[str, ...]) -> tuple[Player, tuple[str, ...]]:
        shown = [card for card in loot if card != HIDDEN]
        new = list((Counter(shown) - Counter(player.hand)).elements())
        self._remove(new)
        drawn = [self._draw("treasure") for card in loot if card == HIDDEN]
        hand = list(player.hand)
        for card in new + drawn:
            hand[hand.index(HIDDEN)] = card
        return replace(player, hand=tuple(sorted(hand))), tuple(sorted(shown + drawn))

    def _draw(self, *decks: Deck) -> str:
        piles = [self.decks[deck] for deck in decks]
        place = int(self._rng.random() * sum(map(len, piles)))
        return piles[0].pop(place) if place < len(piles[0]) else piles[1].pop(place - len(piles[0]))

    def _remove(self, cards: Iterable[str]) -> None:
        for card in cards:
            if deck := self._deck_of.get(card):
                del self.decks[deck][bisect_left(self.decks[deck], card)]
