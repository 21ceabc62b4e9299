"""A pack that puts every kind of question, and a position in it."""

from pathlib import Path

WIDE = Path(__file__).with_name("wide.toml")
# Red fights two goons, and Blue holds an answer to any die.
TWO_GOONS = f"""
seed = "3"
pack = '{WIDE}'
options = {{ roam.refill = false, cards.answer = "all" }}
players.red = {{ at = "cave", hand = ["waiver", "stunt", "raid", "pickaxe"], table = ["axe", "cap"] }}
players.blue = {{ hand = ["coin"], table = ["seer"] }}
rooms.cave = {{ like = "cave", at = [1, 0] }}
rooms.cave-2 = {{ at = [2, 0], copy = true }}
monsters.goon = {{ like = "goon", at = "cave", base = "blue" }}
monsters.goon-2 = {{ at = "cave", base = "red", copy = true }}
"""
