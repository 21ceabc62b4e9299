"""The rule IDs. They are public: events, refusals and scenarios cite them, so none is ever removed."""

from enum import StrEnum
from typing import Final

REVISION: Final = 1
"""Raised whenever a correction makes some action decide differently."""


class Rule(StrEnum):
    SETUP_PLAYERS = "setup.players"
    SETUP_START = "setup.start"
    SETUP_LEVEL = "setup.level"
    SETUP_HEALTH = "setup.health"
    SETUP_MOVES = "setup.moves"
    SETUP_GOLD = "setup.gold"
    SETUP_ABILITIES = "setup.abilities"
    SETUP_TREASURES = "setup.treasures"

    TURN_ORDER = "turn.order"
    TURN_DRAW = "turn.draw"
    TURN_MOVES = "turn.moves"
    TURN_CHARITY = "turn.charity"
    TURN_FLOOR = "turn.floor"
    TURN_WAITING = "turn.waiting"

    MOVE_COST = "move.cost"
    MOVE_WALL = "move.wall"

    EXPLORE_ROOM = "explore.room"
    EXPLORE_REWARD = "explore.reward"

    ROOM_ENTER = "room.enter"

    DEAL_ROOM = "deal.room"
    DEAL_NO_TRADE = "deal.no-trade"

    SEARCH_ROLL = "search.roll"
    SEARCH_ONCE = "search.once"
    SEARCH_TABLE = "search.table"
    SEARCH_RANSACKED = "search.ransacked"
    SEARCH_LOOTED = "search.looted"

    FIGHT_START = "fight.start"
    FIGHT_PROVOKE = "fight.provoke"
    FIGHT_STRENGTH = "fight.strength"
    FIGHT_TOGETHER = "fight.together"
    FIGHT_COMPARE = "fight.compare"
    FIGHT_LOSS = "fight.loss"
    FIGHT_ROUNDS = "fight.rounds"
    FIGHT_LASTING = "fight.lasting"
    FIGHT_LOCKED = "fight.locked"
    FIGHT_REWARD = "fight.reward"

    FLEE_ROLL = "flee.roll"
    FLEE_FAIL = "flee.fail"

    HELP_RANGE = "help.range"
    HELP_ASK = "help.ask"
    HELP_DICE = "help.dice"
    HELP_LEVELS = "help.levels"
    HELP_SHARE = "help.share"
    HELP_ALONE = "help.alone"
    HELP_MAX = "help.max"

    MONSTER_APPEAR = "monster.appear"
    MONSTER_BASE = "monster.base"
    MONSTER_LIMIT = "monster.limit"
    MONSTER_FINE = "monster.fine"
    MONSTER_DIE_CARD = "monster.die-card"

    ROAM_REFILL = "roam.refill"
    ROAM_FOLLOW = "roam.follow"
    ROAM_STOP = "roam.stop"
    ROAM_STAY = "roam.stay"
    ROAM_LOOP = "roam.loop"
    ROAM_WRAP = "roam.wrap"
    ROAM_FAST = "roam.fast"
    ROAM_SLOW = "roam.slow"
    ROAM_ENTRANCE = "roam.entrance"

    CARDS_TIMING = "cards.timing"
    CARDS_TARGET = "cards.target"
    CARDS_SECRET = "cards.secret"
    CARDS_EQUIP = "cards.equip"
    CARDS_SLOTS = "cards.slots"
    CARDS_BIG = "cards.big"
    CARDS_REUSE = "cards.reuse"
    CARDS_IDENTITY = "cards.identity"
    CARDS_RESHUFFLE = "cards.reshuffle"
    CARDS_RANGE = "cards.range"
    CARDS_ONLY = "cards.only"
    CARDS_LASTING = "cards.lasting"

    POWER_ROLL = "power.roll"
    POWER_ONCE = "power.once"

    LEVEL_BUY = "level.buy"
    LEVEL_TEN = "level.ten"
    LEVEL_RANGE = "level.range"

    HEALTH_LIMIT = "health.limit"

    DEATH_HEALTH = "death.health"
    DEATH_ALL = "death.all"
    DEATH_RETURN = "death.return"
    DEATH_GOLD = "death.gold"

    BOSS_APPEAR = "boss.appear"
    BOSS_FIGHT = "boss.fight"
    BOSS_WIN = "boss.win"
    BOSS_LEAVE = "boss.leave"
    BOSS_PENALTY = "boss.penalty"
    BOSS_LEVEL = "boss.level"

    TABLE_SET = "table.set"
