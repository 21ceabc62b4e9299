"""A state as the tables of a scenario, with every default left out."""

from typing import Any

from mqcore.model.dungeon import Room
from mqcore.model.options import DEFAULT_RULESET, RULESETS
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import DIRECTIONS, ENTRANCE
from mqcore.rules.modifiers import allowance, full_health
from mqcore.scenario.enhancers import listing
from mqcore.scenario.position import BUY_LEVEL

Table = dict[str, Any]


def rules_tables(state: State) -> Table:
    ruleset = state.ruleset if state.ruleset in RULESETS else DEFAULT_RULESET
    usual = RULESETS[ruleset].by_rule()
    options = {name: value for name, value in state.options.by_rule().items() if value != usual[name]}
    return _stated(rules=ruleset != DEFAULT_RULESET and ruleset, options=options)


def player_table(state: State, player: Player) -> Table:
    options = state.options
    table = _stated(name=state.name(player.seat))
    for key, usual in (
        ("level", options.setup_level),
        ("health", min(options.setup_health, full_health(state, player))),
        ("gold", options.setup_gold),
        ("at", ENTRANCE),
    ):
        if getattr(player, key) != usual:
            table[key] = getattr(player, key)
    table |= _stated(hand=list(player.hand), table=list(player.table))
    used = [use.card for use in state.turn.used if use.seat == player.seat]
    if player.seat == state.turn.active:
        table |= _moves(state, player)
        used += [BUY_LEVEL] * state.turn.bought_level
    return table | _stated(used=used)


def _moves(state: State, player: Player) -> Table:
    """Move left does not say how much was spent if the allowance has since fallen below it."""
    spent, full = state.turn.spent, allowance(state, player)
    return {} if not spent else {"moves": full - spent} if 0 < spent <= full else {"spent": spent}


def room_table(state: State, room: Room) -> Table:
    """A link between two rooms is stated once, by the one to the south or west."""
    sides = [side for side in DIRECTIONS if side in ("north", "east") or not state.dungeon.beyond(room, side)]
    return _stated(
        at=room.id != ENTRANCE and list(room.at),
        links={side: room.link(side) for side in sides if room.link(side) != "passage"},
        marker=room.marker != "none" and room.marker,
        ransacked=not room.looted and room.ransacked > 1 and room.ransacked,
        floor=list(room.floor),
        searched=room.id in state.turn.searched,
    )


def monster_table(state: State, monster: Monster) -> Table:
    enhancers = [card.id for card in listing(monster, state.pack)]
    return _stated(at=monster.at, base=monster.base, boss=monster.boss, enhancers=enhancers)


def play_table(state: State) -> Table:
    piles = state.piles
    return _stated(
        turn=state.turn.active != state.seats[0] and state.turn.active,
        number=state.turn.number > 1 and state.turn.number,
        discards=[*piles.ability.discards, *piles.treasure.discards, *piles.monster.discards],
    )


def _stated(**keys: object) -> Table:
    return {key: value for key, value in keys.items() if value}
