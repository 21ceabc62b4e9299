"""A small pack with a little of everything."""

from pathlib import Path

KITCHEN = """
[monsters.souffle]
level = 7
treasures = 2
bad = [{ do = "lose", what = "item", else = [{ do = "gold", n = -200 }] }]

[items.ladle]
slot = "hand"
bonus = 2
value = 300
copies = 2
conditional = [{ if = "self.health <= 2", bonus = 1 }]

[abilities."廚師"]
kind = "class"
uses.taste = { cost = [{ do = "lose", from = "hand" }], effects = [{ do = "heal", n = 2, who = "self" }] }

[rooms.pantry]
arrows = { red = "east" }
deals.snack = { price = 100, effects = [{ do = "roll", table = { "5-6" = [{ do = "levels", n = 1 }] } }] }
"""


def kitchen(*edits, file="kitchen.toml"):
    """Saves it, with each pair of words replaced."""
    text = KITCHEN
    for old, new in edits:
        assert text.count(old) == 1, old
        text = text.replace(old, new)
    Path(file).write_text(text, "utf-8")
    return file
