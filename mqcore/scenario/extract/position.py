"""A state as the tables of a scenario, with every default left out."""

from typing import Any

from mqcore.model.dungeon import Room
from mqcore.model.options import DEFAULT_RULESET, RULESETS
from mqcore.model.pack import Pack
from mqcore.model.state import Monster, Player, State
from mqcore.model.words import DIRECTIONS, ENTRANCE, HOLDINGS
from mqcore.notation.options import ruleset_options
from mqcore.rules.modifiers import allowance, full_health
from mqcore.scenario.enhancers import listing
from mqcore.scenario.position import BUY_LEVEL, USE

Table = dict[str, Any]


def rules_tables(state: State, base: Pack) -> Table:
    ruleset = state.ruleset if state.ruleset in RULESETS else DEFAULT_RULESET
    usual = ruleset_options(ruleset, base)[1].by_rule()
    options = {name: value for name, value in state.options.by_rule().items() if value != usual[name]}
    return _stated(rules=ruleset != DEFAULT_RULESET and ruleset, real=state.real, options=options)


def player_table(state: State, player: Player) -> Table:
    options = state.options
    table = _stated(name=state.name(player.seat))
    for key, usual in (
        ("level", options.setup_level),
        # A limit that hangs on a condition may be another before the scenario's fight starts.
        ("health", min(options.setup_health, full_health(state, player)) if state.pack.is_steady else None),
        ("gold", options.setup_gold),
        ("at", ENTRANCE),
    ):
        if getattr(player, key) != usual:
            table[key] = getattr(player, key)
    table |= _stated(tags=list(player.tags), **{each: list(player.cards_in(each)) for each in HOLDINGS})
    uses = [use for use in state.turn.used if use.seat == player.seat]
    used = [f"{USE} {use.use}" if use.use else use.card for use in uses if use.trigger is None]
    fired = [f"{use.card} {use.trigger + 1}" for use in uses if use.trigger is not None]
    if player.seat == state.turn.active:
        table |= _moves(state, player) | _stated(sales=state.turn.sales)
        used += [BUY_LEVEL] * state.turn.bought_level
    return table | _stated(used=used, fired=fired)


def _moves(state: State, player: Player) -> Table:
    """Move left does not say how much was spent if the allowance has since fallen, or hangs on an `if`."""
    spent, full = state.turn.spent, allowance(state, player)
    if 0 < spent <= full and state.pack.is_steady:
        return {"moves": full - spent}
    return _stated(spent=spent)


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
    table = _stated(at=monster.at, base=monster.base, boss=monster.boss)
    if (cards := listing(monster, state.pack)) is not None:
        return table | _stated(enhancers=cards)
    enhancers = [
        {"source": each.source, "n": each.n}
        | _stated(treasures=each.treasures, tags=list(each.tags), **{"min-treasures": each.min_treasures})
        for each in monster.enhancers
    ]
    return table | _stated(enhancers=enhancers, cards=list(monster.cards))


def play_table(state: State) -> Table:
    piles = state.piles
    return _stated(
        turn=state.turn.active != state.seats[0] and state.turn.active,
        number=state.turn.number > 1 and state.turn.number,
        discards=[*piles.ability.discards, *piles.treasure.discards, *piles.monster.discards],
    )


def _stated(**keys: object) -> Table:
    return {key: value for key, value in keys.items() if value}
