"""How a munchkin would fare against the Boss, were they in the Entrance at level 10."""

from typing import NamedTuple

from msgspec.structs import replace

from mqcore.analysis.review.assets import arms
from mqcore.bots.sensible.fight_odds import percent
from mqcore.bots.sensible.fighting import GOOD_CHANCE
from mqcore.model.state import Player, State
from mqcore.model.words import ENTRANCE, TOP_LEVEL
from mqcore.rules.modifiers import modifier_total
from mqcore.rules.strength import monster_strength


class Threat(NamedTuple):
    """More of each is better. The last three count only for one who could be there in a turn."""

    lead: float
    """In tens of strength."""
    alone: float
    """Their chance of a round, with no help and no hindrance."""
    opposed: float = 0
    """Their chance with any partners, if the rivals use all that they hold."""
    unstoppable: float = 0
    """It falls with each card that a rival could break the fight up with."""
    partners: float = 0
    """Those at level 10 who stand near enough to help, if help is needed."""


def threat(state: State, player: Player) -> Threat:
    monsters = state.monsters_in(ENTRANCE)
    against = 1 + len(monsters)
    lead, dice = _strength(state, player)
    lead -= state.options.boss_level
    tens = max(-2, min(lead / 10, 2))
    lead -= sum([monster_strength(state, each).total for each in monsters])
    alone = percent(lead + round(arms(state, player).boosts), dice, against) / 100
    if player.level + 1 < TOP_LEVEL:
        return Threat(tens, alone)
    side = [player]
    for other in state.players:
        is_near = other.level == TOP_LEVEL and state.dungeon.within_reach(ENTRANCE, other.at)
        if other is not player and is_near and percent(lead, dice, against) < GOOD_CHANCE:
            more, more_dice = _strength(state, other)
            lead, dice = lead + more, dice + more_dice
            side.append(other)
    rivals = [arms(state, each) for each in state.players if each not in side]
    tilt = sum([arms(state, each).boosts for each in side]) - sum([each.hindrances for each in rivals])
    opposed = percent(lead + round(tilt), dice, against) / 100
    return Threat(tens, alone, opposed, 0.4 ** sum([each.stoppers for each in rivals]), len(side) - 1)


def _strength(state: State, player: Player) -> tuple[int, int]:
    """And dice."""
    there = replace(player, level=TOP_LEVEL, at=ENTRANCE)
    return TOP_LEVEL + modifier_total(state, there, "bonus"), max(0, 1 + modifier_total(state, there, "dice"))
