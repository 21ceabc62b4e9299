MESSAGES = {
    "ambiguous": "{word} is the name of more than one thing. Use its ID: {ids}.",
    "brackets": ("In `{text}`, chance goes in one pair of brackets at the end, as in `search [5]`."),
    "name-holds-seat": "`{name}` looks like a name with another seat in it. Put a comma between seats.",
    "name-is-seat": (
        "{seat} cannot be called {name}, since `{other}` always means that other seat. Choose another name."
    ),
    "needs-number": "{path} is a number, and `{word}` is not.",
    "no-action": "The action has no verb. One looks like `red: go north`.",
    "no-colon": "A colon follows the seat, as in `{action}`.",
    "no-such-card": "There is no card `{word}`.",
    "no-such-deal": "No room offers a deal `{word}`.",
    "no-such-field": "{subject} has no `{word}`. It has: {known}.",
    "no-such-monster": "There is no monster `{word}`.",
    "no-such-option": "There is no option `{word}`. `mq rules` lists them.",
    "no-such-room": "There is no room `{word}`.",
    "no-such-ruleset": "There is no ruleset `{word}`. There are: {known}.",
    "no-such-seat": "There is no seat or player `{word}`.",
    "no-such-subject": (
        "A path starts with a seat, a monster, a room, `fight` or `game`, and `{word}` is none of them."
    ),
    "no-such-target": "A target is a seat or a monster, and `{word}` is neither.",
    "no-such-thing": "There is no colour, room or card `{word}`.",
    "no-such-verb": "There is no action `{word}`.",
    "not-a-condition": (
        "`{text}` is not a condition such as `red.level >= 5`. The operators are: {operators}."
    ),
    "not-a-list": ("In `{text}`, `has` needs a list on its left and something to look for on its right."),
    "not-a-path": "`{word}` is not a path such as `red.level`.",
    "not-a-setting": "`{word}` is not a setting such as `flee.roll=4`.",
    "not-chance": "In brackets, `{word}` is no number, colour, kind of link, card or room.",
    "not-ordered": "In `{text}`, `{operator}` needs a number on each side.",
    "not-playing": "{seat} is not playing. The seats are: {seats}.",
    "number": "`{word}` is not a whole number from {least} to {most}.",
    "one-of": "`{word}` is not one of: {known}.",
    "player-count": "A game has 2 to 4 players, not {n} (rule setup.players).",
    "seat-twice": "The seat {seat} is named twice.",
    "too-long": "This is longer than the limit of {limit:,} characters.",
    "usage": "`{text}` does not have the form `{usage}`.",
    "no-such-use": "No card has the use {word}.",
    "bad-tag": "{word} cannot be a tag. A tag is spelt like an ID, and is no reserved word.",
    "unlike-paths": "{path} and {other} hold different kinds of thing, and cannot be compared.",
    "which-unknown": "Say which unknown card: `?ability` or `?treasure`.",
}
