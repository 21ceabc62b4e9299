"""A game so small that its odds can be worked out, and bots that misbehave in it.

Both players start at level 10 with 1 Health, so each turn holds one round against the Boss. Its loser dies,
and on the next turn kills a rat for the lost level and comes back. The first to win a round wins the game.
"""

import os
import time
from pathlib import Path

from mqcore.model.actions import Accept, Ask, End, Equip, Search
from mqcore.notation.actions import format_action

ROOT = Path(__file__).parents[2]
PACK = Path(__file__).with_suffix(".toml")
SETTINGS = ("setup.level=10", "setup.health=1", "boss.level=10")
DUEL = {
    "players": 2,
    "rules": "plain",
    "settings": SETTINGS,
    "pack": PACK,
    "bot": "tests.sim.duel:champion",
    "seed": "7",
    "jobs": 1,
}
ARMOURY = PACK.with_name("armoury.toml")
ARMED = DUEL | {"pack": ARMOURY, "bot": "tests.sim.duel:armed"}


def words(bot="champion", rules="plain", pack=PACK, players=2, seed="7", boss=10):
    """The same as flags. A run that sweeps the Boss's level gives none."""
    flags = ["sim", "--players", str(players), "--rules", rules, "--pack", str(pack), "--seed", seed]
    flags += ["--bot", ",".join(f"tests.sim.duel:{name}" for name in bot.split(","))]
    settings = (*SETTINGS[:2], f"boss.level={boss}") if boss else SETTINGS[:2]
    return [*flags, *(f"--set={setting}" for setting in settings)]


def truth(p):
    """Each measure's true value, when a round against the Boss is won with probability p."""
    q = 1 - p
    return {
        "length": 1 / p,
        "deaths": q / p,
        "red_wins": 1 / (1 + q),
        # There are 1/p Bosses, of which one is beaten, and q * q / p rats.
        "fights_won": (p + q * q) / (1 + q * q),
    }


def champion(view, legal, rng):
    player = view.player(legal[0].seat)
    if view.fight or view.choice:
        return legal[0]
    wanted = "go west" if player.level == 10 else "go east" if player.at == "entrance" else "provoke"
    return next(action for action in legal if format_action(action).endswith(wanted))


def rallies(view, legal, rng):
    """Asks for help, and gives it."""
    return next((action for action in legal if isinstance(action, Ask | Accept)), legal[0])


def raises_in_long_games(view, legal, rng):
    if view.turn.number == 4:
        raise ValueError("tired;=1+1\n\x1b[2J")
    return champion(view, legal, rng)


def searches(view, legal, rng):
    return Search(legal[0].seat)


def chatters(view, legal, rng):
    print("thinking")
    return champion(view, legal, rng)


def exits(view, legal, rng):
    os._exit(3)


def hangs_in_long_games(view, legal, rng):
    if view.turn.number == 6:
        print("hanging", flush=True)
        # Python does not notice a signal that comes just as a sleep begins until that sleep is over.
        for _ in range(6000):
            time.sleep(0.1)
    return champion(view, legal, rng)


def armed(view, legal, rng):
    """Puts on whatever it draws."""
    if equips := [action for action in legal if isinstance(action, Equip)]:
        return equips[0]
    return champion(view, legal, rng) if legal[0].seat == view.waiting else None


def idles(view, legal, rng):
    """Fights only where it must."""
    return next((action for action in legal if isinstance(action, End)), legal[0])
