MESSAGES = {
    "endless": (
        "This action would cause more than {limit:,} events. The pack's effects may form an endless chain."
    ),
    "missing-ability": ("Strict play takes nothing from the seed: give each ability card drawn in brackets."),
    "missing-colour": ("Strict play takes nothing from the seed: give the monster die's colour in brackets."),
    "missing-die": ("Strict play takes nothing from the seed: give each of the munchkins' dice in brackets."),
    "missing-link": "Strict play takes nothing from the seed: give each new link's kind in brackets.",
    "missing-monster": "Strict play takes nothing from the seed: give the monster drawn in brackets.",
    "missing-monsters-die": (
        "Strict play takes nothing from the seed: give each of the monsters' dice in brackets."
    ),
    "missing-room": "Strict play takes nothing from the seed: give the room drawn in brackets.",
    "missing-treasure": "Strict play takes nothing from the seed: give each treasure drawn in brackets.",
    "no-such-face": "The brackets give {value} for a die that reads 1 to {sides}.",
    "no-such-link": "The brackets give {value}, but the pack never draws that kind of link.",
    "not-chance": "The brackets give {value}, which no die or deck can bring there.",
    "not-in-deck": "The brackets give {value}, but it is not in its deck to be drawn.",
    "unused": (
        "The action does not use these values in its brackets: {values}. "
        "Brackets reach only until the game next waits."
    ),
    "view": (
        "This hangs on what a view hides. `mqcore.sample(view, rng)` gives a whole state to decide it on."
    ),
    "missing-pick": "Strict play takes nothing from the seed: give each card picked at random in brackets.",
    "on-the-map": "{value} is on the map already. Define a second one under another ID, with `like`.",
    "real-munchkin-die": "This game records a real table: give each die that was rolled in brackets.",
    "real-monster-die": "This game records a real table: give each of the monsters' dice in brackets.",
    "real-colour": "This game records a real table: give the monster die's colour in brackets.",
    "real-link": "This game records a real table: give each new link's kind in brackets.",
    "real-room": "This game records a real table: give the room that was drawn in brackets.",
    "real-monster": "This game records a real table: give the monster that was drawn in brackets.",
}
