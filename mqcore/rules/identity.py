"""Rule cards.identity: how many races and classes a munchkin may keep."""

from collections.abc import Mapping
from typing import Final

from msgspec.structs import replace

from mqcore.model import events
from mqcore.model.rule import Rule
from mqcore.model.state import Player, State
from mqcore.model.steps import Shed
from mqcore.model.words import IDENTITIES, Identity
from mqcore.rules.applicable import option
from mqcore.rules.engine.play import Play

LIMITS: Final[Mapping[Identity, Rule]] = {"race": Rule.CARDS_RACES, "class": Rule.CARDS_CLASSES}


def limit(state: State, player: Player, kind: Identity) -> int:
    most: int = option(state, player, "cards_races" if kind == "race" else "cards_classes")
    return most


def too_many(state: State, player: Player) -> Identity | None:
    for kind in IDENTITIES:
        if (held := state.identities(player, kind)) and len(held) > limit(state, player, kind):
            return kind
    return None


def make_room(play: Play, player: Player, kind: Identity, new: str) -> bool:
    """Discard the old card, if only one may be kept. True if any other limit may have to be seen to.

    The limit is read with the new card in play, since that may be the very one that raises it.
    """
    if limit(play.state, replace(player, table=tuple(sorted((*player.table, new)))), kind) != 1:
        return True
    if old := play.state.identities(player, kind):
        play.emit(events.CardsDiscarded, Rule.CARDS_IDENTITY, player.seat, "table", old)
    return False


def shed(play: Play, step: Shed) -> None:
    player = play.state.player(step.seat)
    cards = [*play.state.identities(player, step.kind)]
    if len(cards) <= limit(play.state, player, step.kind):
        return
    if step.new in cards and len(cards) > 1:
        cards.remove(step.new)
    if card := play.choose(step.seat, step.kind, [*dict.fromkeys(cards)]):
        play.emit(events.CardsDiscarded, step.rule, step.seat, "table", (card,))
        play.then(step)
