"""What came of a trial, in terms that a player can check."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal

from mqcore.analysis.review.signs import rooms_from_entrance
from mqcore.game.game import Game
from mqcore.model.events import FightEnded, MunchkinDied
from mqcore.model.state import State
from mqcore.model.words import Seat
from mqcore.reducers.evolve import fold
from mqcore.rules.modifiers import modifier_total

What = Literal["death", "fight", "game", "kills", "level", "bonus", "cards", "health", "gold", "way"]
"""A seat died (in the fight that was on, if one was), won that fight, or won the game; how many other fights
it won; and in the end what it has, and how many rooms it is from the Entrance."""

Facts = Mapping[tuple[What, Seat], int]


def facts_of(start: State, game: Game) -> Facts:
    facts, end = Counter[tuple[What, Seat]](), game.state
    is_first_fight = start.fight is not None
    for group in game.history.between(start.seq):
        for index, event in enumerate(group.events):
            if type(event) is MunchkinDied and (is_first_fight or not start.fight):
                facts["death", event.seat] = 1
            elif type(event) is FightEnded:
                fight = fold(group.events[:index], group.before or start).fight
                for seat in fight.munchkins if fight and event.outcome == "won" else ():
                    facts["fight" if is_first_fight else "kills", seat] += 1
                is_first_fight = False
    for player in end.players:
        seat = player.seat
        facts["game", seat] = end.won(seat)
        facts["level", seat] = player.level
        facts["bonus", seat] = modifier_total(end, player, "bonus")
        facts["cards", seat] = len(player.cards)
        facts["health", seat] = player.health
        facts["gold", seat] = player.gold
        facts["way", seat] = rooms_from_entrance(end, player.at)
    return facts
