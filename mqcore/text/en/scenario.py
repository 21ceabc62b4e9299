MESSAGES = {
    # The file
    "is-pack": "This has no players and no script. If it is a pack, `mq cards --pack` opens it.",
    "too-few-players": (
        "A scenario needs 2 to 4 players (rule setup.players). An empty table such as [players.blue] will do."
    ),
    "needs-like": 'A table is a whole definition. Give it a `level`, or add like = "{id}" for the pack\'s.',
    "script-astray": "The script belongs to the table [play]. Put the line [play] above it.",
    "not-a-seat": 'The seats are red, blue, green and yellow. A name goes in the table: name = "Ann".',
    "cards-go-in-lists": 'List face-up cards, even race and class, in table = ["axe"], and others in `hand`.',
    # The position
    "nowhere": "{id} has `{name}` but no `at`, so it is nowhere. Say where it is, or remove `{name}`.",
    "no-such-card": "There is no card `{word}`. Define it in [items] or [abilities], or see `mq cards`.",
    "no-such-room": "There is no room `{word}` on the map. A room is a table in [rooms] with an `at`.",
    "off-the-map": "{room} is not on the map. Give [rooms.{room}] an `at`, such as [1, 0].",
    "entrance-searched": "The Entrance is never searched. Remove this.",
    "marker-disagrees": "A room that was ransacked {n} times cannot have the marker {marker}. Remove either.",
    "not-an-enhancer": '{card} does not enhance a monster. It needs an effect such as do = "enhance".',
    "no-boss": (
        "There is one Boss at most. It has no base, and stands in the Entrance with the active player, "
        "who is level 10."
    ),
    "off-turn": 'It is {active}\'s turn, so {seat} cannot have done this. Set turn = "{seat}" in [play].',
    "moves-and-spent": "`moves` and `spent` say the same in two ways. Remove one.",
    "too-many-moves": "{seat} has at most {full} Move. The option setup.moves raises that.",
    "no-class": "{seat} has no class on the table, and so no power to have used.",
    "not-reusable": "{card} is neither a class nor a reusable item. A spent card goes in [play] discards.",
    # The script
    "long-script": "The script has more than {limit:,} lines. Split it into several scenarios.",
    "no-such-line": "A line is an action, or starts with `expect`, `set` or `#`. This starts with `{word}`.",
    "no-such-rule": "There is no rule `{word}`. `mq rules` lists them.",
    "waits-first": "{cause} Here it first waits for a choice by {seat} (rule {rule}).",
    "not-a-setting": "`{text}` does not have the form `set PATH = VALUE`.",
    "nothing-to-refuse": "`expect refused` goes after the action that should be refused.",
    "not-limited": "{card} has no such trigger with `times`, and no other is counted.",
}
